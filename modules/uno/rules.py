"""Uno: the shedding game with penalties that wait for an answer, challenges and late joining."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from stakehall.engine import CannotJoinYet, IllegalMove
from stakehall.rules.shedding.cards import REVERSE, SKIP, WILD_FOUR, figure, penalty_of, points
from stakehall.rules.shedding.game import Shedding
from stakehall.rules.shedding.moves import Play
from stakehall.rules.shedding.view import TableView

from .options import UnoRules

WRONG_CHALLENGE_CARDS = 2


class TableFull(IllegalMove):
    code = "table_full"


@dataclass(frozen=True)
class Threatened:
    """The seat is to act, and faces a penalty of `count` cards in all."""

    seat: int
    count: int


@dataclass(frozen=True)
class Cancelled:
    seat: int
    count: int


@dataclass(frozen=True)
class Challenged:
    seat: int
    accused: int
    verdict: str
    """`bluff` or `honest`."""


@dataclass(frozen=True)
class HandShown:
    """For the challenger alone: the rest of the accused's hand."""

    seat: int
    cards: list[str]


@dataclass(frozen=True)
class DealtIn:
    seat: int
    count: int


@dataclass(frozen=True)
class Scored:
    seat: int
    score: int


@dataclass
class View(TableView):
    variations: tuple[str, ...]
    penalty: int
    """The cards that the seat to act must answer or draw; while it names a colour, those it has added."""
    accused: int | None
    """The seat whose Wild +4 may be challenged now."""
    shown: HandShown | None
    """What the viewer's challenge showed, until their next move."""
    score: int | None
    """The winner's, once a hand is empty."""
    dealt_at: int
    """In Unix milliseconds."""


class Uno(Shedding[UnoRules]):
    event_types = (Threatened, Cancelled, Challenged, HandShown, DealtIn, Scored)
    keeps_seed = False

    def start(self) -> None:
        self.variations = self.rules.default_rules
        self.loose_draw = "loose_draw" in self.variations
        self.multiple = "multiple" in self.variations
        self.unlimited = "unlimited" in self.variations
        self.dealt_at = self.clocks.origin_ms + self.now_ms
        self.penalty_colour: str | None = None
        self.suspect: int | None = None
        self.covered_colour: str | None = None
        self.shown: dict[int, HandShown] = {}
        self.score: int | None = None
        super().start()

    def legal(self, seat: int) -> list[str]:
        return super().legal(seat) + ([] if self.accused is None else ["ch"])

    def accept(self, seat: int, move: str, legal: Sequence[str]) -> str:
        word, space, rest = move.partition(" ")
        move = self.rules.move_word(word) + space + rest
        if move == "ch" and self.colour and self.accused is None:
            if self.penalty and self.suspect is not None:
                raise IllegalMove("the player of that w+4 has left, so it cannot be challenged")
            raise IllegalMove("you can challenge only a w+4 that began the penalty you face")
        return super().accept(seat, move, legal)

    def obey(self, move: str) -> None:
        self.shown.pop(self.turn, None)
        if move == "ch" and (accused := self.accused) is not None:
            self.challenge(accused)
        else:
            super().obey(move)

    def view(self, seat: int | None) -> View:
        return View(
            **vars(super().view(seat)),
            variations=self.variations,
            penalty=0 if self.result else self.penalty,
            accused=self.accused,
            shown=None if seat is None else self.shown.get(seat),
            score=self.score,
            dealt_at=self.dealt_at,
        )

    def score_for_place(self, seat: int) -> int:
        """The fewest points left in hand. Whoever is still in at the end has shown their cards."""
        return -sum(map(points, self.hands[seat]))

    def reveal(self) -> None:
        super().reveal()
        self.score = sum(points(card) for hand in self.hands for card in hand)
        self.emit(Scored(self.turn, self.score))

    # Penalties.

    def impose(self, seat: int) -> None:
        if penalty_of(self.top):
            self.penalty_colour = self.colour
        self.emit(Threatened(seat, self.penalty))
        self.begin_turn(seat)

    def fits(self, card: str) -> bool:
        if not self.penalty:
            return super().fits(card)
        if penalty_of(card):
            return "chainable" in self.variations and 0 < penalty_of(self.top) <= penalty_of(card)
        if figure(card) == REVERSE:
            answers = "reversible" in self.variations
        else:
            answers = figure(card) == SKIP and (
                "skippable" in self.variations or "cancelable" in self.variations
            )
        return answers and (figure(card) == figure(self.top) or card[0] == self.colour == self.penalty_colour)

    def take_effect(self) -> int:
        if not self.penalty:
            return super().take_effect()
        if figure(self.top) == REVERSE:
            self.reverse()
        elif figure(self.top) == SKIP and "cancelable" in self.variations:
            self.emit(Cancelled(self.turn, self.penalty))
            self.penalty = 0
        return self.after(self.turn)

    # Challenges.

    def put_down(self, play: Play) -> None:
        self.suspect = self.turn if play.card == WILD_FOUR and not self.penalty else None
        self.covered_colour = self.colour
        super().put_down(play)

    @property
    def accused(self) -> int | None:
        """A seat that has resigned has no hand left to judge."""
        waiting = self.penalty and self.colour and not self.result
        return self.suspect if waiting and self.suspect not in self.out else None

    def challenge(self, accused: int) -> None:
        challenger, hand = self.turn, self.hands[accused]
        bluff = any(card[0] == self.covered_colour for card in hand)
        self.shown[challenger] = HandShown(accused, hand.copy())
        self.emit(Challenged(challenger, accused, "bluff" if bluff else "honest"))
        self.emit(self.shown[challenger], to=[challenger])
        if bluff:
            self.penalise(accused)
            self.begin_turn(challenger)
        else:
            self.penalty += WRONG_CHALLENGE_CARDS
            self.penalise(challenger)
            self.begin_turn(self.after(challenger))

    # Late joining.

    def check_join(self) -> None:
        if not self.rules.late_join:
            super().check_join()
        if self.seats >= self.rules.players:
            raise TableFull(f"this table has had its {self.rules.players} players; open another")
        if self.penalty or self.colour is None:
            raise CannotJoinYet(
                "turn_pending", "a penalty or a colour is pending; join again after this turn"
            )
        if not self.piles.can_give(self.mean_hand()):
            raise CannotJoinYet(
                "too_few_cards", "too few cards are left to deal you in; join again when more are played"
            )

    def join(self, seat: int) -> None:
        count = self.mean_hand()
        self.hands.append([])
        self.ring.insert(self.ring.index(self.turn) + (self.direction < 0), seat)
        self.give(seat, count, DealtIn)

    def mean_hand(self) -> int:
        sizes = [len(hand) for hand in self.hands if hand]
        return ceil(sum(sizes) / len(sizes))
