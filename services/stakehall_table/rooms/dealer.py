"""The calls about one room, taken one at a time."""

import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from stakehall.messages.base import Done
from stakehall.messages.calls.room import (
    AskHands,
    AskOccupancy,
    Attend,
    Direct,
    Expected,
    Impose,
    Observe,
    Occupancy,
    PlayedHands,
    Sitter,
)
from stakehall.messages.calls.table import Move
from stakehall.messages.calls.wallet import Receipt
from stakehall.messages.records.commits import Input
from stakehall.messages.records.room_inputs import Evicted, Kicked, Pardoned
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.messages.snapshots import EncodedSnapshot
from stakehall.referee import RoomReferee
from stakehall.referee.rooms import ADMIN
from stakehall_table.dealer import Dealer
from stakehall_table.rooms.table import RoomTable


class RoomDealer(Dealer):
    table: RoomTable

    async def move(self, call: Move) -> EncodedSnapshot:
        def vet(referee: RoomReferee, now: int) -> Input:
            if call.player not in referee.viewers and not self.table.listing:
                raise referee.closed()
            return referee.vet(call, now)

        try:
            return await self._command(call.player, call.id, vet, lambda referee: referee.shown(call.player))
        except Refusal as refusal:
            is_kept_out = refusal.code == "forbidden" and call.move.lower().split()[:1] == ["sit"]
            if is_kept_out and (message := await self.table.kick_notes.message_for(call.match, call.player)):
                raise Refusal(refusal.code, f"{refusal.detail}: {message}") from None
            raise

    async def direct(self, call: Direct) -> EncodedSnapshot:
        command = call.command
        return await self._command(
            ADMIN, command.id, lambda each, _: each.vet_admin(command), RoomReferee.observed
        )

    async def observe(self, _: Observe) -> EncodedSnapshot:
        async with self.table.lock:
            return (await self.table.current()).observed()

    async def impose(self, call: Impose) -> Done:
        async with self._turn() as (referee, now):
            room, sanction = referee.room, call.sanction
            is_here = sanction.player.lower() in map(str.lower, room.connections)
            match sanction:
                case Kicked() if not is_here and not room.is_kept_out(sanction.player):
                    raise Refusal("not_found", "that player has no seat in this room")
                case Kicked() if is_here:
                    await self.table.kick_notes.leave(call.match, sanction.player, call.message)
                    await self.table.commit(referee, sanction, now)
                case Evicted() if is_here:
                    await self.table.commit(referee, sanction, now)
                case Pardoned() if room.is_kept_out(sanction.player):
                    await self.table.commit(referee, sanction, now)
        return Done()

    async def occupancy(self, _: AskOccupancy) -> Occupancy:
        async with self.table.lock:
            referee = await self.table.current()
            players, stacks = referee.room.players, referee.room.chips_behind
            sitters = [
                Sitter(seat=seat, player=player, stack=stacks[player])
                for seat, player in enumerate(players)
                if player
            ]
            return Occupancy(is_open=referee.is_open, seats=len(players), sitters=sitters)

    async def hands(self, call: AskHands) -> PlayedHands:
        async with self.table.lock:
            referee = await self.table.current()
            await self.table.file_hand(referee)
            most = referee.room.rules.history_hands
        return PlayedHands(hands=(await self.table.hand_lists.of(call.match, call.player))[:most])

    async def attend(self, call: Attend) -> Expected:
        self.table.presence.hear(call, time.monotonic())
        async with self._turn():
            return self.table.expected

    async def keep(self, _: object) -> Done:
        """Follows the config, and lets the word of a silent gateway lapse."""
        self.table.presence.age(time.monotonic(), can_hear=self._context.link.connected)
        async with self._turn():
            return Done()

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[tuple[RoomReferee, int]]:
        """Does what is due before, and afterwards whatever has become possible, such as a deal."""
        async with self.table.lock:
            try:
                yield await self.table.catch_up()
                await self.table.catch_up()
            finally:
                if self.table.referee:
                    self._settle_if_owed(self.table.referee)

    async def _command(
        self,
        sender: str,
        move_id: str,
        vet: Callable[[RoomReferee, int], Input],
        show: Callable[[RoomReferee], EncodedSnapshot],
    ) -> EncodedSnapshot:
        """One that seats somebody is answered once the wallet has given them chips."""
        table = self.table
        async with table.lock:
            referee, now = await table.catch_up()
            others = set(referee.arriving) - {sender}
            try:
                if not referee.has_played(sender, move_id):
                    if not (await table.commit(referee, vet(referee, now), now)).has_played(sender, move_id):
                        raise Refusal("illegal_move", "the game's rules failed on that, so it was not played")
                    referee, _ = await table.catch_up()
            finally:
                self._settle_if_owed(referee)
            if not (awaited := set(referee.arriving) - others):
                return show(referee)
        await self._settled(referee)
        async with table.lock:
            referee = await table.current()
            if not referee.has_played(sender, move_id):
                raise referee.no_chips(sender)
            if awaited & set(referee.arriving):
                raise Unavailable("the wallet has not answered yet; try again")
            if not referee.is_open:
                raise referee.closed()
            return show(referee)

    async def _record(self, receipt: Receipt) -> None:
        await super()._record(receipt)
        async with self.table.lock:
            await self.table.catch_up()
