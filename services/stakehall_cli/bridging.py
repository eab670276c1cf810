"""Starting the IRC bridge, beside the hall or alone."""

import asyncio
from pathlib import Path

from pydantic import SecretStr

from stakehall.config import ConfigError, Problem
from stakehall.engine import Catalog
from stakehall.local import DataFolder, LocalError
from stakehall.messages.errors import ungrouped
from stakehall.settings import Settings
from stakehall.texts import Library
from stakehall_cli import hosting


def irc_flag(url: str | None) -> dict[str, str] | None:
    return None if url is None else {"url": url}


def check_irc(settings: Settings, file: Path, catalog: Catalog, library: Library) -> None:
    if settings.irc.all_networks():
        from stakehall_irc.house import check_houses

        check_houses(settings.irc, catalog, library, str(file))


async def run_beside_hall(settings: Settings, catalog: Catalog, library: Library, gateway: str) -> None:
    if settings.irc.all_networks():
        from stakehall_irc.service import Bridge

        await Bridge(settings, catalog, library, gateway).run()


async def run_alone(settings: Settings, port: int | None, catalog: Catalog, library: Library) -> None:
    from stakehall.service.health import serve_probes
    from stakehall_irc.service import Bridge

    if not settings.irc.all_networks():
        raise ConfigError(Problem("--irc", "", "is needed, or else irc.networks in the settings"))
    if not settings.admin_token:
        folder = DataFolder(settings.data_folder)
        if not folder.admin_token_file.exists():
            raise ConfigError(Problem("STAKEHALL_ADMIN_TOKEN", "", "is needed, to get the players' tokens"))
        settings = settings.model_copy(update={"admin_token": SecretStr(folder.admin_token())})
    bridge = Bridge(settings, catalog, library, settings.irc.gateway or f"http://127.0.0.1:{settings.port}")
    probes = hosting.listen_for_probes(settings) if port is None else hosting.listen(settings.host, port)
    with ungrouped(LocalError):
        async with asyncio.TaskGroup() as tasks:
            if probes:
                tasks.create_task(serve_probes(probes, bridge.lacking, bridge.metrics))
            tasks.create_task(bridge.run())
