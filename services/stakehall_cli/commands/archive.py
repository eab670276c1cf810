"""`stakehall archive`."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from stakehall.config import ConfigError, Problem
from stakehall.config.values import read_age
from stakehall.local import DataFolder
from stakehall.transport.access import ArchivePlace
from stakehall_cli import hosting
from stakehall_cli.archiving.place import place_to_write, with_key
from stakehall_cli.archiving.schedule import forget_setback
from stakehall_cli.archiving.words import spell_totals
from stakehall_cli.options import AsJson, Config, Data, Modules, Nats
from stakehall_cli.output import say, say_json
from stakehall_cli.source import Source, run_to_end

if TYPE_CHECKING:
    from stakehall.store.archive.archiver import ArchiveTotals


def archive(
    data: Data = None,
    nats: Nats = None,
    older_than: Annotated[
        str | None, Option(metavar="TIME", help="Such as 12h; the setting archive_after (30d) by default.")
    ] = None,
    unused: Annotated[
        bool,
        Option("--unused", help="Move nothing; list the archive's files that this hall will never read."),
    ] = False,
    modules: Modules = None,
    config: Config = None,
    as_json: AsJson = False,
) -> None:
    """Move old pages out of NATS, into the archive. The hall may be running."""
    from stakehall_cli.archiving.run import archive_store

    source = Source.of(data, nats, modules=modules, config=config)
    age, place = source.settings.archive_after, place_to_write(source.settings, is_own_store=not source.urls)
    if older_than is not None:
        try:
            age = read_age(older_than)
        except ValueError as error:
            raise ConfigError(Problem("--older-than", "", str(error))) from None
    if unused:
        _report_unused(source, place, as_json)
        return

    async def run() -> "ArchiveTotals":
        async with source.servers() as urls:
            connection = hosting.connect(source.settings, "archiver", urls)
            connection.archive = with_key(place, source.settings)
            return await archive_store(connection, source.settings, age)

    totals = run_to_end(run())
    if not source.urls:
        forget_setback(DataFolder(source.settings.data_folder))
    if as_json:
        say_json(vars(totals) | {"url": place.url})
    else:
        say(f"Archived {spell_totals(totals)}, in {place.url}." if totals.pages else "Nothing is old enough.")


def _report_unused(source: Source, place: ArchivePlace, as_json: bool) -> None:
    from stakehall_cli.archiving.run import unused_in_store

    async def run() -> list[str]:
        async with source.servers() as urls:
            return await unused_in_store(hosting.connect(source.settings, "archiver", urls))

    files = [f"{str(place.url).rstrip('/')}/{name}" for name in run_to_end(run())]
    if as_json:
        say_json({"unused": files})
    elif files:
        say("\n".join(files))
