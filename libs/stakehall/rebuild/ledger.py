"""The new ledger. It begins with the old one's batches, byte for byte, for as long as those are sound."""

from stakehall.audit.disk_index import SETTLES_HAND
from stakehall.books import Books
from stakehall.messages.base import Head
from stakehall.messages.records.ledger import BATCH_KEY, Batch, Entry
from stakehall.messages.records.ledger_pages import request_records
from stakehall.messages.records.pools import POOL_SUBJECT
from stakehall.messages.records.stakes import MatchEnded, Repaired, WalletRequest, match_subject
from stakehall.rebuild.records import HallRecords, unhurried

FULL_BATCH_BYTES = 300_000

IS_UNBOOKED = """NOT EXISTS (
    SELECT 1 FROM booked b
    WHERE b.subject = made.subject AND b.n = made.n AND b.commit_hash IS made.commit_hash
)"""


class NewLedger:
    def __init__(self, records: HallRecords) -> None:
        self.records = records
        self.books = Books()
        self.head = Head()
        self.cursor = 0
        self._at = 0
        self._entries: list[Entry] = []
        self._size = 0

    @classmethod
    async def of_sound_batches(cls, records: HallRecords) -> "NewLedger":
        """Notes a loss if the old ledger, or any log, goes on beyond them."""
        ledger = cls(records)
        if not await ledger._copy_batches():  # the books have taken in a part of a batch that is wrong
            for table in ("ledger", "booked", "logless"):
                records.rows(f"DELETE FROM {table}")
            sound, ledger = ledger.head.n, cls(records)
            await ledger._copy_batches(sound)
        (last,) = records.one(
            "SELECT max(n) FROM (SELECT n FROM found_batches UNION ALL SELECT max(batch) FROM made)"
        )
        if (last or 0) > ledger.head.n and not records.is_ledger_doubted:
            records.is_ledger_doubted = True
            records.losses.append(f"ledger: batch {ledger.head.n + 1} is missing or changed")
        return ledger

    async def book_waiting_requests(self) -> None:
        """Those that were stored for the wallet, and that it had not come to."""
        waiting = self.records.rows(
            "SELECT subject, data FROM found_requests WHERE seq > ? ORDER BY seq", self.cursor
        )
        async for subject, data in unhurried(waiting):
            self.book(subject, data)

    async def book_owed_requests(self) -> None:
        """Those that commits made, and that never reached the wallet. It ends the last batch."""
        owed = self.records.rows(f"SELECT subject, data FROM made WHERE {IS_UNBOOKED} ORDER BY subject, n")
        async for subject, data in unhurried(owed):
            self.book(subject, data)
        if self._entries:
            self.close_batch()

    def book(self, subject: str, data: bytes) -> Entry:
        if self._size >= FULL_BATCH_BYTES:
            self.close_batch()
        entry = self._enter(subject, data)
        self._entries.append(entry)
        self._size += len(entry.encode())
        return entry

    def close_batch(self) -> None:
        entries, self._entries, self._size = tuple(self._entries), [], 0
        at = max([self._at, *(entry.at for entry in entries)])
        batch = Batch(n=self.head.n + 1, at=at, prev=self.head.hash, cursor=self.cursor, entries=entries)
        self._add_batch(batch, batch.encode())

    def last_booking(self, match: str, hand: int | None = None) -> tuple[Entry, int] | None:
        """The entry of a match's last request, or of a room's hand, and its batch."""
        of_hand, hands = ("", []) if hand is None else (f"AND {SETTLES_HAND}", [hand])
        query = f"SELECT entry, batch FROM booked WHERE subject = ? {of_hand} ORDER BY n DESC LIMIT 1"
        row = self.records.one(query, match_subject(match), *hands)
        return (Entry.decode(row[0]), row[1]) if row else None

    def found_request(self, entry: Entry) -> tuple[str, bytes] | None:
        """The subject and bytes of what an old entry booked."""
        query = "SELECT subject, data FROM found_requests WHERE hash = ? AND substr(subject, 1, 200) = ?"
        row: tuple[str, bytes] | None = self.records.one(query, entry.hash, entry.subject[:200])
        return row

    async def _copy_batches(self, most: int = -1) -> bool:
        """False if it stopped at entries that do not follow from their requests."""
        async for (data,) in unhurried(
            self.records.rows("SELECT data FROM found_batches ORDER BY n LIMIT ?", most)
        ):
            batch = Batch.decode(data)
            requests = [*filter(None, map(self.found_request, batch.entries))]
            if (batch.n, batch.prev, len(requests)) != (self.head.n + 1, self.head.hash, len(batch.entries)):
                break
            if tuple(self._enter(*request) for request in requests) != batch.entries:
                return False
            self._add_batch(batch, data)
        return True

    def _enter(self, subject: str, data: bytes) -> Entry:
        records, batch = self.records, self.head.n + 1
        self.cursor += 1
        entry = self.books.enter(self.cursor, subject, data)
        for line in request_records(subject, data):
            records.rows("INSERT INTO ledger VALUES (?, ?, ?, ?, NULL)", batch, self._at, line.key, line.data)
        if entry.request and entry.declined != "repeat":
            row = subject, entry.n, WalletRequest.decode(data).commit, batch, entry.encode()
            records.rows("INSERT OR IGNORE INTO booked VALUES (?, ?, ?, ?, ?)", *row)
        if tournament := entry.named_tournament:
            records.rows("INSERT OR IGNORE INTO tagged VALUES (?, ?)", tournament, entry.match or "")
        if isinstance(repair := entry.request, Repaired) and repair.tournament:
            records.rows("REPLACE INTO logless VALUES (?)", POOL_SUBJECT + repair.tournament)
        if isinstance(repair, Repaired) and repair.match:
            if repair.requests is None:
                records.rows("REPLACE INTO logless VALUES (?)", match_subject(repair.match))
            else:
                records.rows(
                    "DELETE FROM booked WHERE subject = ? AND n > ?",
                    match_subject(repair.match),
                    repair.requests,
                )
        return entry

    def _add_batch(self, batch: Batch, data: bytes) -> None:
        ended = [
            each.match or ""
            for each in batch.entries
            if isinstance(each.request, MatchEnded) and not each.declined
        ]
        self.records.rows(
            "INSERT INTO ledger VALUES (?, ?, ?, ?, ?)", batch.n, batch.at, BATCH_KEY, data, " ".join(ended)
        )
        self.head, self._at = self.head.after(data), batch.at
        self.records.at = max(self.records.at, batch.at)
