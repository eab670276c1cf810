"""`stakehall archive`."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from stakehall.config import ConfigError, Problem
from stakehall.config.values import read_age
from stakehall.local import DataFolder
from stakehall_cli import hosting
from stakehall_cli.archiving.place import archive_place
from stakehall_cli.archiving.schedule import forget_setback
from stakehall_cli.archiving.words import spell_totals
from stakehall_cli.options import AsJson, Config, Data, Modules, Nats
from stakehall_cli.output import say, say_json
from stakehall_cli.own_secrets import with_secrets
from stakehall_cli.source import Source, run_to_end

if TYPE_CHECKING:
    from stakehall.store.archive.archiver import ArchiveTotals


def archive(
    data: Data = None,
    nats: Nats = None,
    older_than: Annotated[
        str | None, Option(metavar="TIME", help="Such as 12h; the setting archive_after (30d) by default.")
    ] = None,
    modules: Modules = None,
    config: Config = None,
    as_json: AsJson = False,
) -> None:
    """Move old pages out of NATS, into the archive. The hall may be running."""
    from stakehall_cli.archiving.run import archive_store

    source = Source.of(data, nats, modules=modules, config=config)
    age, place = source.settings.archive_after, archive_place(source.settings, is_own_store=not source.urls)
    if older_than is not None:
        try:
            age = read_age(older_than)
        except ValueError as error:
            raise ConfigError(Problem("--older-than", "", str(error))) from None
    if not place.url:
        raise ConfigError(Problem("archive_url", "", "is needed with --nats: a folder, or s3://BUCKET/PATH"))
    if source.urls and not place.key:
        raise ConfigError(Problem("archive_key", "", "is needed with --nats: the one that the services have"))

    async def run() -> "ArchiveTotals":
        async with source.servers() as urls:
            settings = source.settings if place.key else with_secrets(source.settings)
            return await archive_store(hosting.connect(settings, "archiver", urls), settings, age)

    totals = run_to_end(run())
    if not source.urls:
        forget_setback(DataFolder(source.settings.data_folder))
    if as_json:
        say_json(vars(totals) | {"url": place.url})
    else:
        say(f"Archived {spell_totals(totals)}, in {place.url}." if totals.pages else "Nothing is old enough.")
