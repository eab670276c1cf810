"""The lobby's tables: finding one, storing a change to it, and taking a full one to its match."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from stakehall.core.base import Core
from stakehall.core.escrow_mirror import EscrowMirror
from stakehall.core.flows import Flow
from stakehall.core.wallet_client import WalletClient
from stakehall.engine import ConfigError, Rules
from stakehall.messages.calls.history import FindTablePage
from stakehall.messages.calls.table import Begin
from stakehall.messages.calls.wallet import AskEscrows, AskSettlement, EscrowNews
from stakehall.messages.names import shard_of
from stakehall.messages.records.lobby import TABLE_KEY, Table, TableChange, no_such_table
from stakehall.messages.records.notes import Receipt
from stakehall.messages.records.privacy import KEY_BYTES, Privacy
from stakehall.messages.records.stakes import MatchEnded, MatchProposed, WalletRequest
from stakehall.messages.records.tickets import Ticket
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall_matchmaking import seating
from stakehall_matchmaking.funds import Funds
from stakehall_matchmaking.news import News
from stakehall_matchmaking.pace import Pace, pace_of
from stakehall_matchmaking.partitions import PartitionChooser
from stakehall_matchmaking.presence import LobbyPresence
from stakehall_matchmaking.seating import SeatingContext, TableStep, changed
from stakehall_matchmaking.state import LobbyState
from stakehall_matchmaking.terms import has_chance

HISTORY_WITHIN_MS = 2000


class Tables:
    def __init__(self, core: Core, state: LobbyState, shard: int, escrows: EscrowMirror, news: News) -> None:
        self.presence = LobbyPresence(core.hall.settings.away_after)
        self.funds = Funds(core)
        self.partitions = PartitionChooser()
        self.escrows = escrows
        self.wallet = WalletClient(core, self._on_receipt)
        self.on_concluded: Callable[[Table, Receipt, tuple[str, ...]], None] = lambda *_: None
        """Follows the wallet's answer to a full table, and also gets the players who were proposed."""
        self._core = core
        self._state = state
        self._shard = shard
        self._news = news

    def waiting(self, fits: Callable[[Table], bool]) -> list[Table]:
        """Those with something still to happen."""
        return [self.known(table.id) or table for table in self._state.waiting.values() if fits(table)]

    def known(self, table_id: str) -> Table | None:
        """A table that is in memory, as players are shown it."""
        change = self._state.last_change(table_id)
        return self._shown(change) if change else None

    def find(self, table_id: str) -> Flow[Table]:
        """History knows where the record of a table from long ago is."""
        if known := self.known(table_id):
            return known
        if self._state.forgotten and shard_of(table_id) == self._shard:
            call = FindTablePage(table=table_id, through=self._state.forgotten)
            page = (yield from self._core.ask(call, HISTORY_WITHIN_MS)).page
            records = yield from self._core.read_back(TABLE_KEY + table_id, page, lambda _: True)
            if page >= self._core.page:  # so this replica is deposed, and the table may be changing
                raise Unavailable("the work has moved to another replica; try again")
            if records and not self.known(table_id):
                return self._shown(TableChange.decode(records[0]))
        if not (known := self.known(table_id)):
            raise no_such_table()
        return known

    def find_for(self, table_id: str, viewer: str) -> Flow[Table]:
        """Like `find`, but a private table is not there for an outsider."""
        table = yield from self._with_late_players((yield from self.find(table_id)))
        if not seating.is_visible(table, viewer):
            raise no_such_table()
        return table

    def has_ended(self, table: Table) -> Flow[bool]:
        """Whether its match is over. The wallet knows that before this service hears of it."""
        if table.state != "playing" or not table.match:
            return table.state == "ended"
        known_batch = self._core.batch
        held = yield from self._core.ask(AskEscrows(match=table.match))
        return not held.escrows and held.batch >= known_batch  # a deposed wallet may not know of the match

    def context(self, table: Table) -> SeatingContext:
        core = self._core
        new_match = partial(self.partitions.new_match, core.now, core.steady, core.random)
        away = self.presence.away(table.players, core.steady)
        pace = self.pace(table)
        lifetime_ms = pace.lifetime_ms(core.hall.settings.table_lifetime)
        return SeatingContext(core.now, self._rules(table), pace, new_match, lifetime_ms, away)

    def pace(self, terms: Table | Ticket) -> Pace:
        return pace_of(self._core.hall, terms.game, terms.options)

    def needs_presence(self, terms: Table | Ticket) -> bool:
        return terms.stake > 0 and self.pace(terms).needs_presence(terms.stake)

    def pledge_for(self, game: str, pledge: str | None) -> str | None:
        """A game without chance has no use for one."""
        return pledge if pledge and has_chance(self._core.hall, game) else None

    def commit(self, step: TableStep | None) -> None:
        """A table that has filled goes into the same page as its proposal to the wallet."""
        if not step:
            return
        core, table = self._core, step.table
        before = self._state.waiting.get(table.id)
        change = TableChange(at=core.now, change=step.change, table=table, batch=step.batch)
        core.write(TABLE_KEY + table.id, change.encode())
        self._state.note(change, core.page)
        self._news.of_change(change, before)
        if step.change == "filled" and table.match:
            proposal = MatchProposed(
                game=table.game,
                table=table.id,
                players=table.players,
                stake=table.stake,
                fee_bps=round(100 * core.hall.fee_percent(table.game)),
                options=table.options | {"first": table.first} if table.first else table.options,
                privacy=Privacy(key=core.random.randbytes(KEY_BYTES).hex()) if table.private else None,
                pledges=table.pledges_by_player or None,
            )
            self.wallet.request(table.match, WalletRequest(n=1, at=core.now, request=proposal))

    def settled(self, table: Table) -> Flow[Table]:
        """The table as it is now, once it is no longer waiting for the wallet."""
        while (change := self._state.last_change(table.id)) and change.table.state == "starting":
            yield from self._core.wait_for(table.id, "the wallet")
        if not change and table.state in ("open", "starting"):  # it has moved on, and been forgotten
            return (yield from self.settled((yield from self.find(table.id))))
        return self._shown(change) if change else table

    def on_escrow_news(self, news: EscrowNews) -> None:
        for match, escrow in news.escrows.items():
            if escrow and escrow.batch == news.batch and match in self._state.by_match:
                self._core.call(Begin(match=match, escrow=escrow))  # or the first look or tick opens it
        self.funds.hear(news)
        self._news.of_batch(news)
        for match in news.ended:
            self._retire_if_over(match)
        self._core.signal(self.escrows)

    def on_escrows_fetched(self) -> None:
        self.funds.forget()
        for match in list(self._state.by_match):
            self._retire_if_over(match)
        self._news.of_doubt()
        self._core.signal(self.escrows)

    def _on_receipt(self, receipt: Receipt) -> None:
        if not (table := self._state.waiting.get(self._state.by_match.get(receipt.match, ""))):
            return
        step = seating.conclude(table, receipt, self.context(table))
        self.commit(step)
        self._retire_if_over(receipt.match)
        self.on_concluded(step.table, receipt, table.players)
        self._core.signal(table.id)

    def _retire_if_over(self, match: str) -> None:
        change = self._state.last_change(self._state.by_match.get(match, ""))
        if (
            change
            and self._mirror_covers(change)
            and not (change.table.standing or match in self.escrows.open)
        ):
            self._state.retire(change.table.id)

    def _mirror_covers(self, change: TableChange) -> bool:
        """Whether its match has started, and the mirror is recent enough to have had the escrow."""
        return change.table.state == "playing" and self.escrows.batch >= (change.batch or 0)

    def _shown(self, change: TableChange) -> Table:
        """Adds what only the ledger knows: who joined late, and whether the match is over."""
        table = change.table
        if table.state == "starting":
            return changed(table, match=None)
        if not self._mirror_covers(change):
            return table
        if not (escrow := self.escrows.open.get(table.match or "")):
            return changed(table, state="ended")
        return (
            table if len(escrow.holds) == len(table.players) else changed(table, players=tuple(escrow.holds))
        )

    def _with_late_players(self, table: Table) -> Flow[Table]:
        """Once the escrow has closed, only the match's settlement names them."""
        had_free_seats = table.state == "ended" and len(table.players) < table.seats
        if had_free_seats and table.match and self._rules(table).allows_late_join:
            with suppress(Refusal):  # while the wallet is away, it shows those who started
                paid = yield from self._core.ask(AskSettlement(match=table.match), HISTORY_WITHIN_MS)
                if isinstance(ended := paid.entry.request, MatchEnded):
                    return changed(table, players=ended.players)
        return table

    def _rules(self, table: Table) -> Rules:
        hall = self._core.hall
        if table.game not in hall.catalog:
            return Rules()
        try:
            return hall.rules(table.game, table.options)
        except ConfigError:  # the config has changed under the host's options; a match would be called off
            return hall.config(table.game).rules
