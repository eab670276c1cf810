"""Finding a tournament, storing a change to it, and showing it once the wallet has caught up."""

from collections import OrderedDict
from collections.abc import Callable

from stakehall.core.base import Core
from stakehall.core.flows import Flow
from stakehall.core.wallet_client import WalletClient
from stakehall.messages.calls.tournaments import Tournament, TournamentChanged, TournamentSummary
from stakehall.messages.records.notes import Receipt
from stakehall.messages.records.pools import POOL_SUBJECT, PoolOrder
from stakehall.messages.records.stakes import WalletRequest
from stakehall.messages.records.tournaments import (
    TOURNAMENT_KEY,
    Announced,
    TournamentChange,
    TournamentRecord,
    TournamentTerms,
    no_such_tournament,
)
from stakehall.tournaments.log import TournamentLog
from stakehall_matchmaking.tournaments.news import tell_of_change
from stakehall_matchmaking.tournaments.shown import is_visible, summary_of, whole
from stakehall_matchmaking.tournaments.state import TournamentsState

CLOSED_KEPT = 16
"""Closed tournaments that stay in memory. Any other is read back from the journal."""


class Logbook:
    def __init__(self, core: Core, state: TournamentsState, on_receipt: Callable[[Receipt], None]) -> None:
        self.wallet = WalletClient(core, self._on_receipt)
        self._core = core
        self._state = state
        self._hear_receipt = on_receipt
        self._closed: OrderedDict[str, TournamentLog] = OrderedDict()
        self._summaries: dict[str, TournamentSummary] = {}
        self._views: dict[str, Tournament] = {}
        self._changed: dict[str, int] = {}

    def announce(self, terms: TournamentTerms) -> TournamentLog:
        """No two get the same time, so that a list can be paged by it."""
        at = max(self._core.now, self._state.last_created_at + 1)
        self._write(terms.id, TournamentRecord(n=1, at=at, change=(change := Announced(terms=terms))))
        tell_of_change(self._core, log := self._state.live[terms.id], change)
        return log

    def commit(self, log: TournamentLog, change: TournamentChange) -> None:
        record, was_closed = TournamentRecord(n=log.n + 1, at=self._core.now, change=change), log.is_closed
        self._write(log.terms.id, record)
        if was_closed:
            log.take(record)
        if log.is_closed:
            self._keep_closed(log)
        tell_of_change(self._core, log, change)

    def ask_wallet(self, log: TournamentLog, kind: type[PoolOrder], **fields: object) -> None:
        """Follows the commit of the change that calls for it. A free tournament has no pool."""
        if (terms := log.terms).entry:
            order = kind.model_validate({"name": terms.name, "game": terms.game, **fields})
            request = WalletRequest.model_validate(
                {"n": log.requests, "at": self._core.now, "request": order}
            )
            self.wallet.request_about(POOL_SUBJECT + terms.id, request)

    def close_page(self) -> None:
        self.wallet.flush()
        for tournament, version in self._changed.items():
            self._core.send(TournamentChanged(tournament=tournament, version=version))
        self._changed.clear()

    def find(self, tournament: str, *viewers: str) -> Flow[TournamentLog]:
        """A private one is not there unless one of the viewers may see it."""
        while not (log := self._state.live.get(tournament) or self._closed.get(tournament)):
            page = self._state.pages.get(tournament)
            read = TournamentLog.of((yield from self.records(tournament)))
            if page == self._state.pages[tournament] and tournament not in self._closed:
                self._keep_closed(read)
        summary = self.summary(log)
        if not any(is_visible(summary, viewer) for viewer in viewers):
            raise no_such_tournament()
        return log

    def records(self, tournament: str) -> Flow[list[TournamentRecord]]:
        if not (page := self._state.pages.get(tournament)):
            raise no_such_tournament()
        stored = yield from self._core.read_back(TOURNAMENT_KEY + tournament, page)
        return [TournamentRecord.decode(data) for data in stored]

    def summary(self, log: TournamentLog) -> TournamentSummary:
        if not (summary := self._summaries.get(log.terms.id)) or summary.version != log.n:
            summary = summary_of(log)
            if self._is_kept(log):
                self._summaries[log.terms.id] = summary
        return summary

    def shown(self, log: TournamentLog) -> Flow[Tournament]:
        """So whoever sees a match can play it, and whoever sees a prize has it."""
        if not (view := self._views.get(log.terms.id)) or view.version != log.n:
            view = whole(log, view.rounds[:-1] if view and view.version < log.n else ())
            if self._is_kept(log):
                self._views[log.terms.id] = view
        yield from self.booked()
        return view

    def booked(self) -> Flow[None]:
        """Waits until the wallet has dealt with every request made so far."""
        unbooked = self.wallet.unbooked
        last = unbooked.through + len(unbooked.requests)
        while unbooked.through < last:
            yield from self._core.wait_for(self.wallet, "the wallet")

    def _on_receipt(self, receipt: Receipt) -> None:
        self._hear_receipt(receipt)
        self._core.signal(self.wallet)

    def _write(self, tournament: str, record: TournamentRecord) -> None:
        core = self._core
        core.write(TOURNAMENT_KEY + tournament, record.encode(), self._state.pages.get(tournament, 0))
        self._state.note(tournament, record, core.page)
        self._changed[tournament] = record.n
        core.signal(tournament)

    def _is_kept(self, log: TournamentLog) -> bool:
        return log.terms.id in self._state.live or log.terms.id in self._closed

    def _keep_closed(self, log: TournamentLog) -> None:
        self._closed[log.terms.id] = log
        if len(self._closed) > CLOSED_KEPT:
            dropped, _ = self._closed.popitem(last=False)
            self._summaries.pop(dropped, None)
            self._views.pop(dropped, None)
