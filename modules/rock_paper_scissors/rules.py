"""Rock Paper Scissors: both pick in secret, and show together."""

from dataclasses import dataclass

from stakehall.engine import Duration, Game, Rules
from stakehall.rules.rounds import Rounds, RoundTied, RoundWon, WinsNeeded

BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}


class HandRules(Rules):
    host_choices = {"wins_needed": (1, 2, 3, 5)}

    wins_needed: WinsNeeded
    turn_time: Duration
    round_pause: Duration


@dataclass(frozen=True)
class Picked:
    seat: int


@dataclass(frozen=True)
class Sealed:
    """What the pick was, for its own seat."""

    seat: int
    pick: str


@dataclass(frozen=True)
class Shown:
    picks: list[str]


@dataclass(frozen=True)
class Round:
    picks: list[str]
    winner: int | None


@dataclass(frozen=True)
class View:
    wins: list[int]
    wins_needed: int
    picked: list[bool]
    picks: list[str | None]
    """The viewer's own pick, and both once both are in. They are then also the last of `history`."""
    history: list[Round]
    """The latest rounds, oldest first."""


class RockPaperScissors(Game[HandRules]):
    event_types = (Picked, Sealed, Shown, RoundWon, RoundTied)
    has_chance = False

    def start(self) -> None:
        self.rounds = Rounds(self, self.rules.wins_needed, self.rules.round_pause, self.begin_round)
        self.history: list[Round] = []
        self.begin_round()

    def begin_round(self) -> None:
        self.picks = ["", ""]
        self.ask((0, 1), self.rules.turn_time)

    def legal(self, seat: int) -> list[str]:
        return list(BEATS)

    def play(self, seat: int, move: str) -> None:
        self.picks[seat] = move
        self.excuse(seat)
        self.emit(Picked(seat))
        self.emit(Sealed(seat, move), to=[seat])
        if all(self.picks):
            self.show()

    def show(self) -> None:
        winner = next((seat for seat in (0, 1) if BEATS[self.picks[seat]] == self.picks[1 - seat]), None)
        self.history = [*self.history[-9:], Round(self.picks, winner)]
        self.emit(Shown(self.picks))
        self.rounds.award(winner)
        # After any other end, the seed could give away an automatic pick that was never shown.
        self.reveals_seed = self.result is not None

    def view(self, seat: int | None) -> View:
        picked = [bool(pick) for pick in self.picks]
        picks = [
            (pick or None) if all(picked) or owner == seat else None for owner, pick in enumerate(self.picks)
        ]
        return View(self.rounds.wins, self.rounds.needed, picked, picks, self.history)

    def bound_ms(self) -> int:
        return (2 * self.rules.wins_needed + 30) * (self.rules.turn_time + self.rules.round_pause)
