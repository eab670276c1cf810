"""Escoba de quince: capture table cards that make fifteen with one of your own."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from stakehall.engine import Allows, Duration, Game, Rules, Whole
from stakehall.rules.decks import SPANISH, deal

from .piles import FIFTEEN, VALUES, Pile, Scored, groups, score, worth

OPENING_CARDS = 4
TURNS_IN_A_HAND = len(SPANISH.cards) - OPENING_CARDS
TIED_HANDS_ALLOWED_FOR = 10


class EscobaRules(Rules):
    host_choices = {"points": (7, 15, 21, 31)}

    players: Annotated[Whole, Field(ge=2, le=4)]
    points: Annotated[Whole, Field(ge=1, le=31)]
    turn_time: Duration
    hand_pause: Duration


@dataclass(frozen=True)
class Opened:
    number: int
    dealer: int
    table: list[str]


@dataclass(frozen=True)
class Dealt:
    stock: int


@dataclass(frozen=True)
class Received:
    seat: int
    cards: list[str]


@dataclass(frozen=True)
class Played:
    seat: int
    card: str


@dataclass(frozen=True)
class Captured:
    seat: int
    card: str
    taken: list[str]


@dataclass(frozen=True)
class Collected:
    """Taken without a move: the dealer's opening 15 or 30, or what is left at the end."""

    seat: int
    taken: list[str]


@dataclass(frozen=True)
class Swept:
    seat: int
    escobas: int


@dataclass(frozen=True)
class Move:
    seat: int
    card: str | None
    """None for the dealer's capture of the opening cards."""
    taken: list[str]
    escobas: int


@dataclass(frozen=True)
class View:
    scores: list[int]
    target: int
    number: int
    """Of the hand, from 1."""
    dealer: int
    hand: list[str]
    """The viewer's own cards. Like the table's, they are in card order."""
    held: list[int]
    table: list[str]
    stock: int
    piles: list[Pile]
    last: Move | None
    last_capturer: int | None
    leftovers: list[str]
    """What that seat collected after the last card; like `scored`, empty until the hand is over."""
    scored: list[Scored]
    out: list[int]
    """Seats that resigned. They are still dealt in, but cannot win."""


class Escoba(Game[EscobaRules]):
    event_types = (Opened, Dealt, Received, Played, Captured, Collected, Swept, Scored)
    keeps_seed = False
    allows = Allows.CLOCK | Allows.FIRST

    def start(self) -> None:
        self.scores = [0] * self.seats
        self.number = 0
        self.leader = self.draw_first()
        self.begin_hand(self.random.shuffled(SPANISH.cards))

    def next_hand(self) -> None:
        self.leader = (self.leader + 1) % self.seats
        self.begin_hand(self.random.shuffled(SPANISH.cards))

    def begin_hand(self, stock: list[str]) -> None:
        self.number += 1
        self.dealer = (self.leader - 1) % self.seats
        self.piles = [Pile()] * self.seats
        self.last: Move | None = None
        self.last_capturer: int | None = None
        self.leftovers: list[str] = []
        self.scored: list[Scored] = []
        self.hands = deal(stock, self.seats, self.leader, each=3)
        self.table, self.stock = SPANISH.in_order(stock[:OPENING_CARDS]), stock[OPENING_CARDS:]
        self.emit(Opened(self.number, self.dealer, self.table))
        self.pick_up()
        escobas, over = divmod(worth(self.table), FIFTEEN)
        if not over:
            self.emit(Collected(self.dealer, self.table))
            self.capture(Move(self.dealer, None, self.table, escobas))
        self.ask(self.leader, self.rules.turn_time)

    def pick_up(self) -> None:
        self.hands = [SPANISH.in_order(hand) for hand in self.hands]
        self.emit(Dealt(len(self.stock)))
        for seat, hand in enumerate(self.hands):
            self.emit(Received(seat, hand), to=[seat])

    def legal(self, seat: int) -> list[str]:
        moves = []
        for card in self.hands[seat]:
            captures = groups(self.table, FIFTEEN - VALUES[card])
            moves += [f"capture {card} {' '.join(group)}" for group in captures] or [f"play {card}"]
        return moves

    def automatic(self, seat: int) -> str:
        captures = sorted(move for move in self.legal(seat) if move.startswith("capture"))
        return max(captures, key=lambda move: move.count(" "), default=f"play {self.hands[seat][0]}")

    def play(self, seat: int, move: str) -> None:
        _, card, *taken = move.split()
        self.hands[seat].remove(card)
        if taken:
            self.emit(Captured(seat, card, taken))
            self.capture(Move(seat, card, taken, escobas=int(taken == self.table)))
        else:
            self.emit(Played(seat, card))
            self.last = Move(seat, card, [], 0)
            self.table = SPANISH.in_order([*self.table, card])

        if not any(self.hands) and self.stock:
            self.hands = deal(self.stock, self.seats, self.leader, each=3)
            self.pick_up()
        if any(self.hands):
            # Not `after`: a seat that resigned still plays its cards, automatically.
            self.ask((seat + 1) % self.seats, self.rules.turn_time)
        else:
            self.end_hand()

    def capture(self, move: Move) -> None:
        self.last, self.last_capturer = move, move.seat
        self.take(move.seat, [move.card, *move.taken] if move.card else move.taken, move.escobas)
        if move.escobas:
            self.emit(Swept(move.seat, move.escobas))

    def take(self, seat: int, cards: Sequence[str], escobas: int) -> None:
        self.piles[seat] = self.piles[seat].plus(cards, escobas)
        self.table = [card for card in self.table if card not in cards]

    def end_hand(self) -> None:
        if self.last_capturer is not None:
            self.leftovers = self.table
            self.emit(Collected(self.last_capturer, self.leftovers))
            self.take(self.last_capturer, self.leftovers, escobas=0)
        self.scored = [scored for scored in score(self.piles) if scored.seat not in self.out]
        for scored in self.scored:
            self.scores[scored.seat] += scored.points
            self.emit(scored)
        standing = [self.scores[seat] for seat in self.seats_in]
        if max(standing) >= self.rules.points and standing.count(max(standing)) == 1:
            self.finish_on_score(self.scores, "points")
        else:
            self.pause(self.rules.hand_pause, self.next_hand)

    def view(self, seat: int | None) -> View:
        return View(
            scores=self.scores,
            target=self.rules.points,
            number=self.number,
            dealer=self.dealer,
            hand=[] if seat is None else self.hands[seat],
            held=list(map(len, self.hands)),
            table=self.table,
            stock=len(self.stock),
            piles=self.piles,
            last=self.last,
            last_capturer=self.last_capturer,
            leftovers=self.leftovers,
            scored=self.scored,
            out=sorted(self.out),
        )

    def bound_ms(self) -> int:
        hands = self.seats * self.rules.points + TIED_HANDS_ALLOWED_FOR
        return hands * (TURNS_IN_A_HAND * self.rules.turn_time + self.rules.hand_pause)
