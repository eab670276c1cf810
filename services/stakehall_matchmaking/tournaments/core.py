"""The tournaments' core: their journal, and the parts that take each call."""

from random import Random

from stakehall.core.base import Core
from stakehall.core.configuration import Configuration
from stakehall.core.flows import Flow
from stakehall.messages.calls import tournaments as calls
from stakehall.messages.calls.replicas import Alive
from stakehall.messages.calls.wallet import EscrowNews
from stakehall.messages.records.notes import Receipt
from stakehall.messages.records.pages import TOURNAMENTS, Page
from stakehall.messages.records.stakes import MATCH_SUBJECT
from stakehall_matchmaking.tournaments.director import Director
from stakehall_matchmaking.tournaments.entries import Entries
from stakehall_matchmaking.tournaments.logbook import Logbook
from stakehall_matchmaking.tournaments.orders import Orders
from stakehall_matchmaking.tournaments.shown import concerns, is_visible
from stakehall_matchmaking.tournaments.state import TournamentsState

INQUIRE_EVERY_MS = 60_000
"""A wallet that was being replaced may have answered that a match which had ended was in play."""


class TournamentsCore(Core):
    journal = TOURNAMENTS
    addresses = (calls.ADDRESS,)

    def __init__(self, hall: Configuration, random: Random, share: int = 0) -> None:
        super().__init__(hall, random)
        self.state = state = TournamentsState()
        self._logbook = logbook = Logbook(self, state, self._on_receipt)
        self._director = director = Director(self, logbook)
        self._boards = boards = director.boards
        self._entries = entries = Entries(self, state, logbook, director)
        orders = Orders(self, state, logbook, director)
        self.calls = {
            calls.CreateTournament: orders.create,
            calls.StartTournament: orders.start,
            calls.CancelTournament: orders.cancel,
            calls.ReversePrizes: orders.reverse,
            calls.JoinTournament: entries.join,
            calls.LeaveTournament: entries.leave,
            calls.DeclineTournament: entries.decline,
            calls.RemoveEntrant: entries.remove,
            calls.FindTournament: self._find,
            calls.FindTournamentSummary: self._find_summary,
            calls.AskTournamentLog: self._records,
            calls.ListTournaments: self._list,
        }
        self.notices = {
            EscrowNews: boards.hear,
            Alive: lambda alive: boards.partitions.hear(alive, self.steady),
        }
        self.gauges = {("live_tournaments", "Tournaments that are open or in play"): lambda: len(state.live)}

    def restore(self, saved: bytes) -> None:
        self.state.restore(saved)

    def fold(self, page: Page) -> None:
        self.state.fold(page)
        self.batch = page.batch

    def save(self) -> bytes:
        return self.state.model_dump_json().encode()  # with each None, since some have no default

    def size(self) -> int:
        return len(self.state.pages) + sum(log.n for log in self.state.live.values())

    def start(self, served_until: int) -> None:
        self._logbook.wallet.unbooked = self.state.unbooked
        unbooked = {each.subject.removeprefix(MATCH_SUBJECT) for each in self.state.unbooked.requests}
        for log in self.state.live.values():
            self._boards.take_up(log, unbooked)
        self.every(INQUIRE_EVERY_MS, self._boards.inquire_all)
        self._advance_all()

    def close_page(self) -> None:
        self._logbook.close_page()

    def on_clock_step(self, step_ms: int) -> None:
        self.after(0, self._advance_all)

    def _advance_all(self) -> None:
        for log in list(self.state.live.values()):
            self._director.advance(log)
            self.turn_page_if_full()

    def _on_receipt(self, receipt: Receipt) -> None:
        if log := self.state.live.get(receipt.match):
            self._entries.on_receipt(log, receipt)
        else:
            self._boards.on_receipt(receipt)

    def _find(self, call: calls.FindTournament) -> Flow[calls.Tournament]:
        shown = yield from self._logbook.shown((yield from self._logbook.find(call.tournament, call.viewer)))
        return shown.model_copy(update={"rounds": shown.rounds[call.rounds_from :]})

    def _find_summary(self, call: calls.FindTournamentSummary) -> Flow[calls.TournamentSummary]:
        return self._logbook.summary((yield from self._logbook.find(call.tournament, call.viewer)))

    def _records(self, call: calls.AskTournamentLog) -> Flow[calls.TournamentRecords]:
        yield from self._logbook.find(call.tournament, call.viewer)
        return calls.TournamentRecords(records=(yield from self._logbook.records(call.tournament)))

    def _list(self, call: calls.ListTournaments) -> calls.TournamentList:
        wants_past = not call.states or not {"ended", "called_off"}.isdisjoint(call.states)
        known = [*map(self._logbook.summary, self.state.live.values())]
        fitting = [
            each
            for each in (*known, *(self.state.past.values() if wants_past else ()))
            if (each.state in call.states or not call.states)
            and call.game in (None, each.game)
            and (call.player is None or concerns(each, call.player))
            and is_visible(each, call.viewer)
        ]
        older = [each for each in fitting if call.before is None or each.created_at < call.before]
        listed = sorted(older, key=lambda each: -each.created_at)[: call.limit]
        following = listed[-1].created_at if len(older) > len(listed) else None
        return calls.TournamentList(tournaments=listed, total=len(fitting), next=following)
