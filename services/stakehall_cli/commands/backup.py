"""`stakehall backup` and `stakehall restore`."""

import asyncio
import sys
from contextlib import AsyncExitStack, redirect_stdout
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO

from typer import Argument, Option

from stakehall.core.configuration import Configuration
from stakehall.engine import Catalog
from stakehall.local import DataFolder, LocalError, find_nats_server, own_server
from stakehall.local.errors import explained
from stakehall.local.hall_secrets import secrets_in
from stakehall.messages.base import Unreadable
from stakehall.settings import Settings
from stakehall.transport.connection import Connection
from stakehall_cli import hosting
from stakehall_cli.archiving.place import place_to_write, with_key
from stakehall_cli.archiving.words import spell_totals
from stakehall_cli.files import is_standard_output, written_whole
from stakehall_cli.options import AsJson, Config, Data, IntoArchive, Nats
from stakehall_cli.output import complain, say, say_json
from stakehall_cli.source import Source, run_to_end

if TYPE_CHECKING:
    from stakehall.backup.file import Contents


def backup(
    out: Annotated[
        Path, Option(metavar="FILE", help="Where to write it. It holds every secret of the hall.")
    ],
    data: Data = None,
    nats: Nats = None,
    force: Annotated[bool, Option("--force", help="Replace the file if it exists.")] = False,
    config: Config = None,
    as_json: AsJson = False,
) -> None:
    """Copy everything that a hall stores to one file, as of one moment. The hall may be running."""
    from stakehall.audit.journals.source import NatsJournals
    from stakehall.backup.take import take_backup

    source = Source.of(data, nats, config=config)
    secrets = None if source.urls else secrets_in(DataFolder(source.settings.data_folder))

    async def run() -> "Contents":
        with written_whole(out, replace=force) as file:
            async with source.servers() as urls:
                connect = partial(hosting.connect, source.settings, "auditor", urls)
                async with NatsJournals(connect).opened() as store:
                    return await take_backup(store, file, secrets)

    contents = run_to_end(run())
    with redirect_stdout(sys.stderr if is_standard_output(out) else sys.stdout):
        _report(contents, f"Saved to {out}", as_json)


def restore(
    file: Annotated[Path, Argument(metavar="FILE", help="What `stakehall backup` wrote.")],
    data: Data = None,
    nats: Nats = None,
    into_archive: IntoArchive = False,
    config: Config = None,
    as_json: AsJson = False,
) -> None:
    """Put a backup into a new data folder or an empty NATS, all of it or none."""
    from stakehall.audit.journals.source import CONNECT_WAIT_S
    from stakehall.backup.file import BackupReader
    from stakehall.backup.restore import check_backup, restore_backup

    target = Source.of(data, nats, config=config)
    place = place_to_write(target.settings, is_own_store=not target.urls) if into_archive else None

    async def run() -> "Contents":
        async with AsyncExitStack() as stack:
            with explained(f"cannot read {file}", "name a file that `stakehall backup` wrote"):
                opened = stack.enter_context(file.open("rb"))
                await check_backup(opened)
            folder = None
            if not (urls := target.urls):
                program = await asyncio.to_thread(find_nats_server, target.settings.nats_server)
                folder = DataFolder(target.settings.data_folder)
                urls = ((await stack.enter_async_context(own_server(folder, program))).url,)
            connection = hosting.connect(target.settings, "hall", urls)
            await stack.enter_async_context(connection.running())
            await connection.ready(CONNECT_WAIT_S)
            if (header := BackupReader(opened).header).v == 1:
                return await _restore_old(connection, opened, target.settings)
            if header.secrets and not folder:
                complain(
                    f"The backup's {' and '.join(header.secrets)} cannot be stored in NATS. "
                    "Copy that from the old data folder into the settings. A restore with --data has it too."
                )
            if not place:
                return await restore_backup(connection, opened, folder)
            restored_key = (header.secrets or {}).get("archive_key") if folder else None
            connection.archive = with_key(place, target.settings, restored_key)
            return await _restore_into_archive(connection, opened, folder, target.settings)

    try:
        _report(run_to_end(run()), f"Restored from {file}", as_json)
    except Unreadable as error:
        raise LocalError(f"{file}: {error}") from None


async def _restore_into_archive(
    connection: Connection, file: BinaryIO, folder: DataFolder | None, settings: Settings
) -> "Contents":
    from stakehall.backup.restore import restore_backup
    from stakehall.store.archive.overflow import Overflow
    from stakehall_cli.upkeep import save_projections

    hall = Configuration(settings, Catalog(settings.modules))
    contents = await restore_backup(connection, file, folder, overflow := Overflow())
    await save_projections(connection, hall)
    if overflow.totals.pages:
        complain(f"Archived {spell_totals(overflow.totals)}, in {connection.archive.url}.")
    return contents


async def _restore_old(connection: Connection, file: BinaryIO, settings: Settings) -> "Contents":
    from stakehall.backup.old import restore_old_backup
    from stakehall_cli.upkeep import save_projections

    hall = Configuration(settings, Catalog(settings.modules))
    try_out = partial(save_projections, connection, hall)
    contents, repairs = await restore_old_backup(connection, file, hall, try_out)
    if repairs:
        complain(
            "The backup is of a damaged store, and has been repaired; `stakehall audit` lists what was lost."
        )
    return contents


def _report(contents: "Contents", done: str, as_json: bool) -> None:
    from stakehall.exports.times import stamp

    if as_json:
        say_json(contents)
        return
    counts = contents.messages
    say(f"{done}: {sum(counts.values()):,} messages in {len(counts)} streams and buckets,")
    say(f"as of {stamp(contents.at)} and ledger batch {contents.batch:,}.")
