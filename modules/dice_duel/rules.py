"""Dice Duel: two dice each, and the larger sum takes the round."""

from dataclasses import dataclass

from stakehall.engine import Allows, Duration, Game, Rules
from stakehall.rules.rounds import BestOf, Rounds, RoundTied, RoundWon


class DuelRules(Rules):
    host_choices = {"best_of": (1, 3, 5, 7)}

    best_of: BestOf
    turn_time: Duration
    round_pause: Duration


@dataclass(frozen=True)
class RoundBegan:
    round: int
    first: int


@dataclass(frozen=True)
class Thrown:
    seat: int
    dice: list[int]
    total: int


@dataclass(frozen=True)
class View:
    round: int
    wins: list[int]
    wins_needed: int
    first: int
    """Who throws first in this round."""
    throws: list[Thrown | None]
    """By seat."""
    winner: int | None
    """Of this round, once both have thrown and unless they tied."""


class DiceDuel(Game[DuelRules]):
    event_types = (RoundBegan, Thrown, RoundWon, RoundTied)
    allows = Allows.CLOCK | Allows.FIRST
    starts_undealt = True
    reveals_seed = True

    def start(self) -> None:
        self.rounds = Rounds(self, (self.rules.best_of + 1) // 2, self.rules.round_pause, self.begin_round)
        self.round = 1
        self.winner: int | None = None
        self.first = self.draw_first()
        self.begin_round()

    def begin_round(self) -> None:
        if self.winner is not None:  # a tie repeats the same round
            self.round += 1
            self.first = 1 - self.first
        self.winner = None
        self.throws: list[Thrown | None] = [None, None]
        self.emit(RoundBegan(self.round, self.first))
        self.ask(self.first, self.rules.turn_time)

    def legal(self, seat: int) -> list[str]:
        return ["throw"]

    def play(self, seat: int, move: str) -> None:
        dice = self.random.dice(2)
        own = self.throws[seat] = Thrown(seat, dice, sum(dice))
        self.emit(own)
        if rival := self.throws[1 - seat]:
            if own.total != rival.total:
                self.winner = seat if own.total > rival.total else rival.seat
            self.rounds.award(self.winner)
        else:
            self.ask(1 - seat, self.rules.turn_time)

    def view(self, seat: int | None) -> View:
        return View(self.round, self.rounds.wins, self.rounds.needed, self.first, self.throws, self.winner)

    def bound_ms(self) -> int:
        return (self.rules.best_of + 20) * (2 * self.rules.turn_time + self.rules.round_pause)
