"""One replica's file, and the thread that does all the work on it."""

import asyncio
import fcntl
import itertools
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any, TypeVar

from stakehall.messages.records.pages import Page, is_lobby_journal
from stakehall.settings.model import HistoryPart
from stakehall_history import index
from stakehall_history.database import Database, Stale, delete, is_damage
from stakehall_history.parts import rows_after
from stakehall_history.rating_order import rerated, unfinished
from stakehall_history.rows import Progress

T = TypeVar("T")


class Projection:
    def __init__(self, parts: Sequence[HistoryPart]) -> None:
        self.parts = parts
        self.progress = dict[str, Progress]()
        self.damage: Exception | None = None
        self._thread = ThreadPoolExecutor(1, "history")
        self._database: Database | None = None
        self._is_rerating = True
        """Whether a re-rating may be unfinished. Only the thread changes it."""

    @asynccontextmanager
    async def opened(self, path: Path) -> AsyncIterator[None]:
        """If the file proves stale or damaged, it is deleted on the way out."""
        try:
            await self._in_thread(self._open, path)
            yield
        except Stale as stale:
            self.damage = stale
            raise
        finally:
            self._thread.submit(self._close, path)
            await asyncio.to_thread(self._thread.shutdown)

    async def fold(self, journal: str, pages: list[Page]) -> None:
        await self._in_thread(self._fold, journal, pages)

    async def rerate(self) -> None:
        """Returns once the ratings are as if no reversed match had been played. It is safe to cancel."""
        while self._is_rerating:
            await self._in_thread(self._rerate)

    async def ask(self, query: Callable[[Database, Any], T], call: object) -> T:
        return await self._in_thread(query, self._database, call)

    async def _in_thread(self, work: Callable[..., T], *arguments: object) -> T:
        try:
            return await asyncio.wrap_future(self._thread.submit(work, *arguments))
        except sqlite3.Error as error:
            if is_damage(error):
                self.damage = error
            raise

    def _open(self, path: Path) -> None:
        self._database = Database(path)
        found = self._database.rows(Progress, "SELECT * FROM progress")
        self.progress |= {row.journal: row for row in found}

    def _close(self, path: Path) -> None:
        if self._database:
            self._database.close()
        if self.damage:
            delete(path)

    def _fold(self, journal: str, pages: list[Page]) -> None:
        """The rows are stored with how far they go, so each entry counts once."""
        assert self._database
        progress = Progress(journal, pages[-1].n, pages[-1].head.hash)
        if is_lobby_journal(journal):
            self._database.store([index.lobby_rows(pages), [progress]])
        else:
            entries = [index.entries_in(page) for page in pages]
            indexed = zip(pages, entries, strict=True) if "statements" in self.parts else ()
            places = [row for each in indexed for row in index.ledger_rows(*each)]
            tallied = rows_after(itertools.chain(*entries), self._database, self.parts)
            self._database.store([*tallied, places, [progress]])
            self._is_rerating = bool(unfinished(self._database))
        self.progress[journal] = progress

    def _rerate(self) -> None:
        assert self._database
        if reratings := unfinished(self._database):
            self._database.store(rerated(self._database, reratings[0]))
        self._is_rerating = bool(reratings)


@contextmanager
def own_file(folder: Path, parts: Sequence[HistoryPart]) -> Iterator[Path]:
    """history.sqlite, or for replicas that share a folder history-2.sqlite and so on.

    One part alone has a file of its own, such as history-scores.sqlite.
    """
    first = f"history-{parts[0]}" if len(parts) == 1 else "history"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for number in itertools.count(1):
        name = first if number == 1 else f"{first}-{number}"
        with (folder / f"{name}.lock").open("a") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                continue
            yield folder / f"{name}.sqlite"
            return
