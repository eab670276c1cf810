"""History's part: its index of the past, made from the stored journals, and ratings that a test sets."""

from functools import cache

from stakehall.messages.calls import history as calls
from stakehall.messages.names import shard_of
from stakehall.messages.records.lobby import TABLE_KEY
from stakehall.messages.records.pages import LEDGER, lobby_journal
from stakehall.messages.records.stakes import MatchEnded, MatchProposed
from stakehall.messages.refusals import Refusal
from stakehall_history import index
from tests.simulation.store import MemoryJournal

CATCH_UP_MS = 10
"""The real service lets the wallet store what it has been sent."""


class IndexOfThePast:
    def __init__(self, hall):
        self.ratings = {}
        """By player and game."""
        self._hall = hall
        self._ledger = MemoryJournal(hall.stream(LEDGER))
        self._lobby = cache(lambda shard: MemoryJournal(hall.stream(lobby_journal(shard))))
        self._pages = {}

    def take(self, call, reply_to):
        self._hall.scheduler.after(CATCH_UP_MS, self._answer, call, reply_to)

    def _answer(self, call, reply_to):
        rows = index.lobby_rows(self._lobby(shard_of(getattr(call, "table", ""))).read_on())
        for page in self._ledger.read_on():
            rows += index.ledger_rows(page, index.entries_in(page))
        self._pages |= {row.name: row.page for row in rows}
        match call:
            case calls.FindEndedMatch() | calls.FindMatchLog():
                outcome = self._ended_match(call)
            case calls.FindTablePage():
                outcome = calls.TablePage(page=self._pages.get(TABLE_KEY + call.table, 0)).encode()
            case calls.AskRating():
                rating = self.ratings.get((call.player, call.game), calls.FIRST_RATING)
                outcome = calls.Rating(rating=rating).encode()
        self._hall.network.answer(call, reply_to, outcome)

    def _ended_match(self, call):
        match = call.match
        proposed, paid, log = (
            self._pages.get(match + part, 0) for part in (index.PROPOSED, index.PAID, index.LOG)
        )
        if not proposed:
            return Refusal("not_found", "there is no such match", cause="no_such_match")
        if not paid:
            return Refusal("match_in_play", "this match is not over; ask again when it is")
        if isinstance(call, calls.FindMatchLog):
            return calls.LogPage(page=log).encode()
        proposal, settlement = (
            self._entry(proposed, match, MatchProposed),
            self._entry(paid, match, MatchEnded),
        )
        return calls.EndedMatch(proposal=proposal.request, settlement=settlement).encode()

    def _entry(self, page, match, kind):
        entries = index.entries_in(self._ledger.page(page))
        return next(each for each in entries if each.match == match and isinstance(each.request, kind))
