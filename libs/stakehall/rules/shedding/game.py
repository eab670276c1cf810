"""The deal, the turn and the end of a shedding game. Left as it is, a penalty is drawn at once."""

from collections.abc import Callable, Sequence
from typing import Annotated, ClassVar, TypeVar

from pydantic import Field

from stakehall.engine import Allows, Duration, Game, IllegalMove, Rules, Whole
from stakehall.engine.events import EventTypes
from stakehall.rules.decks import deal
from stakehall.rules.shedding import events
from stakehall.rules.shedding.cards import (
    COLOURS,
    REVERSE,
    SKIP,
    WILD_FOUR,
    figure,
    in_order,
    is_wild,
    most_held,
    penalty_of,
)
from stakehall.rules.shedding.moves import Play
from stakehall.rules.shedding.piles import Piles
from stakehall.rules.shedding.view import TableView


class SheddingRules(Rules):
    players: Annotated[Whole, Field(ge=2, le=10)]
    hand_size: Annotated[Whole, Field(ge=1, le=10)]
    turn_time: Duration
    max_moves: Annotated[Whole, Field(ge=1, le=20_000)]


R = TypeVar("R", bound=SheddingRules)


class Shedding(Game[R]):
    event_types: ClassVar[EventTypes] = (events,)
    allows = Allows.CLOCK | Allows.FIRST

    loose_draw = False
    """A card may be played as soon as it is drawn."""
    multiple = False
    """Identical cards may go down together."""
    unlimited = False
    """Every card is a fresh pick from the whole deck."""

    def start(self) -> None:
        self.ring = list(range(self.seats))
        self.direction = 1
        self.penalty = 0
        self.has_drawn = False
        self.drawn: str | None = None
        self.last: events.Played | None = None
        self.winner: int | None = None
        self.dealer = self.turn = self.draw_first(ahead=1)
        self.piles = Piles(self, unlimited=self.unlimited)
        self._deal()
        self._turn_up()

    def legal(self, seat: int) -> list[str]:
        if self.colour is None:
            return [f"co {colour}" for colour in COLOURS]
        plays = [
            str(Play(card, copies, colour))
            for card in self.playable()
            for copies in range(1, (self.hands[seat].count(card) if self.multiple else 1) + 1)
            for colour in (COLOURS if is_wild(card) else [""])
        ]
        return [*plays, "pa" if self.has_drawn or self.penalty else "pe"]

    def accept(self, seat: int, move: str, legal: Sequence[str]) -> str:
        if move in legal:
            return move
        word, *rest = move.split() or [""]
        if self.colour is None:
            raise IllegalMove("name a colour first: r, g, b or y")
        if word == "pl":
            return self._accept_play(Play.read("".join(rest)))
        if move == "pe" and self.penalty:
            return "pa"
        if move == "pe":
            raise IllegalMove("you have already drawn this turn")
        if move == "pa":
            raise IllegalMove("draw a card before you pass")
        if word == "co":
            raise IllegalMove("a colour is named only after a wild")
        return super().accept(seat, move, legal)

    def unlisted(self, seat: int) -> list[str]:
        """A wild may go down with its colour still to name."""
        plays = [Play.read(move[3:]) for move in self.legal(seat) if move.startswith("pl w")]
        return [str(Play(play.card, play.copies)) for play in plays if play.colour == COLOURS[0]]

    def automatic(self, seat: int) -> str:
        colour = most_held(self.hands[seat])
        if self.colour is None:
            return f"co {colour}"
        if self.penalty:
            return "pa"
        if cards := self.playable():
            return str(Play(cards[0], colour=colour if is_wild(cards[0]) else ""))
        return "pa" if self.has_drawn else "pe"

    def play(self, seat: int, move: str) -> None:
        self.obey(move)
        self._keep_to_move_limit()

    def resign(self, seat: int) -> None:
        self.piles.put_under(self.hands[seat])
        self.hands[seat] = []
        super().resign(seat)
        self._keep_to_move_limit()

    def score_for_place(self, seat: int) -> int:
        return -len(self.hands[seat])

    def go_on_without(self, seat: int) -> None:
        if seat != self.turn:
            return
        if self.colour is None and not self._opening_wild:
            # Named as from an empty hand, since resigning reveals nothing.
            self._name(most_held([]))
        else:
            self.penalty = 0
            self.begin_turn(self.after(seat))

    def after(self, seat: int) -> int:
        seat = self.ring[(self.ring.index(seat) + self.direction) % self.seats]
        return self.after(seat) if seat in self.out else seat

    def view(self, seat: int | None) -> TableView:
        ring = self.ring[:: self.direction]
        place = ring.index(self.turn)
        return TableView(
            hand=[] if seat is None else self.hands[seat],
            counts=list(map(len, self.hands)),
            top=self.top,
            colour=self.colour,
            last=self.last,
            order=[other for other in ring[place:] + ring[:place] if other not in self.out],
            ring=self.ring,
            direction=self.direction,
            dealer=self.dealer,
            pile=self.piles.size,
            has_drawn=self.has_drawn,
            drawn=self.drawn if seat == self.turn else None,
            hands=None if self.winner is None else self.hands,
        )

    def bound_ms(self) -> int:
        return self.rules.max_moves * self.rules.turn_time

    # The steps of a turn. A game with more rules extends them.

    @property
    def top(self) -> str:
        return self.piles.discards[-1]

    def playable(self) -> list[str]:
        """The different cards that the seat to act may put down now."""
        if self.has_drawn:
            return [self.drawn] if self.loose_draw and self.drawn and self.fits(self.drawn) else []
        return [card for card in dict.fromkeys(self.hands[self.turn]) if self.fits(card)]

    def fits(self, card: str) -> bool:
        return is_wild(card) or card[0] == self.colour or figure(card) == figure(self.top)

    def obey(self, move: str) -> None:
        word, _, rest = move.partition(" ")
        if word == "pl":
            self.put_down(Play.read(rest))
        elif word == "co":
            self._name(rest)
        elif word == "pe":
            self.has_drawn = True
            self.drawn = next(iter(self.give(self.turn, 1, events.Drew)), None)
        else:
            if self.penalty:
                self.penalise(self.turn)
            else:
                self.emit(events.Passed(self.turn))
            self.begin_turn(self.after(self.turn))

    def put_down(self, play: Play) -> None:
        cards, hand = [play.card] * play.copies, self.hands[self.turn]
        for card in cards:
            hand.remove(card)
        self.drawn = None
        self.last = events.Played(self.turn, cards)
        self.emit(self.last)
        if len(hand) == 1:
            self.emit(events.OneCardLeft(self.turn))
        self._land(cards)
        if not hand:
            self._go_out()
        elif play.colour:
            self._name(play.colour)
        elif self.colour:
            self._pass_on()

    def take_effect(self) -> int:
        """Does what the top card says, and returns the seat that is next."""
        following = self.after(self.turn)
        if figure(self.top) == REVERSE and len(self.seats_in) > 2:
            self.reverse()
            return self.after(self.turn)
        if figure(self.top) in (REVERSE, SKIP):
            self.emit(events.Skipped(following))
            return self.after(following)
        return following

    def impose(self, seat: int) -> None:
        """Puts the penalty on a seat."""
        self.penalise(seat)
        self.begin_turn(self.after(seat))

    def penalise(self, seat: int) -> None:
        self.give(seat, self.penalty, events.Penalised)
        self.penalty = 0

    def reverse(self) -> None:
        self.direction = -self.direction
        self.emit(events.Reversed(self.direction))

    def give(self, seat: int, count: int, fact: Callable[[int, int], object]) -> list[str]:
        """Draws cards for a seat. Everyone learns how many, and only that seat which."""
        cards = in_order(self.piles.draw(count))
        self.hands[seat] = in_order(self.hands[seat] + cards)
        self.emit(fact(seat, len(cards)))
        if cards:
            self.emit(events.Received(seat, cards), to=[seat])
        return cards

    def begin_turn(self, seat: int) -> None:
        self.turn, self.has_drawn, self.drawn = seat, False, None
        self.ask(seat, self.rules.turn_time)

    def reveal(self) -> None:
        self.emit(events.Revealed(self.hands))

    def _deal(self) -> None:
        each = self.rules.hand_size
        dealt = deal(self.piles.draw(self.seats * each), self.seats, self.dealer + 1, each)
        self.hands = [in_order(hand) for hand in dealt]
        self.emit(events.Dealt(self.dealer, each))
        for seat, hand in enumerate(self.hands):
            self.emit(events.Received(seat, hand), to=[seat])

    def _turn_up(self) -> None:
        while (cards := self.piles.draw(1)) == [WILD_FOUR]:
            self.piles.put_under(cards)
        self._land(cards)
        self.emit(events.TurnedUp(self.top))
        self._opening_wild = is_wild(self.top)
        if figure(self.top) == REVERSE:
            self.reverse()
            self.begin_turn(self.dealer)
        else:
            self._pass_on()

    def _accept_play(self, play: Play) -> str:
        if play.copies > 1 and not self.multiple:
            raise IllegalMove("play one card at a time at this table")
        if self.hands[self.turn].count(play.card) < play.copies:
            raise IllegalMove(f"you do not hold {play.card * play.copies}")
        if play.card in self.playable():
            return str(play)
        if self.penalty:
            raise IllegalMove(f"{play.card} does not answer the penalty; pass to take {self.penalty} cards")
        if self.has_drawn:
            allowed = "play only the card drawn, if it fits, or pass" if self.loose_draw else "only pass"
            raise IllegalMove(f"after drawing you may {allowed}")
        raise IllegalMove(f"{play.card} does not go on {self.top}; the colour in play is {self.colour}")

    def _land(self, cards: list[str]) -> None:
        self.piles.discard(cards)
        self.colour: str | None = None if is_wild(self.top) else self.top[0]
        self.penalty += sum(map(penalty_of, cards))

    def _name(self, colour: str) -> None:
        self.colour = colour
        self.emit(events.Named(self.turn, colour))
        if self._opening_wild:
            self._opening_wild = False
        else:
            self._pass_on()

    def _pass_on(self) -> None:
        following = self.take_effect()
        if self.penalty:
            self.impose(following)
        else:
            self.begin_turn(following)

    def _go_out(self) -> None:
        if self.penalty:
            following = self.take_effect()
            if self.penalty:  # unless that last card wiped it out
                self.penalise(following)
        self.winner = self.turn
        self.reveal()
        self.finish([self.winner], "empty_hand")

    def _keep_to_move_limit(self) -> None:
        if not self.result and self.moves >= self.rules.max_moves:
            self.call_off("move_limit")
