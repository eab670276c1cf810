"""What an audit must remember of every match. It is kept on disk, so that memory stays flat."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from stakehall.audit.chains import REMEMBERED, ChainCheck, fitted
from stakehall.messages.records.ledger import Entry

_SCHEMA = """
CREATE TABLE IF NOT EXISTS requests (
    subject TEXT, n INTEGER, hash TEXT, batch INTEGER, commit_hash TEXT, entry BLOB, PRIMARY KEY (subject, n)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS senders (sender TEXT PRIMARY KEY, start INTEGER, last INTEGER) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS sent (
    sender TEXT, number INTEGER, hash TEXT, batch INTEGER, PRIMARY KEY (sender, number)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS lost_logs (subject TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS tournaments (id TEXT, match TEXT, PRIMARY KEY (id, match)) WITHOUT ROWID;
CREATE TEMP TABLE changes (tournament TEXT, data BLOB);
CREATE INDEX changes_by_tournament ON changes (tournament);
CREATE TEMP TABLE logs (match TEXT PRIMARY KEY, n INTEGER, hashes TEXT) WITHOUT ROWID;
"""
SETTLES_HAND = "json_extract(CAST(entry AS TEXT), '$.request.hand') = ?"
_REQUESTS = "SELECT batch, commit_hash, entry FROM requests WHERE subject = ?"


class BookedRequest(NamedTuple):
    """A request, as the ledger should have dealt with it."""

    batch: int
    commit: str | None
    """The hash of the commit that it says it comes from."""
    entry: Entry


class DiskIndex:
    """One process writes the requests, and then any number read them. Each has its own table of logs."""

    def __init__(self, path: Path) -> None:
        self._db = sqlite3.connect(path)
        self._db.executescript(f"PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; {_SCHEMA}")

    def close(self) -> None:
        self._db.commit()
        self._db.close()

    def book(self, n: int, booked: BookedRequest) -> None:
        entry = booked.entry
        row = (entry.subject, n, entry.hash, booked.batch, booked.commit, entry.encode())
        self._db.execute("INSERT OR IGNORE INTO requests VALUES (?, ?, ?, ?, ?, ?)", row)

    def request(self, subject: str, n: int) -> BookedRequest | None:
        return next(self._booked("AND n = ?", subject, n), None)

    def requests_after(self, subject: str, n: int) -> Iterator[BookedRequest]:
        return self._booked("AND n > ? ORDER BY n", subject, n)

    def last_request(self, subject: str) -> BookedRequest | None:
        return next(self._booked("ORDER BY n DESC LIMIT 1", subject), None)

    def hand_settlement(self, subject: str, hand: int) -> BookedRequest | None:
        return next(self._booked(f"AND {SETTLES_HAND} ORDER BY n DESC LIMIT 1", subject, fitted(hand)), None)

    def chain_of_requests(self, subject: str) -> ChainCheck:
        query = "SELECT n, hash FROM requests WHERE subject = ? ORDER BY n DESC LIMIT ?"
        rows = self._db.execute(query, (subject, REMEMBERED)).fetchall()
        return ChainCheck(rows[0][0], [digest for _, digest in reversed(rows)]) if rows else ChainCheck()

    def note_lost_log(self, subject: str, requests_kept: int | None) -> None:
        """With None, the match is known to have no log."""
        if requests_kept is None:
            self._db.execute("REPLACE INTO lost_logs VALUES (?)", (subject,))
        else:
            self._db.execute(
                "DELETE FROM requests WHERE subject = ? AND n > ?", (subject, fitted(requests_kept))
            )

    def is_log_lost(self, subject: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM lost_logs WHERE subject = ?", (subject,)).fetchone())

    def note_tournament(self, tournament: str, match: str) -> None:
        """The ledger names it: for one of its matches, or with no match for its pool."""
        self._db.execute("INSERT OR IGNORE INTO tournaments VALUES (?, ?)", (tournament, match))

    def put_change(self, tournament: str, data: bytes) -> None:
        self._db.execute("INSERT INTO changes VALUES (?, ?)", (tournament, data))

    def tournaments(self) -> list[str]:
        """Those that the ledger names, or that have a log."""
        query = "SELECT id FROM tournaments UNION SELECT tournament FROM changes"
        return [tournament for (tournament,) in self._db.execute(query)]

    def matches_of(self, tournament: str) -> list[str]:
        query = "SELECT match FROM tournaments WHERE id = ? AND match != ''"
        return [match for (match,) in self._db.execute(query, (tournament,))]

    def changes(self, tournament: str) -> list[bytes]:
        query = "SELECT data FROM changes WHERE tournament = ? ORDER BY rowid"
        return [data for (data,) in self._db.execute(query, (tournament,))]

    def put_sent(self, sender: str, number: int, digest: str, batch: int) -> None:
        row = (sender, fitted(number), digest, fitted(batch))
        self._db.execute("INSERT OR IGNORE INTO sent VALUES (?, ?, ?, ?)", row)

    def sent(self, sender: str, number: int) -> tuple[str, int] | None:
        """The hash of the request that the ledger booked under a sender's number, and the batch."""
        query = "SELECT hash, batch FROM sent WHERE sender = ? AND number = ?"
        row: tuple[str, int] | None = self._db.execute(query, (sender, number)).fetchone()
        return row

    def put_sender(self, sender: str, start: int, last: int) -> None:
        self._db.execute("REPLACE INTO senders VALUES (?, ?, ?)", (sender, fitted(start), fitted(last)))

    def sender(self, sender: str) -> tuple[int, int]:
        """The number that a sender last started afresh from, and the last of its numbers that is booked."""
        row = self._db.execute("SELECT start, last FROM senders WHERE sender = ?", (sender,)).fetchone()
        return (row[0], row[1]) if row else (0, 0)

    def senders(self) -> list[str]:
        return [sender for (sender,) in self._db.execute("SELECT sender FROM senders")]

    def put_away(self, match: str, chain: ChainCheck) -> None:
        self._db.execute("REPLACE INTO logs VALUES (?, ?, ?)", (match, chain.n, " ".join(chain.hashes)))

    def chain_of_log(self, match: str) -> ChainCheck | None:
        row = self._db.execute("SELECT n, hashes FROM logs WHERE match = ?", (match,)).fetchone()
        return ChainCheck(row[0], row[1].split(" ")) if row else None

    def without_log(self, prefix: str, partition: int) -> Iterator[str]:
        """The matches of a partition that have requests, and were never put away."""
        query = """
            SELECT DISTINCT substr(subject, :start) AS id FROM requests
            WHERE subject >= :first || '-' AND subject < :first || '.' AND id NOT IN (SELECT match FROM logs)
            AND subject NOT IN lost_logs
        """
        rows = self._db.execute(query, {"start": len(prefix) + 1, "first": f"{prefix}{partition}"})
        return (match for (match,) in rows)

    def _booked(self, condition: str, *values: object) -> Iterator[BookedRequest]:
        for batch, commit, entry in self._db.execute(f"{_REQUESTS} {condition}", values):
            yield BookedRequest(batch, commit, Entry.decode(entry))
