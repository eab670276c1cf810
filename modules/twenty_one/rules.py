"""Twenty-One: one hand each off a shared deck, and the closer to 21 wins."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from stakehall.engine import Allows, Duration, Game, Rules
from stakehall.rules.decks import FRENCH, deal

TARGET = 21
AUTOMATIC_STAND = 17
MOST_TURNS = 18

VALUES = {card: 1 if card[0] == "a" else min(rank + 1, 10) for card, rank in FRENCH.ranks.items()}


def best_total(values: Sequence[int]) -> int:
    """One ace counts eleven where that stays within 21."""
    low = sum(values)
    return low + 10 if 1 in values and low + 10 <= TARGET else low


def total(cards: Iterable[str]) -> int:
    return best_total([VALUES[card] for card in cards])


class TwentyOneRules(Rules):
    turn_time: Duration


@dataclass(frozen=True)
class Dealt:
    seat: int
    card: str
    """The one that is face up."""


@dataclass(frozen=True)
class Peeked:
    seat: int
    card: str


@dataclass(frozen=True)
class Hit:
    seat: int
    card: str


@dataclass(frozen=True)
class Stood:
    seat: int


@dataclass(frozen=True)
class Busted:
    seat: int


@dataclass(frozen=True)
class Shown:
    seat: int
    cards: list[str]
    total: int


@dataclass(frozen=True)
class Hand:
    hole: str | None
    """None while it is face down for the viewer, and then so is `total`."""
    up: list[str]
    """In the order they came."""
    total: int | None
    showing: int
    """The total of the up cards alone."""
    stood: bool


@dataclass(frozen=True)
class View:
    hands: list[Hand]
    first: int
    shown: bool
    """Whether the hole cards have been turned over."""


class TwentyOne(Game[TwentyOneRules]):
    event_types = (Dealt, Peeked, Hit, Stood, Busted, Shown)
    keeps_seed = False
    allows = Allows.CLOCK | Allows.FIRST

    def start(self) -> None:
        self.first = self.draw_first()
        self.stock = self.random.shuffled(FRENCH.cards)
        self.hands = deal(self.stock, 2, self.first, each=2)
        self.stood = [False, False]
        self.shown = False
        order = self.first, 1 - self.first
        for seat in order:
            hole, up = self.hands[seat]
            self.emit(Peeked(seat, hole), to=[seat])
            self.emit(Dealt(seat, up))
        for seat in order:
            if total(self.hands[seat]) == TARGET:
                self.stand(seat)
        self.go_on(self.first)

    def legal(self, seat: int) -> list[str]:
        return ["hit", "stand"]

    def automatic(self, seat: int) -> str:
        return "hit" if total(self.hands[seat]) < AUTOMATIC_STAND else "stand"

    def play(self, seat: int, move: str) -> None:
        hand = self.hands[seat]
        if move == "hit":
            hand.append(self.stock.pop(0))
            self.emit(Hit(seat, hand[-1]))
        if total(hand) > TARGET:
            self.emit(Busted(seat))
            self.show()
            self.finish([1 - seat], "bust")
            return
        if move == "stand" or total(hand) == TARGET:
            self.stand(seat)
        self.go_on(1 - seat)

    def stand(self, seat: int) -> None:
        self.stood[seat] = True
        self.emit(Stood(seat))

    def go_on(self, seat: int) -> None:
        if not all(self.stood):
            self.ask(1 - seat if self.stood[seat] else seat, self.rules.turn_time)
            return
        self.show()
        totals = [total(hand) for hand in self.hands]
        short = [seat for seat, hand in enumerate(self.hands) if len(hand) == 2]
        if totals[0] != totals[1]:
            self.finish_on_score(totals, "higher_total")
        elif totals[0] == TARGET and len(short) == 1:
            self.finish(short, "two_card_21")
        else:
            self.finish([], "equal_totals")

    def show(self) -> None:
        self.shown = True
        for seat, hand in enumerate(self.hands):
            self.emit(Shown(seat, hand, total(hand)))

    def view(self, seat: int | None) -> View:
        return View([self.hand_for(seat, owner) for owner in (0, 1)], self.first, self.shown)

    def hand_for(self, viewer: int | None, owner: int) -> Hand:
        hole, *up = cards = self.hands[owner]
        if self.shown or viewer == owner:
            return Hand(hole, up, total(cards), total(up), self.stood[owner])
        return Hand(None, up, None, total(up), self.stood[owner])

    def bound_ms(self) -> int:
        return MOST_TURNS * self.rules.turn_time
