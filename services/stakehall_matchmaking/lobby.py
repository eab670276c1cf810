"""What players ask of tables, and what time does to them."""

import asyncio
import hashlib
import secrets
from collections.abc import Callable
from contextlib import suppress

from stakehall.events.lobby import Table
from stakehall.events.lobby_calls import FindTable, JoinTable, LeaveTable, OpenTable, SeatBot, StartTable
from stakehall.events.names import new_match_id
from stakehall.events.refusals import Refusal
from stakehall.events.stakes import MatchProposed, Stake, match_subject
from stakehall.events.table_calls import Begin, JoinLate
from stakehall.events.wallet_calls import AskBalance
from stakehall.log import Chain, Conflict, Lease, layout
from stakehall.service import Context, Escrows, now_ms
from stakehall_matchmaking import seating
from stakehall_matchmaking.seating import Moment, Step, changed
from stakehall_matchmaking.tables import Slot, Tables
from stakehall_matchmaking.terms import check_terms

_SWEEP_S = 0.25

Rule = Callable[[Table, Moment], Step | None]


class Lobby:
    def __init__(self, context: Context, lease: Lease, escrows: Escrows) -> None:
        self.tables = Tables(context.link, lease, lambda change: None)
        self._context = context
        self._escrows = escrows
        self._stakes = layout.stakes(context.link)

    async def open(self, call: OpenTable) -> Table:
        named = call.id is not None
        table_id = hashlib.sha256(f"{call.host} {call.id}".encode()).hexdigest()[:16] if named else None
        async with self.tables.locked(table_id or secrets.token_hex(8), is_new=not named) as slot:
            if not slot.last:
                check_terms(self._context, call.game, call.stake, call.seats, call.options)
                await self._check_funds(call.host, call.stake)
                self._check_hosting(call.host)
                await self.tables.commit(slot, Step("opened", self._new_table(slot.id, call)))
            return self._shown(slot)

    async def find(self, call: FindTable) -> Table:
        async with self.tables.locked(call.table) as slot:
            return self._shown(slot)

    async def join(self, call: JoinTable) -> Table:
        async with self.tables.locked(call.table) as slot:
            table = self._shown(slot)
            if table.match and call.player not in table.players and self._may_join_late(table, call.player):
                await self._check_funds(call.player, table.stake)
                await self._context.bus.call(
                    JoinLate(match=table.match, player=call.player, seats=table.seats)
                )
                return changed(table, players=(*table.players, call.player))
            if step := seating.join(table, call.player, self._moment(table)):
                await self._check_funds(call.player, table.stake)
            await self._advance(slot, step)
            if step and call.player not in slot.table.players:
                raise Refusal("insufficient_funds", f"you no longer have the stake of {table.stake}")
            return self._shown(slot)

    async def leave(self, call: LeaveTable) -> Table:
        return await self._apply(call.table, lambda table, moment: seating.leave(table, call.player, moment))

    async def start(self, call: StartTable) -> Table:
        return await self._apply(call.table, lambda table, moment: seating.start(table, call.player, moment))

    async def seat_bots(self, call: SeatBot) -> Table:
        def rule(table: Table, moment: Moment) -> Step | None:
            if not self._context.module(table.game).brain:
                raise Refusal("invalid", f"{table.game} has no bot")
            if table.stake and not self._context.settings.house_stakes_bots:
                raise Refusal(
                    "forbidden", "bots play only at free tables in this hall; open one with stake 0"
                )
            return seating.seat_bots(table, call.player, call.count, moment)

        return await self._apply(call.table, rule)

    async def keep_time(self) -> None:
        """Expires tables, starts those whose delay is over, and finishes what a failure cut short."""
        async with asyncio.TaskGroup() as tasks:
            while True:
                now = now_ms()
                for slot in list(self.tables.slots.values()):
                    if slot.users:
                        continue
                    if (
                        not slot.is_current
                        or slot.table.state == "starting"
                        or seating.is_due(slot.table, now)
                    ):
                        tasks.create_task(self._tend(slot.id))
                await asyncio.sleep(_SWEEP_S)

    async def _tend(self, table_id: str) -> None:
        with suppress(Refusal):
            await self._apply(table_id, seating.pass_time)

    async def _apply(self, table_id: str, rule: Rule) -> Table:
        async with self.tables.locked(table_id) as slot:
            await self._advance(slot, rule(slot.table, self._moment(slot.table)))
            return self._shown(slot)

    async def _advance(self, slot: Slot, step: Step | None) -> None:
        await self.tables.commit(slot, step)
        table = slot.table
        if table.state == "starting" and table.match:
            await self._propose(table, table.match)
            begun = await self._context.bus.call(Begin(match=table.match))
            await self.tables.commit(slot, seating.conclude(table, begun, self._moment(table)))

    async def _propose(self, table: Table, match: str) -> None:
        proposal = MatchProposed(
            game=table.game,
            table=table.id,
            players=table.players,
            stake=table.stake,
            fee_bps=round(100 * self._context.fee_percent(table.game)),
            options=table.options,
        )
        with suppress(Conflict):  # an earlier attempt got there
            stake = Stake(n=1, at=now_ms(), prev="", request=proposal)
            await Chain(self._stakes, match_subject(match), Stake).append(stake.encode())

    def _new_table(self, table_id: str, call: OpenTable) -> Table:
        settings, now = self._context.settings, now_ms()
        return Table(
            id=table_id,
            state="open",
            game=call.game,
            host=call.host,
            stake=call.stake,
            seats=call.seats,
            players=(call.host,),
            invited=call.invite,
            options=call.options,
            opened_at=now,
            expires_at=now + (settings.invitation_lifetime if call.invite else settings.table_lifetime),
        )

    def _shown(self, slot: Slot) -> Table:
        """The ledger knows what the lobby's log does not: who joined late, and whether the match is over."""
        table = slot.table
        if table.state == "starting":
            return changed(table, match=None)
        if table.state == "playing" and slot.last and self._escrows.batch >= (slot.last.batch or 0):
            escrow = self._escrows.open.get(table.match or "")
            return changed(table, players=tuple(escrow.holds)) if escrow else changed(table, state="ended")
        return table

    def _moment(self, table: Table) -> Moment:
        rules = self._context.rules(table.game, table.options)
        return Moment(now_ms(), rules, new_match_id(self._context.settings.partitions))

    def _may_join_late(self, table: Table, player: str) -> bool:
        welcome = not table.invited or player in table.invited
        return welcome and table.state == "playing" and self._moment(table).rules.allows_late_join

    def _check_hosting(self, host: str) -> None:
        settings = self._context.settings
        most = settings.limits.open_tables
        if settings.rate_limits and sum(table.host == host for table in self.tables.live()) >= most:
            raise Refusal("rate_limited", f"you are hosting {most} open tables; leave one first")

    async def _check_funds(self, player: str, stake: int) -> None:
        if stake:
            available = (await self._context.bus.call(AskBalance(player=player, at_least=stake))).available
            if available < stake:
                raise Refusal("insufficient_funds", f"the stake is {stake}, and you have {available}")
