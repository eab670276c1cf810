"""The SQLite file.

Rows go in and out as one JSON text for each statement. Python's sqlite3 gives up the interpreter's lock for
every row, and beside a busy event loop it waits milliseconds to get it back each time.
"""

import sqlite3
from collections.abc import Collection, Iterable, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import orjson

from stakehall_history.rows import SCHEMA, VERSION, Row

R = TypeVar("R", bound=Row)

# Each match touches pages all over the file, so rare checkpoints save much work.
_PRAGMAS = "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 8000;"
_BESIDE = ("-wal", "-shm", "")


class Database:
    """For one thread. Writes are not synced: what a power cut loses is folded in again from the ledger."""

    def __init__(self, path: Path) -> None:
        if not path.exists():
            delete(path)  # a journal left by a deleted file must not be taken for the new one's
            path.touch(mode=0o600)
        self._connection = sqlite3.connect(path)
        try:
            self._connection.executescript(_PRAGMAS)
            self.version: int = self._connection.execute("PRAGMA user_version").fetchone()[0]
            if not self.version:
                self._connection.executescript(f"BEGIN; {SCHEMA} PRAGMA user_version = {VERSION}; COMMIT;")
                self.version = VERSION
        except sqlite3.Error:
            self.close()
            raise

    def close(self) -> None:
        self._connection.close()

    def select(self, columns: Iterable[str], query: str, *values: object) -> list[dict[str, Any]]:
        """These columns of a query's rows, in no particular order."""
        pairs = ", ".join(f"'{column}', \"{column}\"" for column in columns)
        gather = f"SELECT json_group_array(json_object({pairs})) FROM ({query})"
        rows: list[dict[str, Any]] = orjson.loads(self._connection.execute(gather, values).fetchone()[0])
        return rows

    def fetch(self, kind: type[R], keys: Collection[Sequence[object]]) -> list[R]:
        if not keys:
            return []
        wanted = " AND ".join(
            f"t.{name} = json_extract(j.value, '$[{i}]')" for i, name in enumerate(kind.key)
        )
        query = f"SELECT t.* FROM json_each(?) j CROSS JOIN {kind.table} t ON {wanted}"
        return [kind(**row) for row in self.select(_columns(kind), query, orjson.dumps([*keys]).decode())]

    def store(self, tables: Iterable[Sequence[Row]]) -> None:
        """All the rows, or none."""
        with self._connection:
            for rows in filter(None, tables):
                columns = _columns(type(rows[0]))
                values = ", ".join(f"json_extract(value, '$.{column}')" for column in columns)
                self._connection.execute(
                    f"REPLACE INTO {rows[0].table} ({', '.join(columns)}) SELECT {values} FROM json_each(?)",
                    [orjson.dumps(rows).decode()],
                )


def delete(path: Path) -> None:
    for suffix in _BESIDE:
        path.with_name(path.name + suffix).unlink(missing_ok=True)


def is_damage(error: Exception) -> bool:
    """As against a fault of the disk, which starting the file afresh would not mend."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


def _columns(kind: type[Row]) -> list[str]:
    return [field.name for field in fields(kind)]
