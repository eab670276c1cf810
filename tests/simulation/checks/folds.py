"""Holds each live core's state to that of one which has only read the journal from its first page."""

from random import Random

from stakehall.messages.records.pages import LEDGER, LOBBY, TOURNAMENTS, share_of
from stakehall_matchmaking.core import MatchmakingCore
from stakehall_matchmaking.tournaments.core import TournamentsCore
from stakehall_table.partition import Partition
from stakehall_wallet.core import WalletCore
from tests.simulation.checks.broken import FOLD, require


class FoldCheck:
    def __init__(self, configuration):
        self._configuration = configuration
        self._readers = {}
        self._pages = {}

    def reader(self, journal):
        if journal not in self._readers:
            make = {LEDGER: WalletCore, LOBBY: MatchmakingCore, TOURNAMENTS: TournamentsCore}.get(
                journal.partition(".")[0], Partition
            )
            self._readers[journal] = make(self._configuration, Random(0), share_of(journal))
        return self._readers[journal]

    def lobby_shards(self):
        return [core.state for core in self._readers.values() if isinstance(core, MatchmakingCore)]

    def on_page(self, journal, page):
        self.reader(journal).replay(page)
        self._pages[journal] = page.n

    def compare(self, shell):
        """For a shell with nothing left to store. One that is behind the journal is passed over."""
        live, journal = shell.core, shell.core.journal
        if shell.journal.chain.head.n == self._pages.get(journal, 0):
            by_journal = {LEDGER: _ledger_parts, LOBBY: _lobby_parts, TOURNAMENTS: _tournament_parts}
            parts = by_journal.get(journal.partition(".")[0], _partition_parts)
            for name, ours, folded in parts(live, self.reader(journal)):
                if ours != folded:
                    require(False, FOLD, f"{name} of {journal} is {ours}, and folds to {folded}")


def _partition_parts(live, folded):
    """Which matches are asleep depends on when they were last asked about."""
    yield "matches", *(each.index.live | dict(each.index.sleepers()) for each in (live, folded))
    for name, value in live.index:
        if name not in ("live", "asleep", "outages"):
            yield name, value, getattr(folded.index, name)


def _ledger_parts(live, folded):
    ours, theirs = dict(live.state.saved()), dict(folded.state.saved())
    ours["senders"] = {name: sender for name, sender in ours["senders"].items() if sender.through}
    return [(name, ours[name], theirs[name]) for name in ours]


def _tournament_parts(live, folded):
    return [(name, value, getattr(folded.state, name)) for name, value in live.state]


def _lobby_parts(live, folded):
    """A table leaves memory on the wallet's word, which is not in the lobby's journal."""
    ours, theirs = live.state, folded.state
    for name in ("waiting", "placed", "presence", "unbooked"):
        yield name, getattr(ours, name), getattr(theirs, name)
    yield "tickets", ours.tickets.live, theirs.tickets.live
    for match, table in ours.by_match.items():
        yield match, table, theirs.by_match.get(match)
        yield table, ours.last_change(table), theirs.last_change(table)
