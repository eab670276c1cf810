"""`stakehall repair`."""

import asyncio
import time
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

from stakehall.core.configuration import Configuration
from stakehall.engine import Catalog
from stakehall.local import DataFolder, LocalError
from stakehall.messages.calls.replicas import PULSE_S, Pulse
from stakehall.transport.bus import Bus
from stakehall.transport.connection import Connection
from stakehall_cli.archiving.place import place_to_write, with_key
from stakehall_cli.files import written_whole
from stakehall_cli.options import Config, Data, IntoArchive, Modules, Nats
from stakehall_cli.output import say
from stakehall_cli.source import Source, run_to_end

_LINES_SHOWN = 50


def repair(
    data: Data = None,
    nats: Nats = None,
    copy: Annotated[
        Path | None,
        Option(metavar="FILE", help="Where to keep what it finds; in the data folder by default."),
    ] = None,
    archive_lost: Annotated[
        bool, Option("--archive-lost", help="Give up the archived pages if the archive is out of reach.")
    ] = False,
    into_archive: IntoArchive = False,
    modules: Modules = None,
    config: Config = None,
) -> None:
    """Salvage a damaged store. Stop the hall first. A sound store is left as it is."""
    from stakehall.repair import procedure
    from stakehall.repair.copy import copy_store
    from stakehall.store.archive.overflow import Overflow
    from stakehall_cli.upkeep import owned_store, save_projections

    source = Source.of(data, nats, modules=modules, config=config)
    hall, folder = (
        Configuration(source.settings, Catalog(source.settings.modules)),
        DataFolder(source.settings.data_folder),
    )
    place = place_to_write(source.settings, is_own_store=not source.urls) if into_archive else None
    path = copy or folder.path / time.strftime("before-repair-%Y%m%d-%H%M%S.gz", time.gmtime())

    async def keep_copy(connection: Connection) -> None:
        if not copy:
            folder.create()
        with written_whole(path, replace=False, flag="--copy") as file:
            await copy_store(connection, file)
        say(f"The store as it was found is kept in {path}. That file holds every secret of the hall.")

    async def run() -> list[str]:
        async with owned_store(source) as connection:
            if source.urls:
                await _refuse_if_running(connection)
            if place:
                connection.archive = with_key(place, source.settings)
            try_out = partial(save_projections, connection, hall)
            return await procedure.repair(
                connection,
                hall,
                partial(keep_copy, connection),
                try_out,
                is_archive_lost=archive_lost,
                overflow=Overflow() if place else None,
            )

    if not (report := run_to_end(run())):
        say("The store is sound, and nothing was changed.")
        return
    for line in report[:_LINES_SHOWN]:
        say(f"  {line}")
    if len(report) > _LINES_SHOWN:
        say(f"  and {len(report) - _LINES_SHOWN:,} more, which are in the ledger")
    say("The store is repaired. Start the hall, and take a backup.")


async def _refuse_if_running(connection: Connection) -> None:
    running: set[str] = set()
    with Bus(connection).hearing(Pulse, lambda pulse: running.add(pulse.service)):
        await asyncio.sleep(2 * PULSE_S)
    if running:
        raise LocalError(
            f"the hall is running ({', '.join(sorted(running))}); stop every service, and repair again"
        )
