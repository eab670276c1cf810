"""The lobby's lists, all answered from memory."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from stakehall.messages.calls.lobby import (
    AskEngagements,
    AskOverview,
    Engagements,
    ListMatches,
    ListTables,
    LiveMatch,
    MatchList,
    Overview,
    TableList,
)
from stakehall.messages.names import is_room
from stakehall.messages.records.ledger import Escrow
from stakehall.messages.records.lobby import Table
from stakehall.service import Escrows
from stakehall_matchmaking.lobby import Lobby
from stakehall_matchmaking.news import waiting_in
from stakehall_matchmaking.ticket_log import TicketLog

OVERVIEW_TABLES = 200
OVERVIEW_MATCHES = 50
OVERVIEW_QUEUES = 100

_LEDGER_WITHIN_S = 1.0


class LobbyLists:
    def __init__(self, lobby: Lobby, escrows: Escrows, log: TicketLog) -> None:
        self._lobby = lobby
        self._escrows = escrows
        self._log = log

    async def tables(self, call: ListTables) -> TableList:
        """Standing tables by name, then the others, newest first."""
        tables = [table for table in self._lobby.live() if table.is_public and _fits(table, call)]
        tables.sort(key=lambda table: (not table.standing, table.standing, -table.opened_at))
        return TableList(tables=tables[: call.limit], total=len(tables))

    async def matches(self, call: ListMatches) -> MatchList:
        await self._catch_up()
        found = [
            (match, escrow)
            for match, escrow in self._in_play()
            if call.game in (None, escrow.game) and call.match in (None, match)
        ]
        return MatchList(matches=[_live(*each) for each in islice(found, call.limit)], total=len(found))

    async def overview(self, _: AskOverview) -> Overview:
        matches = await self.matches(ListMatches(limit=OVERVIEW_MATCHES))
        tables = await self.tables(ListTables(limit=OVERVIEW_TABLES))
        queues = [waiting_in(*each) for each in self._log.tickets.waiting().most_common(OVERVIEW_QUEUES)]
        return Overview(tables=tables.tables, matches=matches.matches, queues=queues)

    async def engagements(self, call: AskEngagements) -> Engagements:
        tickets = await self._log.do(lambda tickets: tickets.of(call.player))
        await self._catch_up()
        gathering = [table for table in self._lobby.live() if table.state in ("open", "starting")]
        return Engagements(
            tables=[table for table in gathering if call.player in table.players],
            invitations=[each for each in gathering if each.state == "open" and call.player in each.awaited],
            tickets=tickets,
            matches=[_live(*each) for each in self._in_play() if call.player in each[1].holds],
        )

    def _in_play(self) -> Iterator[tuple[str, Escrow]]:
        """Newest first. A room has an escrow too, but is not a match."""
        return (each for each in reversed(self._escrows.open.items()) if not is_room(each[0]))

    async def _catch_up(self) -> None:
        """So that a match which a player has been told of is in the list."""
        batch = self._lobby.latest_batch
        with suppress(TimeoutError):
            async with asyncio.timeout(_LEDGER_WITHIN_S):
                while self._escrows.batch < batch:  # noqa: ASYNC110
                    await asyncio.sleep(0.005)


def _fits(table: Table, wanted: ListTables) -> bool:
    return (
        wanted.game in (None, table.game)
        and wanted.seats in (None, table.seats)
        and wanted.standing in (None, bool(table.standing))
        and wanted.min_stake <= table.stake
        and (wanted.max_stake is None or table.stake <= wanted.max_stake)
    )


def _live(match: str, escrow: Escrow) -> LiveMatch:
    return LiveMatch(
        match=match,
        game=escrow.game,
        table=escrow.table,
        stake=escrow.stake,
        players=tuple(escrow.holds),
        started_at=escrow.opened_at,
    )
