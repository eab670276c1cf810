"""The lobby's lists. Each shard has its own tables and tickets in memory, and every open escrow."""

from contextlib import suppress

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
from stakehall.messages.calls.wallet import AskLastBatch
from stakehall.messages.open_escrows import Escrows
from stakehall.messages.records.ledger import Escrow
from stakehall.messages.records.lobby import Table
from stakehall.messages.refusals import Unavailable
from stakehall_matchmaking.news import waiting_in
from stakehall_matchmaking.quick_match import QuickMatch
from stakehall_matchmaking.shards import Shards
from stakehall_matchmaking.state import LobbyState
from stakehall_matchmaking.tables import Tables

OVERVIEW_TABLES = 200
OVERVIEW_MATCHES = 50
OVERVIEW_QUEUES = 100

_WALLET_WITHIN_MS = 500


class LobbyLists:
    def __init__(
        self, core: Core, state: LobbyState, shards: Shards, tables: Tables, quick: QuickMatch
    ) -> None:
        self._core = core
        self._state = state
        self._shards = shards
        self._tables = tables
        self._escrows = tables.escrows
        self._quick = quick

    def tables(self, call: ListTables) -> Flow[TableList]:
        others = yield from self._shards.ask_others(call)
        own = self._listed(call)
        tables = _first(call.limit, own, *(each.tables for each in others))
        return TableList(tables=tables, total=len(own) + sum(each.total for each in others))

    def matches(self, call: ListMatches) -> Flow[MatchList]:
        yield from self._catch_up()
        held = self._escrows.open
        if call.match:
            held = Escrows({call.match: held[call.match]} if call.match in held else {})
        found, total = held.matches_seen_by(call.viewer, call.game, call.limit)
        return MatchList(matches=[_live(*each) for each in found], total=total)

    def overview(self, call: AskOverview) -> Flow[Overview]:
        others, matches = (yield from self._shards.ask_others(call)), []
        if call.shard is None:
            matches = (yield from self.matches(ListMatches(limit=OVERVIEW_MATCHES))).matches
        own = self._listed(ListTables(limit=OVERVIEW_TABLES))
        queues = [waiting_in(*each) for each in self._quick.waiting().most_common(OVERVIEW_QUEUES)]
        queues += [queue for each in others for queue in each.queues]
        return Overview(
            tables=_first(OVERVIEW_TABLES, own, *(each.tables for each in others)),
            matches=matches,
            queues=sorted(queues, key=lambda queue: -queue.tickets)[:OVERVIEW_QUEUES],
        )

    def engagements(self, call: AskEngagements) -> Flow[Engagements]:
        player, matches = call.player, []
        others = yield from self._shards.ask_others(call)
        if call.shard is None:
            yield from self._catch_up()
            matches = [OwnMatch(**vars(_live(*each))) for each in self._escrows.open.matches_of(player)]
        own = self._tables.waiting(lambda table: player in table.players or player in table.invited)
        tables = [*own, *(table for each in others for table in (*each.tables, *each.invitations))]
        return Engagements(
            tables=[each for each in tables if each.state in ("open", "starting") and player in each.players],
            invitations=[each for each in tables if each.state == "open" and player in each.awaited],
            tickets=[
                *self._state.tickets.of(player),
                *(ticket for each in others for ticket in each.tickets),
            ],
            matches=matches,
        )

    def _listed(self, call: ListTables) -> list[Table]:
        return self._tables.waiting(lambda table: table.is_listed and _fits(table, call))

    def _catch_up(self) -> Flow[None]:
        """Waits until every match that a player has been told of, by any shard, is in the list."""
        batch = self._core.batch
        if self._shards.count > 1:
            with suppress(Unavailable):
                batch = max(batch, (yield from self._core.ask(AskLastBatch(), _WALLET_WITHIN_MS)).batch)
        while self._escrows.batch < batch:
            yield from self._core.wait_for(self._escrows, "the wallet")


def _first(limit: int, *lists: list[Table]) -> list[Table]:
    """Standing tables by name, then the others, newest first."""
    tables = [table for each in lists for table in each]
    return sorted(tables, key=lambda table: (not table.standing, table.standing, -table.opened_at))[:limit]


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
