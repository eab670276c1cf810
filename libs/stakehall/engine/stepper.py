"""What running a match and running a room share: time, deadlines and outages."""

from typing import Any

from stakehall.engine.events import Resumed
from stakehall.engine.game import Game
from stakehall.engine.terms.offers import SeatOffer


class Stepper:
    """Takes a game one step at a time. Times are Unix milliseconds."""

    def __init__(self, game: Game[Any]) -> None:
        self.game = game

    @property
    def at(self) -> int:
        """The time of the last step."""
        return self.game.clocks.origin_ms + self.game.now_ms

    @property
    def due(self) -> int | None:
        """When the next timer runs out. This may be a secret: never show it."""
        clocks = self.game.clocks
        return clocks.origin_ms + timer.due_ms if (timer := clocks.earliest()) else None

    @property
    def deadline(self) -> int | None:
        """When the present turn or pause ends, if the rules let everyone know."""
        return self.deadline_for(None)

    @property
    def absent(self) -> list[int]:
        """The seats still in whose last turns ran out."""
        return []

    @property
    def offers(self) -> list[SeatOffer]:
        return []

    def may(self, seat: int) -> list[str]:
        return []

    def clocks_at(self, at: int) -> list[int] | None:
        """Each seat's bank in milliseconds, where there are banks."""
        return None

    def deadline_for(self, seat: int | None) -> int | None:
        """The deadline as one viewer has it."""
        clocks = self.game.clocks
        return clocks.origin_ms + clocks.phase.due_ms if clocks.phase and not clocks.phase.secret else None

    def shown_to(self, seat: int | None) -> object:
        """The game's view for a seat, or for a spectator."""
        return self.game.view(seat)

    def legal(self, seat: int) -> list[str]:
        return self.game.legal(seat) if seat in self.game.to_act else []

    def begin_step(self, at: int) -> None:
        self.game.clocks.now_ms = at - self.game.clocks.origin_ms
        self.game.events = []

    def skip_outage(self, at: int, lost_ms: int, *, any_turn_afresh: bool = False) -> int:
        """A step that takes an outage off the clocks.

        Returns the further time that the present turn is given.
        """
        self.game.clocks.origin_ms += lost_ms
        self.begin_step(at)
        self.game.emit(Resumed(lost_ms))
        given_ms = self.game.clocks.restart_turn(even_if_long=any_turn_afresh)
        return given_ms + self.game.shuffler.allow_for_outage()
