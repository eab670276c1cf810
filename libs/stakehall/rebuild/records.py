"""A hall's records, gathered in a scratch SQLite file so that memory stays flat."""

import asyncio
import hashlib
import sqlite3
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import count
from typing import Any, TypeVar

from stakehall.messages.base import Head, NewerFormat, Unreadable
from stakehall.messages.names import MIN_PARTITIONS, is_room, partition_of, shard_of
from stakehall.messages.records.commits import Answered, Commit, Opened
from stakehall.messages.records.lobby import StandingTerms, TableChange
from stakehall.messages.records.pages import TOURNAMENTS, lobby_journal, table_journal
from stakehall.messages.records.stakes import MatchProposed, Request, WalletRequest, match_subject
from stakehall.messages.records.tickets import Ticket

T = TypeVar("T")

_STEPS_AT_A_TIME = 64

# `place` is the order of arrival. `is_doubted` means that a later record of it may have been lost.
_SCHEMA = """
PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
CREATE TABLE found_batches (n INTEGER PRIMARY KEY, data);
CREATE TABLE found_requests (seq, hash, subject, data);
CREATE INDEX found_by_hash ON found_requests (hash, substr(subject, 1, 200));
CREATE INDEX found_by_seq ON found_requests (seq);
CREATE TABLE logs (match PRIMARY KEY, share, place, n, hash, requests, is_over, is_broken, is_doubted, page);
CREATE INDEX logs_in_order ON logs (share, place);
CREATE TABLE commits (match, n, batch, data, PRIMARY KEY (match, n));
CREATE TABLE made (subject, n, commit_n, commit_hash, data, batch, answer_n, answer, UNIQUE (subject, n));
CREATE TABLE notes (share, key, place, data);
CREATE INDEX notes_in_order ON notes (share, key, place);
CREATE TABLE tables (id PRIMARY KEY, match, data, is_doubted);
CREATE INDEX tables_by_match ON tables (match);
CREATE TABLE tickets (id PRIMARY KEY, expires_at, data, is_doubted);
CREATE TABLE changes (tournament, data);
CREATE INDEX changes_by_tournament ON changes (tournament);
CREATE TABLE doubted_tournaments (id PRIMARY KEY);
CREATE TABLE tagged (tournament, match, PRIMARY KEY (tournament, match));
CREATE TABLE ledger (batch, at, key, data, ended);
CREATE TABLE booked (subject, n, commit_hash, batch, entry, PRIMARY KEY (subject, n));
CREATE TABLE logless (subject PRIMARY KEY);
"""


class HallRecords:
    """`found_*` is the old ledger, `made` what the logs asked of it, and `ledger` and `booked` the new."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self.at = 0
        """The hall's last sign of life."""
        self.partitions = MIN_PARTITIONS
        self.lobby_shards = 1
        self.placed: dict[str, StandingTerms] = {}
        self.losses: list[str] = []
        """The damage found, in words."""
        self.is_ledger_doubted = False
        self.doubted_partitions: set[int] = set()
        self.doubted_shards: set[int] = set()
        self._places = count(1)
        db.create_function("shard_of", 1, shard_of)

    @property
    def senders(self) -> list[str]:
        """The journals that send requests to the wallet."""
        lobby = map(lobby_journal, range(self.lobby_shards))
        return [*map(table_journal, range(self.partitions)), *lobby, TOURNAMENTS]

    def one(self, query: str, *values: object) -> Any:
        """The first row, or None."""
        return self.db.execute(query, values).fetchone()

    def rows(self, query: str, *values: object) -> sqlite3.Cursor:
        return self.db.execute(query, values)

    def add_batch(self, n: int, data: bytes) -> None:
        """Of two with one number, the first counts."""
        self.rows("INSERT OR IGNORE INTO found_batches VALUES (?, ?)", n, data)

    def add_request(self, subject: str, data: bytes, seq: int | None = None) -> None:
        """`seq` is for a request that the wallet may not have booked yet."""
        digest = hashlib.sha256(data).hexdigest()
        self.rows("INSERT INTO found_requests VALUES (?, ?, ?, ?)", seq, digest, subject, data)

    def add_commit(self, match: str, data: bytes) -> None:
        """A log is kept up to its first break. A commit that lost its place is left out."""
        row = self.one("SELECT n, hash, requests, is_over OR is_broken FROM logs WHERE match = ?", match)
        n, digest, requests, is_closed = row or (0, "", 0 if is_room(match) else 1, False)
        if is_closed:
            return
        head, commit = Head(n, digest), None
        try:
            if not head.is_followed_by(commit := Commit.decode(data)):
                return
        except NewerFormat:
            raise
        except Unreadable:
            commit = None
        if commit:
            head, self.at = head.after(data), max(self.at, commit.at)
            self.rows("INSERT INTO commits VALUES (?, ?, ?, ?)", match, commit.n, _batch_named(commit), data)
            requests = self._note_requests(match, commit, head.hash, requests)
        self.rows(
            "REPLACE INTO logs VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0, 0)",
            *(match, partition_of(match), next(self._places), head.n, head.hash, requests),
            *(bool(commit and commit.result), not commit),
        )

    def cut_log(self, match: str, commits: int) -> None:
        """Keeps only so many of its commits."""
        self.rows("DELETE FROM commits WHERE match = ? AND n > ?", match, commits)
        subject = match_subject(match)
        self.rows("DELETE FROM made WHERE subject = ? AND commit_n > ?", subject, commits)
        unanswer = (
            "UPDATE made SET batch = NULL, answer_n = NULL, answer = NULL WHERE subject = ? AND answer_n > ?"
        )
        self.rows(unanswer, subject, commits)
        if not commits:
            self.rows("DELETE FROM logs WHERE match = ?", match)
            return
        (data,) = self.one("SELECT data FROM commits WHERE match = ? AND n = ?", match, commits)
        self.rows(
            "UPDATE logs SET n = ?, hash = ?, is_over = 0, is_broken = 0, is_doubted = 0,"
            " requests = (SELECT count(*) FROM made WHERE subject = ?) WHERE match = ?",
            *(commits, Head().after(data).hash, subject, match),
        )

    def last_commits(self, match: str) -> list[bytes]:
        """From a match's opening, or from a room's last checkpoint."""
        (last,) = self.one("SELECT data FROM commits WHERE match = ? ORDER BY n DESC", match)
        query = "SELECT data FROM commits WHERE match = ? AND n >= ? ORDER BY n"
        return [data for (data,) in self.rows(query, match, Commit.decode(last).checkpoint or 1)]

    def add_note(self, partition: int, key: str, data: bytes) -> None:
        """An outage, a kick's message, or a line of a player's list of hands."""
        self.rows("INSERT INTO notes VALUES (?, ?, ?, ?)", partition, key, next(self._places), data)

    def add_table(self, change: TableChange, data: bytes) -> None:
        """Only a table's last record is kept, since it holds the whole table."""
        self.at = max(self.at, change.at)
        self.rows("REPLACE INTO tables VALUES (?, ?, ?, 0)", change.table.id, change.table.match, data)

    def add_tickets(self, tickets: Iterable[Ticket]) -> None:
        for ticket in tickets:
            self.rows(
                "REPLACE INTO tickets VALUES (?, ?, ?, 0)", ticket.id, ticket.expires_at, ticket.encode()
            )

    def add_change(self, tournament: str, data: bytes) -> None:
        """The next record of its log, which shows that none before it was lost."""
        self.rows("INSERT INTO changes VALUES (?, ?)", tournament, data)
        self.rows("DELETE FROM doubted_tournaments WHERE id = ?", tournament)

    def changes(self, tournament: str) -> list[bytes]:
        query = "SELECT data FROM changes WHERE tournament = ? ORDER BY rowid"
        return [data for (data,) in self.rows(query, tournament)]

    def add_proposal(self, subject: str, data: bytes) -> None:
        """A tournament's. It takes the place of what the match's opening says of it."""
        query = "INSERT INTO made (subject, n, commit_n, data) VALUES (?, 1, 0, ?)"
        self.rows(f"{query} ON CONFLICT (subject, n) DO UPDATE SET data = excluded.data", subject, data)

    def doubt_tournament(self, tournament: str) -> None:
        self.rows("REPLACE INTO doubted_tournaments VALUES (?)", tournament)

    def doubt_partition(self, partition: int) -> None:
        """Records are missing at this point. A log that goes on unbroken after it has lost none."""
        self.doubted_partitions.add(partition)
        self.rows("UPDATE logs SET is_doubted = 1 WHERE share = ? AND NOT is_over", partition)

    def doubt_lobby(self, shard: int = 0) -> None:
        self.doubted_shards.add(shard)
        self.rows("UPDATE tables SET is_doubted = 1 WHERE shard_of(id) = ?", shard)
        self.rows("UPDATE tickets SET is_doubted = 1 WHERE shard_of(id) = ?", shard)

    def _note_requests(self, match: str, commit: Commit, commit_hash: str, requests: int) -> int:
        subject, given = match_subject(match), commit.input

        def note(n: int, request: Request, made_by: str | None, batch: int | None) -> None:
            data = WalletRequest(n=n, at=commit.at, request=request, commit=made_by).encode()
            self.rows(
                "REPLACE INTO made VALUES (?, ?, ?, ?, ?, ?, NULL, NULL)",
                subject,
                n,
                commit.n,
                made_by,
                data,
                batch,
            )

        if isinstance(given, Opened):  # stands in for the lobby's proposal, should the ledger have lost that
            terms = given.model_dump(include={"game", "players", "stake", "fee_bps", "privacy", "tournament"})
            proposal = MatchProposed(**terms, table="", options={}, pledges=given.pledges_by_player)
            note(1, proposal, None, given.batch)
        elif isinstance(given, Answered):
            answered = "UPDATE made SET batch = ?, answer_n = ?, answer = ? WHERE subject = ? AND n = ?"
            self.rows(answered, given.batch, commit.n, given.encode(), subject, given.request)
        for request in commit.requests or ():
            note(requests := requests + 1, request, commit_hash, None)
        return requests


@contextmanager
def scratch_records() -> Iterator[HallRecords]:
    """SQLite keeps the file in the temporary folder, with no name, so not even a kill leaves it behind."""
    with closing(sqlite3.connect("")) as db:
        db.executescript(_SCHEMA)
        yield HallRecords(db)


async def unhurried(items: Iterable[T]) -> AsyncIterator[T]:
    """Lets other tasks in now and then, so that a long loop keeps its connection and hears a signal."""
    for step, item in enumerate(items, 1):
        yield item
        if not step % _STEPS_AT_A_TIME:
            await asyncio.sleep(0)


def _batch_named(commit: Commit) -> int:
    return commit.input.batch if isinstance(commit.input, Opened | Answered) else 0
