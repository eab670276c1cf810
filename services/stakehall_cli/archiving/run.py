"""One run of the archiver, over every journal."""

import asyncio
from collections.abc import Callable
from functools import partial

from stakehall.audit.journals.source import ANSWER_WAIT_S, CONNECT_WAIT_S
from stakehall.core.base import Core
from stakehall.core.configuration import Configuration
from stakehall.engine import Catalog
from stakehall.format1.gate import Stage, read_stage, refuse_unless
from stakehall.messages.records.pages import Page
from stakehall.messages.refusals import Unavailable
from stakehall.service.context import now_ms
from stakehall.service.loading import load_core
from stakehall.settings import Settings
from stakehall.store.archive.archiver import ArchiveTotals, JournalArchiver
from stakehall.store.archive.listing import SEGMENTS, segments_stream
from stakehall.store.archive.state import unused_segments
from stakehall.store.journal import Journal
from stakehall.store.projections import SavedProjection
from stakehall.store.streams import READ_PATIENCE_S, patiently
from stakehall.transport.connection import Connection
from stakehall_cli.upkeep import core_makers

_WRONG_CLOCK_MS = 86_400_000
"""A page that is dated this far ahead was written by a wrong clock, and holds back none after it."""


async def archive_store(connection: Connection, settings: Settings, older_than_ms: int) -> ArchiveTotals:
    """The hall may be running. Raises Damaged, and Unavailable if NATS or the archive is out of reach."""
    hall = Configuration(settings, Catalog(settings.modules))
    connection.store_timeout_s = ANSWER_WAIT_S
    async with connection.running():
        await connection.ready(CONNECT_WAIT_S)
        return await _archive_journals(connection, hall, older_than_ms)


async def unused_in_store(connection: Connection) -> list[str]:
    """Refuses a store that is half way through a restore or a repair, which may yet need them."""
    async with connection.running():
        await connection.ready(CONNECT_WAIT_S)
        refuse_unless(await read_stage(connection), Stage.READY)
        return await unused_segments(connection)


async def _archive_journals(connection: Connection, hall: Configuration, older_than_ms: int) -> ArchiveTotals:
    now, totals = now_ms(), ArchiveTotals()

    def is_old(page: Page) -> bool:
        return not now - older_than_ms < page.at < now + _WRONG_CLOCK_MS

    async def confirm() -> None:
        stage = await patiently(partial(read_stage, connection), READ_PATIENCE_S)
        refuse_unless(stage, Stage.EMPTY, Stage.READY)

    await confirm()
    archivers = []
    for make_core in await patiently(partial(core_makers, connection, hall), READ_PATIENCE_S):
        journal = Journal(connection, make_core().journal or "")
        if await patiently(journal.stream.info, READ_PATIENCE_S):
            archivers.append((archiver := JournalArchiver(journal, totals, confirm), make_core))
            await archiver.check_archive()
    for archiver, make_core in archivers:
        if await archiver.has_work(is_old):
            await _ensure_list(connection)
            await archiver.move(is_old, await _prepare_start(archiver.journal, make_core))
    return totals


async def _prepare_start(journal: Journal, make_core: Callable[[], Core]) -> int:
    """Saves the core's state, so that a start needs no archive. Returns the first page that a start reads."""
    saved = SavedProjection(journal.stream.connection, journal.name)
    mark = await journal.checked_mark()
    core = await load_core(make_core(), make_core, journal, saved)
    if core.unsaved:
        await saved.save(journal.chain.head, core.save())
    if not (state := await saved.load()):
        raise Unavailable(f"the state of {journal.name} could not be saved; try again")
    return min(state[0].n, mark.head.n if mark and mark.head.n else state[0].n)


async def _ensure_list(connection: Connection) -> None:
    try:
        async with asyncio.timeout(READ_PATIENCE_S):
            await segments_stream(connection).ensure()
    except TimeoutError:
        raise Unavailable(
            f"there is no stream {SEGMENTS}, which the table service makes once it has `archive_url`"
        ) from None
