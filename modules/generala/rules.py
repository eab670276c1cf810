"""Generala: up to three throws of five dice a turn, to fill eleven rows."""

from dataclasses import dataclass
from itertools import combinations
from typing import Annotated

from pydantic import Field

from stakehall.engine import Allows, Duration, Game, Rules, Whole

from .scoring import ROWS, offers

DICE = 5
THROWS = 3


class GeneralaRules(Rules):
    players: Annotated[Whole, Field(ge=2, le=6)]
    turn_time: Duration


@dataclass(frozen=True)
class Kept:
    seat: int
    dice: list[int]


@dataclass(frozen=True)
class Thrown:
    seat: int
    dice: list[int]
    """Only those that were not kept."""


@dataclass(frozen=True)
class Scored:
    seat: int
    row: str
    points: int


@dataclass(frozen=True)
class View:
    rows: tuple[str, ...]
    cards: list[dict[str, int]]
    """Each seat's filled rows."""
    totals: list[int]
    out: list[int]
    round: int
    seat: int
    """Whose turn it is, or last was."""
    throws_left: int
    dice: list[int]
    """Empty before the turn's first throw."""
    kept: int
    """How many of `dice`, from the first, were kept back from the latest throw."""
    offers: dict[str, int]
    """What each free row would pay now."""
    last: Scored | None


class Generala(Game[GeneralaRules]):
    event_types = (Kept, Thrown, Scored)
    latest_version = 2
    allows = Allows.CLOCK | Allows.FIRST
    starts_undealt = True
    reveals_seed = True

    def start(self) -> None:
        self.cards: list[dict[str, int]] = [{} for _ in range(self.seats)]
        self.totals = [0] * self.seats
        self.last: Scored | None = None
        self.begin_turn(self.draw_first())

    def begin_turn(self, seat: int) -> None:
        self.offers: dict[str, int] = {}
        if len(self.cards[seat]) == len(ROWS):
            self.finish_on_score(self.totals, "cards_full")
            return
        self.seat = seat
        self.round = len(self.cards[seat]) + 1
        self.throws_left = THROWS
        self.dice: list[int] = []
        self.kept = 0
        self.ask(seat, self.rules.turn_time)

    def legal(self, seat: int) -> list[str]:
        scores = [f"score {row}" for row in self.offers]
        if not self.throws_left:
            return scores
        faces = sorted(map(str, self.dice))
        keeps = dict.fromkeys(kept for count in range(1, DICE) for kept in combinations(faces, count))
        return ["throw", *(f"keep {' '.join(kept)}" for kept in keeps), *scores]

    def automatic(self, seat: int) -> str:
        return f"score {max(self.offers, key=self.offers.__getitem__)}" if self.dice else "throw"

    def play(self, seat: int, move: str) -> None:
        verb, *words = move.split()
        if verb == "score":
            self.score(seat, words[0])
        else:
            self.throw(seat, kept=[int(face) for face in words])

    def throw(self, seat: int, kept: list[int]) -> None:
        served = self.throws_left == THROWS
        random = self.random_for(seat) if self.version >= 2 else self.random
        thrown = random.dice(DICE - len(kept))
        self.dice, self.kept = kept + thrown, len(kept)
        self.throws_left -= 1
        if kept:
            self.emit(Kept(seat, kept))
        self.emit(Thrown(seat, thrown))

        if served and len(set(thrown)) == 1:
            self.finish([seat], "served_generala")
        else:
            self.offers = offers(self.dice, self.cards[seat], served=served)
            self.ask(seat, self.rules.turn_time)

    def score(self, seat: int, row: str) -> None:
        points = self.cards[seat][row] = self.offers[row]
        self.totals[seat] += points
        self.last = Scored(seat, row, points)
        self.emit(self.last)
        self.begin_turn(self.after(seat))

    def go_on_without(self, seat: int) -> None:
        if seat == self.seat:
            self.begin_turn(self.after(seat))

    def score_for_place(self, seat: int) -> int:
        return self.totals[seat]

    def view(self, seat: int | None) -> View:
        return View(
            rows=ROWS,
            cards=self.cards,
            totals=self.totals,
            out=sorted(self.out),
            round=self.round,
            seat=self.seat,
            throws_left=self.throws_left,
            dice=self.dice,
            kept=self.kept,
            offers=self.offers,
            last=self.last,
        )

    def bound_ms(self) -> int:
        return self.seats * len(ROWS) * (THROWS + 1) * self.rules.turn_time
