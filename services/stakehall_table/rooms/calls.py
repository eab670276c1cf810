"""The calls about a room as it is now. past.py has those about what has happened in it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from stakehall.core.base import Core
from stakehall.core.flows import Flow
from stakehall.messages.base import Done
from stakehall.messages.calls import room as calls
from stakehall.messages.calls.table import Move, Steps, TableCall
from stakehall.messages.records.commits import Input
from stakehall.messages.records.notes import KICK_KEY, KickNote
from stakehall.messages.records.room_inputs import Evicted, Kicked, Pardoned
from stakehall.messages.refusals import Refusal
from stakehall.messages.snapshots import EncodedSnapshot
from stakehall.referee import RoomReferee
from stakehall.referee.rooms import ADMIN
from stakehall_table.index import PartitionIndex
from stakehall_table.rooms.past import RoomPast
from stakehall_table.rooms.policy import RoomPolicy, as_room
from stakehall_table.runner import MatchRunner, RulesFailed


class RoomCalls:
    def __init__(self, core: Core, index: PartitionIndex) -> None:
        self._core = core
        self._index = index
        past = RoomPast(core, index)
        self.actions: dict[type[TableCall[Any]], Callable[[MatchRunner, Any, Any], Any]] = {
            Move: self.move,
            Steps: past.steps,
            calls.Direct: self.direct,
            calls.Observe: lambda _, referee, __: referee.observed(),
            calls.Impose: self.impose,
            calls.Attend: self.attend,
            calls.AskOccupancy: self.occupancy,
            calls.AskHands: past.hands,
            calls.AskLog: past.log,
            calls.ReplayHand: past.hand,
        }

    def move(self, runner: MatchRunner, referee: RoomReferee, call: Move) -> Flow[EncodedSnapshot]:
        if call.player not in referee.viewers and call.match not in self._core.hall.rooms:
            raise referee.closed()
        try:
            referee = yield from self._command(
                runner, referee, call.player, call.id, lambda: referee.vet(call, runner.now)
            )
        except Refusal as refusal:
            is_kept_out = refusal.code == "forbidden" and referee.room.is_kept_out(call.player)
            message = self._index.kicks.get(_kick_key(call.match, call.player))
            if is_kept_out and message and call.move.lower().split()[:1] == ["sit"]:
                raise Refusal(refusal.code, f"{refusal.detail}: {message}", **refusal.facts) from None
            raise
        return referee.shown(call.player)

    def direct(self, runner: MatchRunner, referee: RoomReferee, call: calls.Direct) -> Flow[EncodedSnapshot]:
        command = call.command
        return (
            yield from self._command(runner, referee, ADMIN, command.id, lambda: referee.vet_admin(command))
        ).observed()

    def impose(self, runner: MatchRunner, referee: RoomReferee, call: calls.Impose) -> Done:
        room, sanction = referee.room, call.sanction
        is_here = sanction.player.lower() in map(str.lower, room.connections)
        match sanction:
            case Kicked() if not is_here and not room.is_kept_out(sanction.player):
                raise Refusal("not_found", "that player has no seat in this room")
            case Kicked() if is_here:
                key = _kick_key(call.match, sanction.player)
                self._index.kicks[key] = call.message
                self._core.write(key, KickNote(message=call.message).encode())
                runner.commit(referee, sanction)
            case Evicted() if is_here:
                runner.commit(referee, sanction)
            case Pardoned() if room.is_kept_out(sanction.player):
                runner.commit(referee, sanction)
        runner.current()
        return Done()

    def attend(self, runner: MatchRunner, _: RoomReferee, call: calls.Attend) -> calls.Expected:
        assert isinstance(runner.policy, RoomPolicy)
        runner.policy.presence.hear(call, self._core.steady)
        runner.current()
        return runner.policy.expected

    def occupancy(self, _: MatchRunner, referee: RoomReferee, __: calls.AskOccupancy) -> calls.Occupancy:
        players, stacks = referee.room.players, referee.room.chips_behind
        sitters = [
            calls.Sitter(seat=seat, player=player, stack=stacks[player])
            for seat, player in enumerate(players)
            if player
        ]
        return calls.Occupancy(is_open=referee.is_open, seats=len(players), sitters=sitters)

    def _command(
        self, runner: MatchRunner, referee: RoomReferee, sender: str, move_id: str, vet: Callable[[], Input]
    ) -> Flow[RoomReferee]:
        """One that seats somebody is answered once the wallet has given them chips."""
        others = set(referee.arriving) - {sender}
        if not referee.has_played(sender, move_id):
            with suppress(RulesFailed):
                runner.commit(referee, runner.vetted(vet))
            referee = as_room((yield from runner.loaded()))
            if not referee.has_played(sender, move_id):
                raise Refusal("illegal_move", "the game's rules failed on that, so it was not played")
        if not (awaited := set(referee.arriving) - others):
            return referee
        while awaited.intersection(referee.arriving):
            yield from self._core.wait_for(runner.match, "the wallet")
            referee = as_room((yield from runner.loaded()))
        if not referee.has_played(sender, move_id):
            raise referee.no_chips(sender)
        if not referee.is_open:
            raise referee.closed()
        return referee


def _kick_key(match: str, player: str) -> str:
    return f"{KICK_KEY}{match}.{player.lower()}"
