"""Every log in one partition, in a single pass. Only the matches in play at each point are in memory."""

import zlib
from collections.abc import Callable, Container
from contextlib import aclosing
from typing import NamedTuple

from stakehall.audit.chains import ChainCheck, describe_stray
from stakehall.audit.disk_index import DiskIndex
from stakehall.audit.evidence import MATCHES, Evidence, is_stray
from stakehall.audit.findings import Tally
from stakehall.audit.logs import LogCheck, log_check, needs_its_commit
from stakehall.engine import Catalog
from stakehall.messages.base import Unreadable
from stakehall.messages.names import is_room
from stakehall.messages.records.commits import Commit
from stakehall.messages.records.stakes import MATCH_SUBJECT, match_subject
from stakehall.store.streams import Stored


class PartitionShare(NamedTuple):
    """Some of a partition's matches, so that several processes can check one partition."""

    partition: int
    part: int = 0
    parts: int = 1

    def has(self, match: str) -> bool:
        return self.parts == 1 or zlib.crc32(match.encode(errors="replace")) % self.parts == self.part

    def of(self, commits: list[Stored]) -> list[Stored]:
        if self.parts == 1:
            return commits
        return [stored for stored in commits if self.has(stored.subject.rpartition(".")[2])]


class PartitionCheck:
    def __init__(self, share: PartitionShare, catalog: Catalog, scratch: DiskIndex) -> None:
        self._share = share
        self._stream = f"{MATCHES}{share.partition}"
        self._catalog = catalog
        self._scratch = scratch
        self._tally = Tally()
        self._in_play: dict[str, LogCheck] = {}

    async def run(self, evidence: Evidence, advance: Callable[[int], None]) -> Tally:
        """Only the first share reports what is wrong with the partition as a whole."""
        share, tally = self._share, self._tally
        around = Tally() if share.part else tally
        try:
            async with aclosing(evidence.read_checking(self._stream, self._scratch, around)) as batches:
                async for messages in batches:
                    ours = share.of(messages)
                    for stored in ours:
                        self._take(stored)
                    advance(len(ours))
        except Unreadable as error:
            around.problems.add(str(error))
            around.notes.add(f"the matches of partition {share.partition} were checked only up to the damage")
            return tally
        for log in self._in_play.values():
            log.close(is_left_out=log.match in evidence.left_out)
        if not evidence.is_partial:
            self._look_for_lost_logs(evidence.left_out)
        return self._tally

    def _take(self, stored: Stored) -> None:
        if is_stray(stored.data):
            self._tally.notes.add(describe_stray(self._stream, stored.seq))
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

    def _look_for_lost_logs(self, left_out: Container[str]) -> None:
        """A match's stakes are held a moment before its log begins. Any other request comes from a commit."""
        for match in filter(self._share.has, self._scratch.without_log(MATCH_SUBJECT, self._share.partition)):
            requests = self._scratch.requests_after(match_subject(match), 0 if is_room(match) else 1)
            is_left_out = match in left_out and not is_room(match)
            if later := next(
                (each for each in requests if needs_its_commit(each, is_left_out=is_left_out)), None
            ):
                self._tally.problems.add("chips moved for it, but it has no log", match, batch=later.batch)
            elif is_left_out:
                self._tally.matches += 1
                self._tally.live += 1
