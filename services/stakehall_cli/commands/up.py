"""`stakehall up`: the whole hall in one process, beside a nats-server of its own."""

import asyncio
import math
import socket
from contextlib import AsyncExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Annotated

from pydantic import SecretStr
from typer import Option

from stakehall.bundle import bundled
from stakehall.config import ConfigError, Problem
from stakehall.core.configuration import Configuration
from stakehall.engine import Catalog
from stakehall.format1.gate import UNMIGRATED, Stage, read_stage, refuse_unless
from stakehall.local import DataFolder, LocalError, find_nats_server, own_server
from stakehall.messages.calls.replicas import Alive
from stakehall.messages.errors import ungrouped
from stakehall.service.context import Context
from stakehall.service.logs import configure_logs
from stakehall.service.roster import Roster
from stakehall.settings import Settings, load_settings, settings_file
from stakehall.store.streams import patiently
from stakehall.texts import Library
from stakehall.transport.connection import Connection
from stakehall_cli import bridging, hosting
from stakehall_cli.loading import load_games
from stakehall_cli.options import Config, Data, Host, Irc, Lang, Modules, Nats
from stakehall_cli.output import complain, say
from stakehall_cli.own_folder import keep_folder
from stakehall_cli.own_secrets import with_secrets
from stakehall_cli.own_store import keep_server


def up(
    data: Data = None,
    host: Host = None,
    port: Annotated[int | None, Option(help="8000 by default; 0 takes any free one.")] = None,
    nats: Nats = None,
    modules: Modules = None,
    lang: Lang = None,
    irc: Irc = None,
    config: Config = None,
) -> None:
    """Run the whole hall, until Ctrl-C."""
    flags = dict(data=data, host=host, port=port, nats=nats, modules=modules, lang=lang, config=config)
    settings, file = load_settings(flags | {"irc": bridging.irc_flag(irc)}), settings_file(flags)
    if settings.replicas > 1 and not settings.nats:
        cause = f"{settings.replicas} copies need a cluster; write 1, or name the cluster in nats"
        raise ConfigError(Problem(str(file), "replicas", cause))
    configure_logs(settings.log_level)
    games = load_games(settings)
    bridging.check_irc(settings, file, *games)
    hosting.run_until_stopped(_run(settings, file, *games))


async def _run(settings: Settings, file: Path, catalog: Catalog, library: Library) -> None:
    folder = DataFolder(settings.data_folder)
    async with AsyncExitStack() as stack:
        server = None
        if not settings.nats:
            program = await asyncio.to_thread(find_nats_server, settings.nats_server)
            server = await stack.enter_async_context(own_server(folder, program))
        listener = stack.enter_context(hosting.listen(settings.host, settings.port))
        probes = hosting.listen_for_probes(settings)
        banner = _banner(settings, listener, folder, file)
        settings = _furnish(settings, folder, file)
        hosting.import_services(hosting.SERVICES)
        link = hosting.connect(settings, "hall", [server.url] if server else ())
        await _bring_up_to_date(link.twin(), Configuration(settings, catalog), is_own=server is not None)
        context = await stack.enter_async_context(hosting.hall_context(settings, catalog, library, link))
        with ungrouped(LocalError):
            async with asyncio.TaskGroup() as tasks:
                opening = tasks.create_task(_announce_when_ready(context, banner))
                if server:
                    tasks.create_task(keep_server(server, context.connection.write_faults))
                tasks.create_task(hosting.run_services(context, hosting.SERVICES, listener, probes))
                tasks.create_task(_stop_at_damage(context))
                await opening  # or the bridge's first requests would be logged as failures
                tasks.create_task(keep_folder(settings, _url(listener), server))
                tasks.create_task(bridging.run_beside_hall(settings, catalog, library, _url(listener)))


async def _bring_up_to_date(connection: Connection, hall: Configuration, *, is_own: bool) -> None:
    """Migrates a store of format 1. Nobody else can finish a restore or repair in its own folder."""
    async with connection.running():
        await connection.ready()
        stage = await patiently(partial(read_stage, connection), math.inf)
        if stage in UNMIGRATED:
            from stakehall_cli.upkeep import migrate_store

            complain("Migrating the store to the present format. If this is cut short, start the hall again.")
            if converted := await migrate_store(connection, hall):
                complain(f"Migrated {converted}.")
        elif is_own:
            refuse_unless(stage, Stage.EMPTY, Stage.READY)


def _furnish(settings: Settings, folder: DataFolder, file: Path) -> Settings:
    """A first run leaves a settings file to edit, an admin token and the hall's secrets."""
    folder.create()
    if not file.exists():
        folder.write_secret(file.name, bundled("stakehall.yml").read_text())
    return with_secrets(settings).model_copy(
        update={"admin_token": settings.admin_token or SecretStr(folder.admin_token())}
    )


def _url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    return f"http://{host}:{port}"


def _banner(settings: Settings, listener: socket.socket, folder: DataFolder, file: Path) -> str:
    lines = [
        f"Stakehall is open at {_url(listener)}",
        f"  data      {folder.path}",
        f"  settings  {file}",
    ]
    if not settings.admin_token:
        lines.append(f"  admin     the token is in {folder.admin_token_file}")
    return "\n".join([*lines, "Ctrl-C stops it."])


async def _announce_when_ready(context: Context, banner: str) -> None:
    roster = Roster(silence_s=context.settings.lease_time / 1000)
    with context.bus.hearing(Alive, roster.hear):
        while not all(roster.is_served(service) for service in hosting.SERVICES if service != "gateway"):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    with suppress(OSError):  # nobody is reading
        say(banner)


async def _stop_at_damage(context: Context) -> None:
    raise LocalError(str(await asyncio.shield(context.damage)))
