"""`stakehall migrate`."""

from typing import TYPE_CHECKING

from stakehall.core.configuration import Configuration
from stakehall.engine import Catalog
from stakehall_cli.options import Config, Data, Modules, Nats
from stakehall_cli.output import say
from stakehall_cli.source import Source, run_to_end

if TYPE_CHECKING:
    from stakehall.format1.conversion import Converted


def migrate(data: Data = None, nats: Nats = None, modules: Modules = None, config: Config = None) -> None:
    """Bring a store to the present format. `up` does it by itself. If it is cut short, run it again."""
    from stakehall_cli.upkeep import migrate_store, owned_store

    source = Source.of(data, nats, modules=modules, config=config)

    async def run() -> "Converted | None":
        async with owned_store(source) as connection:
            return await migrate_store(
                connection, Configuration(source.settings, Catalog(source.settings.modules))
            )

    converted = run_to_end(run())
    say(f"Migrated {converted}." if converted else "The store is in the present format.")
