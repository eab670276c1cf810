"""When a room takes a checkpoint, and what goes into it."""

from dataclasses import dataclass

from stakehall.engine import Json
from stakehall.messages.records.room_inputs import Carried, Checkpoint
from stakehall.referee.rooms import RoomReferee
from stakehall.referee.sitting import MAX_UNANSWERED

IDLE_COMMITS = 50
"""A room in which nothing is dealt still takes a checkpoint this often."""


@dataclass(frozen=True)
class RoomConditions:
    """What a room cannot know from its own log."""

    match: str
    game: str
    room: str
    rules_version: int
    rules: Json
    listed: bool
    watched: bool

    def call_for_checkpoint(self, referee: RoomReferee, now: int) -> bool:
        room = referee.room
        is_due = referee.due is not None and referee.due <= now
        if room.in_hand or room.clocks.phase or is_due:
            # It takes the place of the end of the pause after a hand.
            return is_due and not room.in_hand and room.clocks.earliest() is room.clocks.phase
        if self.listed != referee.is_open:
            return True
        return referee.is_open and (
            referee.head.n - referee.checkpoint_n >= IDLE_COMMITS
            or (self.rules_version, self.rules)
            != (referee.checkpoint.rules_version, referee.checkpoint.rules)
            or (len(referee.owed) < MAX_UNANSWERED and room.can_deal(watched=self.watched))
        )

    def checkpoint(self, referee: RoomReferee | None, seed: bytes, *, afresh: bool = False) -> Checkpoint:
        """One that starts afresh needs nothing of the rules' state, and stands everybody up."""
        return Checkpoint(
            **vars(self),
            seed=seed.hex(),
            carried=referee.carried() if referee else Carried(),
            saved=referee.room.save() if referee and not afresh else None,
        )
