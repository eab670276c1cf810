"""What players ask of tables, and what time does to them."""

import asyncio
import hashlib
import secrets
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from functools import partial
from weakref import WeakValueDictionary

from stakehall.engine import ConfigError
from stakehall.log import Chain, Conflict, Lease, layout
from stakehall.messages.calls.lobby import (
    DeclineTable,
    FindTable,
    JoinTable,
    LeaveTable,
    OpenTable,
    SeatBot,
    StartTable,
)
from stakehall.messages.calls.table import Begin, JoinLate
from stakehall.messages.calls.wallet import AskBalance
from stakehall.messages.names import new_match_id
from stakehall.messages.records.lobby import Table
from stakehall.messages.records.stakes import MatchEnded, MatchProposed, WalletRequest, match_subject
from stakehall.messages.records.tickets import Ticket
from stakehall.messages.refusals import Refusal
from stakehall.service import Context, Escrows, now_ms
from stakehall_matchmaking import seating
from stakehall_matchmaking.news import News
from stakehall_matchmaking.presence_feed import PresenceFeed
from stakehall_matchmaking.seating import SeatingContext, TableStep, changed
from stakehall_matchmaking.tables import Slot, Tables
from stakehall_matchmaking.terms import check_bots, check_funds, check_terms
from stakehall_matchmaking.ticket_log import TicketLog
from stakehall_matchmaking.tickets import Tickets

_SWEEP_S = 0.25

Rule = Callable[[Table, SeatingContext], TableStep | None]


class Lobby:
    def __init__(
        self, context: Context, lease: Lease, escrows: Escrows, news: News, tickets: TicketLog
    ) -> None:
        self.tables = Tables(context.link, lease, news.of_change)
        self.presence = PresenceFeed(context)
        self.latest_batch = 0
        """The last ledger batch in which a match from here is known to have started."""
        self._news = news
        self._tickets = tickets
        self._context = context
        self._escrows = escrows
        self._stakes = layout.stakes(context.link)
        self._opening: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def live(self) -> list[Table]:
        return [self._shown(slot) for slot in self.tables.live()]

    def starting_players(self) -> set[str]:
        tables = (slot.table for slot in self.tables.live())
        return {player for table in tables if table.state == "starting" for player in table.players}

    def waiting_players(self) -> set[str]:
        """Those with a staked ticket, or a seat at a staked table that has not started."""
        tables = (slot.table for slot in self.tables.live() if slot.table.state == "open")
        seated = {player for table in tables if table.stake for player in table.players}
        return seated | {ticket.player for ticket in self._tickets.tickets.live.values() if ticket.stake}

    async def has_ended(self, table: Table) -> bool:
        """Whether its match is over. STAKES knows that before the ledger does."""
        last = await self._stakes.last_record(match_subject(table.match)) if table.match else None
        return last is not None and isinstance(WalletRequest.decode(last.data).request, MatchEnded)

    async def open(self, call: OpenTable) -> Table:
        self.presence.note_request(call.host)
        table_id = derived_id(call.host, call.id)
        async with self._turn_of(call.host), self.tables.locked(table_id, is_new=call.id is None) as slot:
            step = None
            if not slot.last:
                table = await self._new_table(slot.id, call)
                step = TableStep("opened", table)
                if call.bots:
                    check_bots(self._context, call.game, call.stake)
                    moment = self._moment(table)
                    step = seating.offer(table, seating.free_bots(table, call.bots), moment)
            await self._advance(slot, step)
            return self._shown(slot)

    async def offer_rematch(self, table_id: str, match: str, terms: OpenTable, bots: Sequence[str]) -> Table:
        """Opens the table unless it is there. One that has closed, or been played, is offered afresh."""
        self.presence.note_request(terms.host)
        async with self._turn_of(terms.host), self.tables.locked(table_id) as slot:
            step = None
            if not slot.last or slot.table.state == "closed" or await self.has_ended(slot.table):
                if bots:
                    check_bots(self._context, terms.game, terms.stake)
                table = changed(await self._new_table(table_id, terms), rematch_of=match)
                step = seating.offer(table, bots, self._moment(table))
            await self._advance(slot, step)
            return self._shown(slot)

    async def seat_party(self, table_id: str, party: Sequence[Ticket]) -> Table:
        """Starts a quick match. The table is closed if the wallet declined it."""
        async with self.tables.locked(table_id) as slot:
            step = None
            if not slot.last:
                game, stake, seats = party[0].line
                check_terms(self._context, game, stake, seats, {})
                table = Table(
                    id=table_id,
                    state="open",
                    game=game,
                    stake=stake,
                    seats=seats,
                    players=(),
                    options={},
                    opened_at=now_ms(),
                )
                step = seating.offer(table, [ticket.player for ticket in party], self._moment(table))
            await self._advance(slot, step)
            return slot.table

    async def revise(self, table_id: str, rule: Callable[[Table | None], TableStep | None]) -> Table:
        """For a table that need not exist yet, and whose match may have ended."""
        async with self.tables.locked(table_id) as slot:
            await self.tables.commit(slot, rule(self._shown(slot) if slot.last else None))
            return self._shown(slot)

    async def find(self, call: FindTable) -> Table:
        async with self.tables.locked(call.table) as slot:
            return self._shown(slot)

    async def join(self, call: JoinTable) -> Table:
        self.presence.note_request(call.player)
        async with self.tables.locked(call.table) as slot:
            table = self._shown(slot)
            if table.match and call.player not in table.players and self._may_join_late(table, call.player):
                seating.check_revision(table, call.revision)
                await check_funds(self._context, call.player, table.stake)
                await self._context.bus.call(
                    JoinLate(match=table.match, player=call.player, seats=table.seats)
                )
                await self._withdraw_tickets([call.player])
                table = changed(table, players=(*table.players, call.player))
                self._news.of_table(table)
                self._news.of_start(table, slot.last.at if slot.last else 0, [call.player])
                return table
            if step := seating.join(table, call.player, self._moment(table), call.revision):
                await check_funds(self._context, call.player, table.stake)
            await self._advance(slot, step)
            if step and call.player not in slot.table.players:
                raise Refusal("insufficient_funds", f"you no longer have the stake of {table.stake}")
            return self._shown(slot)

    async def leave(self, call: LeaveTable) -> Table:
        return await self._apply(call.table, lambda table, moment: seating.leave(table, call.player, moment))

    async def leave_all(self, player: str) -> None:
        def rule(table: Table, moment: SeatingContext) -> TableStep | None:
            return seating.leave(table, player, moment) if table.state == "open" else None

        for slot in self.tables.live():
            if player in slot.table.players and slot.table.game in self._context.catalog:
                await self._apply(slot.id, rule)

    async def decline(self, call: DeclineTable) -> Table:
        return await self._apply(
            call.table, lambda table, moment: seating.decline(table, call.player, moment)
        )

    async def start(self, call: StartTable) -> Table:
        self.presence.note_request(call.player)
        return await self._apply(call.table, lambda table, moment: seating.start(table, call.player, moment))

    async def seat_bots(self, call: SeatBot) -> Table:
        self.presence.note_request(call.player)

        def rule(table: Table, moment: SeatingContext) -> TableStep | None:
            check_bots(self._context, table.game, table.stake)
            return seating.seat_bots(table, call.player, call.count, moment)

        return await self._apply(call.table, rule)

    async def keep_time(self) -> None:
        """Starts and expires tables, notes who is away, and finishes what a failure cut short."""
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
                        or self._has_absence_changed(slot.table)
                    ):
                        tasks.create_task(self._tend(slot.id))
                await asyncio.sleep(_SWEEP_S)

    def _has_absence_changed(self, table: Table) -> bool:
        if table.state != "open" or not (table.away or (table.stake and self.presence.away(table.players))):
            return False
        return table.game in self._context.catalog and table.away != seating.absentees(
            table, self._moment(table)
        )

    async def _tend(self, table_id: str) -> None:
        with suppress(Refusal):
            async with self.tables.locked(table_id) as slot:
                table = slot.table
                if table.game in self._context.catalog:
                    await self._advance(slot, seating.pass_time(table, self._moment(table)))
                elif seating.is_due(table, now_ms()):
                    await self.tables.commit(slot, seating.close("expired", table, "expired"))

    async def _apply(self, table_id: str, rule: Rule) -> Table:
        async with self.tables.locked(table_id) as slot:
            await self._advance(slot, rule(slot.table, self._moment(slot.table)))
            return self._shown(slot)

    async def _advance(self, slot: Slot, step: TableStep | None) -> None:
        await self.tables.commit(slot, step)
        table = slot.table
        if table.state == "starting" and table.match:
            seq = await self._propose(table, table.match)
            begun = await self._context.bus.call(Begin(match=table.match, proposed_seq=seq))
            self.latest_batch = max(self.latest_batch, begun.batch)
            # Before the commit, so that a failure repeats it. A quick match's own tickets see to it there.
            if not begun.declined and (table.host or table.standing):
                await self._withdraw_tickets(table.players)
            await self.tables.commit(slot, seating.conclude(table, begun, self._moment(table)))

    async def _withdraw_tickets(self, players: Sequence[str]) -> None:
        """So that no second match starts for players who have just begun one."""
        for player in players:
            if any(ticket.state == "waiting" for ticket in self._tickets.tickets.of(player)):
                available = (await self._context.bus.call(AskBalance(player=player))).available
                await self._tickets.do(
                    partial(Tickets.withdraw, player=player, cause="other_match", available=available)
                )

    async def _propose(self, table: Table, match: str) -> int | None:
        """Gives its place in STAKES, or None if an earlier attempt got there."""
        proposal = MatchProposed(
            game=table.game,
            table=table.id,
            players=table.players,
            stake=table.stake,
            fee_bps=round(100 * self._context.fee_percent(table.game)),
            options=table.options,
        )
        chain = Chain(self._stakes, match_subject(match), WalletRequest)
        with suppress(Conflict):
            await chain.append(WalletRequest(n=1, at=now_ms(), prev="", request=proposal).encode())
            return chain.seq
        return None

    async def _new_table(self, table_id: str, call: OpenTable) -> Table:
        check_terms(self._context, call.game, call.stake, call.seats, call.options)
        await check_funds(self._context, call.host, call.stake)
        self._check_hosting(call.host)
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
            open_seats=call.open_seats,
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

    def _moment(self, table: Table) -> SeatingContext:
        try:
            rules = self._context.rules(table.game, table.options)
        except ConfigError:  # the config has changed under the host's options; a match would be called off
            rules = self._context.config(table.game).rules
        settings = self._context.settings
        new_match = partial(new_match_id, settings.partitions)
        return SeatingContext(
            now_ms(), rules, new_match, settings.table_lifetime, self.presence.away(table.players)
        )

    def _may_join_late(self, table: Table, player: str) -> bool:
        welcome = seating.admits(table, player)
        return welcome and table.state == "playing" and self._moment(table).rules.allows_late_join

    def _turn_of(self, host: str) -> AbstractAsyncContextManager[None]:
        """A host opens one table at a time, or several at once would all slip under the cap."""
        if not self._context.settings.rate_limits:
            return nullcontext()
        return self._opening.setdefault(host, asyncio.Lock())

    def _check_hosting(self, host: str) -> None:
        settings = self._context.settings
        most = settings.limits.open_tables
        if not settings.rate_limits:
            return
        ends = [slot.table.expires_at or 0 for slot in self.tables.live() if slot.table.host == host]
        if len(ends) >= most:
            detail = f"you are hosting {most} open tables; leave one first"
            wait_ms = max(1, min(ends) - now_ms())
            raise Refusal("rate_limited", detail, retry_after_ms=wait_ms, cause="too_many_tables", most=most)


def derived_id(owner: str, own_id: str | None) -> str:
    """The same for the same owner and id, and a fresh one without an id."""
    if own_id is None:
        return secrets.token_hex(8)
    return hashlib.sha256(f"{owner} {own_id}".encode()).hexdigest()[:16]
