"""The SQLite file.

A statement takes or gives many rows in one step. Python's sqlite3 gives up the interpreter's lock for every
step, and beside a busy event loop it waits milliseconds to get it back each time.
"""

import sqlite3
import time
from collections.abc import Collection, Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import fields
from functools import cache
from itertools import chain
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeVar

import orjson

from stakehall_history.checksums import PAGE_BYTES, PageChecksums
from stakehall_history.rows import SCHEMA, VERSION, Row

R = TypeVar("R", bound=Row)

LOG_BYTES = 32 * 2**20
"""A checkpoint is made when the write-ahead log is this long. Each match touches pages all over the file, so
rare checkpoints save much work."""
BUSY_ROWS_A_SECOND = 5000
MOST_UNWRITTEN_ROWS = 400_000
"""While rows come that fast, up to this many stay in memory, so that those on one page are written once."""

_PRAGMAS = f"""
PRAGMA locking_mode = EXCLUSIVE; PRAGMA page_size = {PAGE_BYTES}; PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 0; PRAGMA cache_spill = OFF;
PRAGMA temp_store = MEMORY;
"""
_CHECKPOINT = "PRAGMA wal_checkpoint(TRUNCATE)"
_ROWS_AT_ONCE = 256
_BESIDE = ("-wal", "-shm", "", "-sums")


class Stale(Exception):
    """The file is not what this release would make of these journals."""


class Database:
    """For one thread. What a crash loses, which is all since the last checkpoint, is folded in again."""

    def __init__(self, path: Path) -> None:
        """Raises Stale if the file is damaged, or another release's."""
        self._checksums, is_new = PageChecksums(path), not path.exists()
        if is_new:
            delete(path)  # a log left by a deleted file must not be taken for the new one's
            path.touch(mode=0o600)
        else:
            self._check(path)
        self._connection = sqlite3.connect(path)
        self._unwritten, self._written_at = 0, time.monotonic()
        try:
            self._connection.executescript(_PRAGMAS)
            if is_new:
                self._connection.executescript(f"BEGIN; {SCHEMA} PRAGMA user_version = {VERSION}; COMMIT;")
                self._checkpoint()
            elif self._connection.execute("PRAGMA user_version").fetchone()[0] != VERSION:
                raise Stale("another release made it")
        except BaseException:
            self._connection.close()
            raise

    def close(self) -> None:
        """If the checksums cannot be saved, the next start rebuilds the file."""
        with closing(self._connection), suppress(OSError, sqlite3.Error):
            self._connection.commit()
            self._checkpoint()

    def select(self, columns: Iterable[str], query: str, *values: object) -> list[dict[str, Any]]:
        """These columns of a query's rows, in no particular order."""
        names = tuple(columns)
        return [dict(zip(names, row, strict=True)) for row in self._values(names, query, values)]

    def rows(self, kind: type[R], query: str, *values: object) -> list[R]:
        return [kind(*row) for row in self._values(_columns(kind), query, values)]

    def fetch(self, kind: type[R], keys: Collection[Sequence[object]]) -> list[R]:
        if not keys:
            return []
        wanted = " AND ".join(
            f"t.{name} = json_extract(j.value, '$[{i}]')" for i, name in enumerate(kind.key)
        )
        query = f"SELECT t.* FROM json_each(?) j CROSS JOIN {kind.table} t ON {wanted}"
        return self.rows(kind, query, orjson.dumps(sorted(map(tuple, keys))).decode())

    def store(self, tables: Iterable[Sequence[Row]]) -> None:
        """All the rows, or none. A failure loses earlier ones too, so it closes the file."""
        try:
            for rows in filter(None, tables):
                # In the order of their keys, rows that share a page of the file are written together.
                ordered = sorted(rows, key=attrgetter(*rows[0].key))
                for first in range(0, len(ordered), _ROWS_AT_ONCE):
                    self._replace(ordered[first : first + _ROWS_AT_ONCE])
                self._unwritten += len(rows)
            if self._is_time_to_write():
                self._write()
        except BaseException:
            self._connection.rollback()
            self.close()
            raise

    def _values(self, columns: Sequence[str], query: str, values: Sequence[object]) -> list[list[Any]]:
        quoted = ", ".join(f'"{column}"' for column in columns)
        gather = f"SELECT json_group_array(json_array({quoted})) FROM ({query})"
        rows: list[list[Any]] = orjson.loads(self._connection.execute(gather, values).fetchone()[0])
        return rows

    def _is_time_to_write(self) -> bool:
        waited_s = time.monotonic() - self._written_at
        is_quiet = waited_s >= 1 and self._unwritten < BUSY_ROWS_A_SECOND * waited_s
        return is_quiet or self._unwritten >= MOST_UNWRITTEN_ROWS

    def _write(self) -> None:
        self._connection.commit()
        if self._checksums.log.stat().st_size >= LOG_BYTES:
            self._checkpoint()
        self._unwritten, self._written_at = 0, time.monotonic()

    def _replace(self, rows: Sequence[Row]) -> None:
        """The values are padded to a power of two, so that SQLite has few statements to compile."""
        columns, size = _columns(type(rows[0])), 1 << (len(rows) - 1).bit_length()
        padding = [0] * len(columns) * (size - len(rows))
        values = chain.from_iterable(map(attrgetter(*columns), rows))
        self._connection.execute(_replacing(rows[0].table, columns, size), [*values, *padding, len(rows)])

    def _check(self, path: Path) -> None:
        checksums = self._checksums
        if checksums.fit_the_file():
            checksums.log.unlink(missing_ok=True)
            return
        if checksums.log.exists():  # a checkpoint may have been cut short
            with closing(sqlite3.connect(path)) as connection:
                connection.executescript(f"PRAGMA locking_mode = EXCLUSIVE; {_CHECKPOINT};")
            if checksums.fit_the_file():
                return
        raise Stale("it does not have the checksums that were saved for it")

    def _checkpoint(self) -> None:
        self._checksums.save_for_checkpoint()
        self._connection.execute(_CHECKPOINT).fetchall()


def delete(path: Path) -> None:
    for suffix in _BESIDE:
        path.with_name(path.name + suffix).unlink(missing_ok=True)


def is_damage(error: Exception) -> bool:
    """As against a fault of the disk, which starting the file afresh would not mend."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


def _columns(kind: type[Row]) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind))


@cache
def _replacing(table: str, columns: tuple[str, ...], rows: int) -> str:
    values = ",".join([f"({','.join('?' * len(columns))})"] * rows)
    return f"REPLACE INTO {table} ({', '.join(columns)}) SELECT * FROM (VALUES {values}) LIMIT ?"
