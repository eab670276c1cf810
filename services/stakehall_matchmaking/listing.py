"""The lobby's lists, all answered from memory."""

from stakehall.core.base import Core
from stakehall.core.flows import Flow
from stakehall.messages.calls.lobby import (
    AskEngagements,
    AskOverview,
    Engagements,
    ListMatches,
    ListTables,
    LiveMatch,
    MatchList,
    Overview,
    OwnMatch,
    TableList,
)
from stakehall.messages.open_escrows import Escrows
from stakehall.messages.records.ledger import Escrow
from stakehall.messages.records.lobby import Table
from stakehall_matchmaking.news import waiting_in
from stakehall_matchmaking.tables import Tables
from stakehall_matchmaking.tickets import Tickets

OVERVIEW_TABLES = 200
OVERVIEW_MATCHES = 50
OVERVIEW_QUEUES = 100


class LobbyLists:
    def __init__(self, core: Core, tables: Tables, tickets: Tickets) -> None:
        self._core = core
        self._tables = tables
        self._escrows = tables.escrows
        self._tickets = tickets

    def tables(self, call: ListTables) -> TableList:
        """Standing tables by name, then the others, newest first."""
        tables = [table for table in self._tables.waiting() if table.is_listed and _fits(table, call)]
        tables.sort(key=lambda table: (not table.standing, table.standing, -table.opened_at))
        return TableList(tables=tables[: call.limit], total=len(tables))

    def matches(self, call: ListMatches) -> Flow[MatchList]:
        yield from self._catch_up()
        held = self._escrows.open
        if call.match:
            held = Escrows({call.match: held[call.match]} if call.match in held else {})
        found, total = held.matches_seen_by(call.viewer, call.game, call.limit)
        return MatchList(matches=[_live(*each) for each in found], total=total)

    def overview(self, _: AskOverview) -> Flow[Overview]:
        matches = yield from self.matches(ListMatches(limit=OVERVIEW_MATCHES))
        tables = self.tables(ListTables(limit=OVERVIEW_TABLES))
        queues = [waiting_in(*each) for each in self._tickets.waiting().most_common(OVERVIEW_QUEUES)]
        return Overview(tables=tables.tables, matches=matches.matches, queues=queues)

    def engagements(self, call: AskEngagements) -> Flow[Engagements]:
        yield from self._catch_up()
        gathering = [table for table in self._tables.waiting() if table.state in ("open", "starting")]
        return Engagements(
            tables=[table for table in gathering if call.player in table.players],
            invitations=[each for each in gathering if each.state == "open" and call.player in each.awaited],
            tickets=self._tickets.of(call.player),
            matches=[OwnMatch(**vars(_live(*each))) for each in self._escrows.open.matches_of(call.player)],
        )

    def _catch_up(self) -> Flow[None]:
        """Waits until every match that a player has been told of is in the list."""
        batch = self._core.batch
        while self._escrows.batch < batch:
            yield from self._core.wait_for(self._escrows, "the wallet")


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
        private=bool(escrow.privacy),
        tournament=escrow.tournament,
    )
