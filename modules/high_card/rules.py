"""High Card: one card each, and the higher rank takes the round. There is nothing to play."""

from dataclasses import dataclass

from stakehall.engine import Duration, Game, Rules
from stakehall.rules.decks import FRENCH
from stakehall.rules.rounds import BestOf, Rounds, RoundTied, RoundWon

TIES_ALLOWED_FOR = 20


class HighCardRules(Rules):
    host_choices = {"best_of": (1, 3, 5, 7)}

    best_of: BestOf
    deal_time: Duration
    peek_time: Duration
    round_pause: Duration


@dataclass(frozen=True)
class Dealt:
    round: int


@dataclass(frozen=True)
class Peeked:
    seat: int
    card: str


@dataclass(frozen=True)
class Shown:
    cards: list[str]


@dataclass(frozen=True)
class Round:
    cards: list[str]
    winner: int | None


@dataclass(frozen=True)
class View:
    round: int
    """Counts every deal, tied ones too."""
    phase: str
    """`deal`, `peek` or `shown`."""
    cards: list[str | None]
    """Each seat's card, or None while it is face down for the viewer."""
    wins: list[int]
    needed: int
    history: list[Round]
    """Oldest first. While the cards are shown, this round is the last."""


class HighCard(Game[HighCardRules]):
    event_types = (Dealt, Peeked, Shown, RoundWon, RoundTied)
    keeps_seed = False

    def start(self) -> None:
        self.rounds = Rounds(self, (self.rules.best_of + 1) // 2, self.rules.round_pause, self.deal)
        self.round = 0
        self.history: list[Round] = []
        self.deal()

    def deal(self) -> None:
        self.round += 1
        self.phase = "deal"
        self.cards = self.random.shuffled(FRENCH.cards)[:2]
        self.emit(Dealt(self.round))
        self.pause(self.rules.deal_time, self.peek)

    def peek(self) -> None:
        self.phase = "peek"
        for seat, card in enumerate(self.cards):
            self.emit(Peeked(seat, card), to=[seat])
        self.pause(self.rules.peek_time, self.show)

    def show(self) -> None:
        self.phase = "shown"
        ranks = [FRENCH.ranks[card] for card in self.cards]
        winner = None if ranks[0] == ranks[1] else ranks.index(max(ranks))
        self.history.append(Round(self.cards, winner))
        self.emit(Shown(self.cards))
        self.rounds.award(winner)

    def legal(self, seat: int) -> list[str]:
        return []

    def play(self, seat: int, move: str) -> None:
        raise RuntimeError("nobody is ever to act in High Card")

    def view(self, seat: int | None) -> View:
        face_up = {"deal": (), "peek": (seat,), "shown": (0, 1)}[self.phase]
        cards = [card if owner in face_up else None for owner, card in enumerate(self.cards)]
        return View(self.round, self.phase, cards, self.rounds.wins, self.rounds.needed, self.history)

    def bound_ms(self) -> int:
        rules = self.rules
        return (rules.best_of + TIES_ALLOWED_FOR) * (rules.deal_time + rules.peek_time + rules.round_pause)
