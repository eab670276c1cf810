"""Pages: the messages of a journal. Each is a header line and then one line for each record.

A page's number is its sequence number in the stream. A message whose header says otherwise is no page: it is
a stray, or an append that lost a race, and every reader skips it.
"""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from stakehall.messages.base import FORMAT, Head, Unreadable, Versioned, refuse_if_newer

MAX_RECORD_BYTES = 400_000
FULL_PAGE_BYTES = 256_000
"""A writer closes a page that has reached this size. One more step then still fits a NATS message."""

LOBBY = "lobby"
LEDGER = "ledger"
TOURNAMENTS = "tournaments"

_HEADER = re.compile(
    rb'\{"v":(\d{1,9}),"journal":"([a-z0-9.]+)","page":(\d{1,18}),"at":(\d{1,18}),"prev":"(\w*)","batch":(\d{1,18})'
)


def table_journal(partition: int) -> str:
    return f"table.{partition}"


def is_table_journal(journal: str) -> bool:
    return journal.startswith("table.")


def lobby_journal(shard: int) -> str:
    return f"{LOBBY}.{shard}" if shard else LOBBY


def is_lobby_journal(journal: str) -> bool:
    return journal.partition(".")[0] == LOBBY


def share_of(journal: str) -> int:
    """Its partition, or its shard of the lobby. 0 for any other journal."""
    return int(journal.partition(".")[2] or 0)


class Damaged(Unreadable):
    """A store has lost or changed something that it had taken."""

    def __init__(self, store: str, what: str) -> None:
        super().__init__(store, what)
        self.store, self.what = store, what

    def __str__(self) -> str:
        return (
            f"the {self.store} store is damaged: {self.what}; "
            "restore a backup, or stop the hall and run `stakehall repair`"
        )


class PageRecord(NamedTuple):
    key: str
    """One word that says what the record is about."""
    back: int
    """The page with the previous record of this key; 0 if there is none, or if no reader needs it."""
    data: bytes
    """One line of JSON."""

    def encode(self) -> bytes:
        return b"%b %d %b" % (self.key.encode(), self.back, self.data)


@dataclass(frozen=True, slots=True)
class Page:
    n: int
    at: int
    prev: str
    batch: int
    """The last ledger batch that this page, or an earlier one, depends on."""
    data: bytes
    """As stored."""

    @staticmethod
    def build(journal: str, n: int, at: int, prev: str, batch: int, lines: Iterable[bytes]) -> "Page":
        """Each line is an encoded PageRecord."""
        header = (
            f'{{"v":{FORMAT},"journal":"{journal}","page":{n},"at":{at},"prev":"{prev}","batch":{batch}}}'
        )
        return Page(n, at, prev, batch, b"\n".join((header.encode(), *lines)))

    @staticmethod
    def parse(journal: str, seq: int, data: bytes) -> "Page | None":
        """None if the message at this sequence number is not a page of the journal. Raises NewerFormat."""
        header = _HEADER.match(data)
        if not header or header[2] != journal.encode() or int(header[3]) != seq:
            return None
        refuse_if_newer(int(header[1]))
        return Page(seq, int(header[4]), header[5].decode(), int(header[6]), data)

    @property
    def head(self) -> Head:
        return Head(self.n, hashlib.sha256(self.data).hexdigest())

    def records(self) -> list[PageRecord]:
        return [_record(line) for line in self.data.split(b"\n")[1:]]

    def records_of(self, key: str) -> list[PageRecord]:
        """Those with one key, found without parsing the others."""
        start = b"\n%b " % key.encode()
        return [_record(start[1:] + rest.partition(b"\n")[0]) for rest in self.data.split(start)[1:]]

    def records_starting(self, *starts: str) -> list[PageRecord]:
        """Those whose line starts with one of these."""
        wanted = tuple(start.encode() for start in starts)
        return [_record(line) for line in self.data.split(b"\n")[1:] if line.startswith(wanted)]


class Mark(Versioned):
    """How far a journal had been written. It is kept apart from the journal, to show if that gets shorter."""

    head: Head
    at: int
    """When its writer was last known to be serving."""


class PageChain:
    """Follows a journal's messages in order, and checks each page against the one before it."""

    def __init__(self, journal: str, last: Page | None = None) -> None:
        """`last` is the page to go on from."""
        self.journal = journal
        self.head = last.head if last else Head()
        self.at, self.batch = (last.at, last.batch) if last else (0, 0)
        self.seq = self.head.n
        """The last sequence number, which is above the head's after a stray."""

    def take(self, seq: int, data: bytes) -> Page | None:
        """None for a message that is no page. Raises Damaged."""
        self.seq = seq
        if not (page := Page.parse(self.journal, seq, data)):
            return None
        if page.prev != self.head.hash:
            raise Damaged(self.journal, f"pages before page {seq} are missing or changed")
        self.advance(page)
        return page

    def next_page(self, at: int, lines: Iterable[bytes], batch: int = 0) -> Page:
        """Builds the page that would follow. Call `advance` once it is stored."""
        return Page.build(self.journal, self.seq + 1, at, self.head.hash, max(batch, self.batch), lines)

    def advance(self, page: Page) -> None:
        self.head, self.seq, self.at, self.batch = page.head, page.n, page.at, page.batch

    def served_until(self, mark: Mark | None) -> int:
        """When the journal's last writer was last known to be serving; 0 if it never had one."""
        return mark.at if mark and mark.head == self.head else self.at


def check_mark(journal: str, mark: Mark, page: Page | None) -> None:
    """Raises Damaged unless the page at the mark's number is the one that was marked."""
    if mark.head.n and (not page or page.head != mark.head):
        raise Damaged(journal, f"it was written up to page {mark.head.n}, which is missing or changed")


def _record(line: bytes) -> PageRecord:
    try:
        key, back, data = line.split(b" ", 2)
        return PageRecord(key.decode(), int(back), data)
    except ValueError:
        raise Unreadable("a page holds a line that is no record") from None
