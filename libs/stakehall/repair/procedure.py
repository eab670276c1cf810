"""The steps of a repair. It can be killed at any of them and run again."""

import time
from collections.abc import Awaitable, Callable

from stakehall.core.configuration import Configuration
from stakehall.format1.gate import UNMIGRATED, Stage, read_stage, refuse_unless, set_stage
from stakehall.format1.migration import is_sound, migrate
from stakehall.messages.records.admin import Edits
from stakehall.messages.records.registry import ACCOUNTS, SETTINGS
from stakehall.rebuild.journals import write_journals
from stakehall.rebuild.ledger import NewLedger
from stakehall.rebuild.lock import StoreLock
from stakehall.rebuild.records import scratch_records
from stakehall.repair.image import RepairedImage
from stakehall.repair.registries import asking_for_grants, possible_guests, salvage_registries
from stakehall.repair.salvage import Salvage
from stakehall.repair.survey import Survey
from stakehall.store.archive.overflow import Overflow
from stakehall.store.layout import journal_streams
from stakehall.store.management import prepare_for_copying
from stakehall.transport.connection import Connection

Step = Callable[[], Awaitable[None]]

RESUMED = "a repair that had been cut short was finished; `stakehall audit` lists what it did"

_NUMBERS_IN_A_MILLISECOND = 1000
"""An epoch of request numbers begins at the time multiplied by this, which is above every earlier one."""


async def repair(
    connection: Connection,
    hall: Configuration,
    keep_copy: Step,
    try_out: Step,
    *,
    is_archive_lost: bool = False,
    overflow: Overflow | None = None,
) -> list[str]:
    """Returns what was lost and done, a line each; nothing for a sound store. No service may be running.

    `keep_copy` comes before the first change, and `try_out` loads the result as the services will.
    """
    await prepare_for_copying(connection)
    stage, now = await read_stage(connection), time.time_ns() // 1_000_000
    if stage in UNMIGRATED:
        return await _repair_format_1(connection, hall, now, keep_copy, try_out)
    if stage is not Stage.EMPTY or not await journal_streams(
        connection
    ):  # the gate itself may be what was lost
        refuse_unless(stage, Stage.READY, Stage.REPAIRING)
    async with StoreLock(connection).held() as lock:
        image, stage = RepairedImage(lock), await read_stage(connection)
        if stage is Stage.REPAIRING and await image.is_whole():
            report = [RESUMED]
        else:
            report = await _make_image(connection, hall, now, image, keep_copy, is_archive_lost)
        if report:
            await image.replace_store(overflow)
            await try_out()
            await image.delete()
        if report or stage is Stage.REPAIRING:
            await set_stage(connection, Stage.READY)
        return report


async def _make_image(
    connection: Connection,
    hall: Configuration,
    now: int,
    image: RepairedImage,
    keep_copy: Step,
    is_archive_lost: bool,
) -> list[str]:
    with scratch_records() as records:
        await (survey := Survey(connection, records, is_archive_lost=is_archive_lost)).run()
        registries = await salvage_registries(connection, records, survey.damaged)
        for key, edits in registries[SETTINGS].items():
            if isinstance(edits, Edits):
                hall.apply_edits(key.removeprefix(Edits.key("")), edits)
        ledger = await NewLedger.of_sound_batches(records)
        if not (report := await Salvage(ledger, hall, now, possible_guests(registries[ACCOUNTS])).run()):
            return []
        if records.is_ledger_doubted:
            registries[ACCOUNTS] = asking_for_grants(registries[ACCOUNTS])
        await keep_copy()
        await image.begin()
        await set_stage(connection, Stage.REPAIRING)
        await write_journals(ledger, image.add_page, epoch=now * _NUMBERS_IN_A_MILLISECOND)
        for name, entries in registries.items():
            await image.add_entries(name, entries)
        await image.finish()
        return report


async def _repair_format_1(
    connection: Connection, hall: Configuration, now: int, keep_copy: Step, try_out: Step
) -> list[str]:
    """What can be saved is migrated."""
    report: list[str] = []

    async def salvage(ledger: NewLedger) -> None:
        report.extend(await Salvage(ledger, hall, now).run())

    stage = await read_stage(connection)
    if stage is Stage.FORMAT_1 and await is_sound(connection):
        return []
    if stage is not Stage.CLEARING:
        await keep_copy()
    await migrate(connection, hall.catalog, try_out, salvage)
    return report or [RESUMED]
