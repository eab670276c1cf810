"""Every log in one partition, in a single pass. Only the matches in play at each point are in memory."""

from collections.abc import Callable
from contextlib import aclosing

from stakehall.audit.archive import Archive
from stakehall.audit.chains import ChainCheck, describe_stray
from stakehall.audit.cut import MATCHES
from stakehall.audit.disk_index import DiskIndex
from stakehall.audit.findings import Tally
from stakehall.audit.logs import LogCheck, log_check
from stakehall.engine import Catalog
from stakehall.messages.base import Unreadable
from stakehall.messages.names import is_room
from stakehall.messages.records.commits import Commit
from stakehall.messages.records.stakes import MATCH_SUBJECT, match_subject
from stakehall.store.streams import Stored


class PartitionCheck:
    def __init__(self, partition: int, catalog: Catalog, scratch: DiskIndex) -> None:
        self._partition = partition
        self._catalog = catalog
        self._scratch = scratch
        self._tally = Tally()
        self._in_play: dict[str, LogCheck] = {}

    async def run(self, archive: Archive, advance: Callable[[int], None]) -> Tally:
        async with aclosing(archive.read(f"{MATCHES}{self._partition}")) as batches:
            async for messages in batches:
                for stored in messages:
                    self._take(stored)
                advance(len(messages))
        for log in self._in_play.values():
            log.close()
        if not archive.is_partial:
            self._look_for_lost_logs()
        return self._tally

    def _take(self, stored: Stored) -> None:
        if stored.is_stray:
            self._tally.notes.add(describe_stray(f"{MATCHES}{self._partition}", stored.seq))
            return
        log = self._in_play.get(stored.subject)
        match = log.match if log else stored.subject.rpartition(".")[2]
        try:
            commit = Commit.decode(stored.data)
        except Unreadable as error:
            self._tally.problems.add(f"it cannot be read: {error}", match, log.chain.n + 1 if log else None)
            return
        if not log:
            if ended := self._scratch.chain_of_log(match):
                if self._follows(ended, commit, stored, match):
                    self._tally.problems.add("it comes after the end of the match", match, commit.n)
                return
            log = self._in_play[stored.subject] = log_check(match, self._catalog, self._scratch, self._tally)
        if self._follows(log.chain, commit, stored, match):
            self._tally.commits += 1
            log.take(commit, stored.data)
            if commit.result:
                self._in_play.pop(stored.subject).close()

    def _follows(self, chain: ChainCheck, commit: Commit, stored: Stored, match: str) -> bool:
        if not (flaw := chain.take(commit, stored.data)):
            return True
        (self._tally.notes if flaw.is_harmless else self._tally.problems).add(flaw.what, match, commit.n)
        return not flaw.is_skipped

    def _look_for_lost_logs(self) -> None:
        """A match's stakes are held a moment before its log begins. Any other request comes from a commit."""
        for match in self._scratch.without_log(MATCH_SUBJECT, self._partition):
            proposals = 0 if is_room(match) else 1
            if later := next(self._scratch.requests_after(match_subject(match), proposals), None):
                self._tally.problems.add("chips moved for it, but it has no log", match, batch=later.batch)
