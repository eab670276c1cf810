"""Duels that go to the first seat to win enough rounds."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from stakehall.engine import Game, Whole


def _odd(rounds: int) -> int:
    if rounds % 2 == 0:
        raise ValueError(f"{rounds} is even; write {rounds - 1} or {rounds + 1}")
    return rounds


BestOf = Annotated[Whole, Field(ge=1, le=15), AfterValidator(_odd)]
WinsNeeded = Annotated[Whole, Field(ge=1, le=10)]


@dataclass(frozen=True)
class RoundWon:
    seat: int
    wins: list[int]


@dataclass(frozen=True)
class RoundTied:
    pass


class Rounds:
    def __init__(self, game: Game[Any], needed: int, pause_ms: int, next_round: Callable[[], None]) -> None:
        self.needed = needed
        self.wins = [0] * game.seats
        self._game = game
        self._pause_ms = pause_ms
        self._next_round = next_round

    def award(self, winner: int | None) -> None:
        """Scores a round, for nobody if it was tied. Then ends the match, or pauses before the next."""
        if winner is None:
            self._game.emit(RoundTied())
        else:
            self.wins[winner] += 1
            self._game.emit(RoundWon(winner, self.wins))
        if winner is not None and self.wins[winner] == self.needed:
            self._game.finish([winner], "rounds")
        else:
            self._game.pause(self._pause_ms, self._next_round)
