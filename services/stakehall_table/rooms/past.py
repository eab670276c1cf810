"""What has happened in a room, as one viewer saw it. It is replayed, and leaves the live room alone."""

from collections.abc import Callable
from itertools import count, zip_longest

from stakehall.core.base import Core
from stakehall.core.flows import Flow
from stakehall.messages.calls.room import (
    AskHands,
    AskLog,
    Happening,
    Happenings,
    PlayedHand,
    PlayedHands,
    ReplayHand,
)
from stakehall.messages.calls.table import Steps
from stakehall.messages.records.commits import MATCH_KEY, Commit
from stakehall.messages.records.notes import PLAYED_KEY
from stakehall.messages.records.room_inputs import Checkpoint
from stakehall.messages.refusals import Refusal
from stakehall.messages.snapshots import Verbatim, history_of
from stakehall.referee import RoomReferee
from stakehall_table.index import HANDS_IN_A_MILESTONE, PartitionIndex
from stakehall_table.rooms.policy import as_room, is_checkpoint
from stakehall_table.runner import MatchRunner

RECENT_COMMITS = 200
"""A room's history and game log go back this far, and on to the start of that hand."""

_STEPS_AT_A_TIME = 8


class RoomPast:
    def __init__(self, core: Core, index: PartitionIndex) -> None:
        self._core = core
        self._index = index

    def steps(self, runner: MatchRunner, _: RoomReferee, call: Steps) -> Flow[Verbatim]:
        seen: list[bytes] = []

        def visit(referee: RoomReferee) -> None:
            if referee.version > call.after:
                seen.append(referee.shown(call.viewer).json)

        yield from self._replay(runner, (yield from self._recent(runner)), visit)
        return history_of(seen)

    def log(self, runner: MatchRunner, _: RoomReferee, call: AskLog) -> Flow[Happenings]:
        steps: list[Happening] = []
        before: list[str | None] = []

        def visit(referee: RoomReferee) -> None:
            players = referee.room.players
            seen = referee.seen(players.index(call.viewer) if call.viewer in players else None)
            if referee.version > call.after and seen:
                # A step can tell of somebody and free their seat.
                named = [now or then for now, then in zip_longest(players, before)]
                events = [event.data for event in seen]
                steps.append(
                    Happening(version=referee.version, at=referee.changed_at, players=named, events=events)
                )
            before[:] = players

        yield from self._replay(runner, (yield from self._recent(runner)), visit)
        return Happenings(steps=steps)

    def hand(self, runner: MatchRunner, live: RoomReferee, call: ReplayHand) -> Flow[Verbatim]:
        log = yield from log_from_hand(self._core, runner, live, call.hand)
        seen: list[bytes] = []

        def visit(referee: RoomReferee) -> bool:
            if referee.hands == call.hand:
                seen.append(referee.shown(call.viewer).json)
            return referee.hands != call.hand or not referee.room.in_hand

        yield from self._replay(runner, log, visit)
        if not seen:
            raise Refusal("not_found", "that hand no longer replays")
        return history_of(seen)

    def hands(self, _: MatchRunner, live: RoomReferee, call: AskHands) -> Flow[PlayedHands]:
        key, most, found = f"{PLAYED_KEY}{call.match}.{call.player}", live.room.rules.history_hands, count(1)
        hands = yield from self._core.read_back(
            key, self._index.played.get(key, 0), lambda _: next(found) >= most
        )
        return PlayedHands(hands=[PlayedHand.decode(hand) for hand in reversed(hands)])

    def _recent(self, runner: MatchRunner) -> Flow[list[bytes]]:
        found = count()
        return self._core.read_back(
            MATCH_KEY + runner.match,
            runner.summary.page,
            lambda data: next(found) >= RECENT_COMMITS and is_checkpoint(data),
        )

    def _replay(
        self, runner: MatchRunner, log: list[bytes], visit: Callable[[RoomReferee], bool | None]
    ) -> Flow[None]:
        """Visits each version that others may know of, until `visit` returns True."""
        for referee in runner.replay(self._core.hall.catalog, log):
            if not (referee.is_step_hidden or referee.mismatch) and visit(as_room(referee)):
                return
            if not referee.head.n % _STEPS_AT_A_TIME:
                yield from self._core.sleep()


def log_from_hand(core: Core, runner: MatchRunner, live: RoomReferee, hand: int) -> Flow[list[bytes]]:
    """The commits of a hand, from its checkpoint, and perhaps some later ones."""
    if not 1 <= hand <= live.hands:
        raise Refusal("not_found", "this room has dealt no such hand", cause="no_such_hand")
    later = runner.summary.milestones[(hand - 1) // HANDS_IN_A_MILESTONE :]

    def begins_it(data: bytes) -> bool:
        given = Commit.decode(data).input if is_checkpoint(data) else None
        return isinstance(given, Checkpoint) and given.carried.hands < hand

    return core.read_back(MATCH_KEY + runner.match, later[0] if later else runner.summary.page, begins_it)
