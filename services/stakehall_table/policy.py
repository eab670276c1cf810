"""The ways in which running a room differs from running a match."""

from abc import ABC, abstractmethod

from stakehall.messages.records.commits import Commit, Expired, Input
from stakehall.messages.records.notes import Outage
from stakehall.referee import Referee


class Policy(ABC):
    def starts_loading(self, commit: bytes) -> bool:
        """Whether a log that is being read backwards can be replayed from this commit."""
        return False

    def due(self, referee: Referee, now: int) -> Input | None:
        """The next input that the hall owes it."""
        return Expired() if referee.due is not None and referee.due <= now else None

    def after_commit(self, referee: Referee, commit: Commit) -> None:  # noqa: B027 - most need nothing
        """What it writes goes into the commit's page."""

    def after_loading(self, referee: Referee) -> None:  # noqa: B027
        """Follows a replay that agreed with the log."""

    @abstractmethod
    def after_outage(self, referee: Referee, outage: Outage, max_outage: int) -> list[Input]:
        """The inputs that take it up again."""

    @abstractmethod
    def after_mismatch(self, referee: Referee) -> Input:
        """The way out for a log that no longer replays."""

    @abstractmethod
    def after_failure(self, referee: Referee, given: Input | None) -> Input | None:
        """The way out once the rules have raised, on this input or on none.

        The referee has been loaded again.
        """


def reason_to_stop(referee: Referee, outage: Outage, max_outage: int) -> str | None:
    """Why an outage ends the match or hand in play, if it does."""
    if not referee.stepper:
        return None
    game = referee.stepper.game
    if outage.restored and (
        game.has_chance or any(game.view(seat) != game.view(None) for seat in range(game.seats))
    ):
        return "restored"  # its players may have seen what is still to come
    phase = game.clocks.phase  # which may be a short pause between long turns
    turn_ms = max(phase.length_ms if phase else 0, getattr(game.rules, "turn_time", 0))
    if clock := game.play_terms.clock:
        turn_ms = max(turn_ms, clock.bank_ms)
    return "outage" if outage.length_ms > max_outage and outage.length_ms >= turn_ms else None
