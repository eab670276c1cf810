"""Running services in this process, until a signal stops them."""

import asyncio
import errno
import importlib
import resource
import signal
import socket
import sys
from collections.abc import AsyncIterator, Coroutine, Sequence
from contextlib import asynccontextmanager, suppress
from types import ModuleType
from typing import Any

import uvloop

from stakehall.engine import Catalog
from stakehall.format1.gate import wait_until_ready
from stakehall.local import LocalError
from stakehall.messages.errors import describe
from stakehall.service.context import Context
from stakehall.service.majority import stay_with_majority
from stakehall.settings import Settings
from stakehall.texts import Library
from stakehall.transport.access import Access
from stakehall.transport.connection import Connection
from stakehall.transport.waiting import alongside
from stakehall_cli.archiving.place import archive_place
from stakehall_cli.garbage import keep_collecting, loading_for_good

SERVICES = ("gateway", "matchmaking", "wallet", "table", "clock", "history", "bots")
"""Each is the function `run` of the module `stakehall_<name>.service`."""

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_BACKLOG = 4096
_THREAD_TURN_S = 0.0005
"""While history's thread is busy, the loop waits this long at each of its turns. Python's default is 5 ms."""


def run_until_stopped(work: Coroutine[Any, Any, None]) -> None:
    async def stoppable() -> None:
        task = asyncio.create_task(work)
        for number in _STOP_SIGNALS:
            if signal.getsignal(number) is not signal.SIG_IGN or number != signal.SIGHUP:  # as under nohup
                asyncio.get_running_loop().add_signal_handler(number, task.cancel)
        with suppress(asyncio.CancelledError):
            await task

    _allow_many_sockets()
    sys.setswitchinterval(_THREAD_TURN_S)
    uvloop.run(stoppable())


def listen(host: str, port: int, setting: str = "--port") -> socket.socket:
    try:
        family = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0][0]
        return socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise LocalError(
                f"port {port} is in use; stop what has it, or name another with {setting}"
            ) from None
        cause = getattr(error, "strerror", None) or error
        raise LocalError(f"cannot listen on {host}:{port}: {cause}; check --host and {setting}") from None


def listen_for_probes(settings: Settings) -> socket.socket | None:
    return listen(settings.host, settings.metrics_port, "metrics_port") if settings.metrics_port else None


def connect(settings: Settings, name: str, urls: Sequence[str] = ()) -> Connection:
    """`urls` are for a server of the hall's own, which the settings for reaching NATS are not about."""
    if urls and tuple(urls) != settings.nats:
        archive = archive_place(settings, is_own_store=True)
        return Connection(urls, name, replicas=settings.replicas, archive=archive)
    password = settings.nats_password.get_secret_value() if settings.nats_password else None
    access = Access(
        password, settings.nats_credentials, settings.nats_ca, settings.nats_cert, settings.nats_key
    )
    archive = archive_place(settings, is_own_store=False)
    return Connection(settings.nats, name, replicas=settings.replicas, access=access, archive=archive)


@asynccontextmanager
async def hall_context(
    settings: Settings, catalog: Catalog, library: Library, connection: Connection
) -> AsyncIterator[Context]:
    """Does not wait for NATS. The admin's edits are in force once `context.edits.loaded` is set."""
    context = Context(settings, catalog, library, connection)
    async with alongside(_connect_once_ready(context)):
        yield context


async def _connect_once_ready(context: Context) -> None:
    """No service gets a connection to a store that is being migrated, restored or repaired."""
    async with (probe := context.connection.twin()).running(), alongside(stay_with_majority(probe)):
        await wait_until_ready(probe)
    async with context.connection.running(), alongside(stay_with_majority(context.connection)):
        await context.edits.run()


def import_services(names: Sequence[str]) -> dict[str, ModuleType]:
    """Call it before connecting too: on a busy machine it takes longer than NATS waits for a greeting."""
    with loading_for_good():
        return {name: importlib.import_module(f"stakehall_{name}.service") for name in names}


async def run_services(
    context: Context, names: Sequence[str], listener: socket.socket | None, probes: socket.socket | None
) -> None:
    """`listener` is the gateway's, and `probes` is for health and metrics. If one service fails, all stop."""
    from stakehall.service.health import keep_pulse, serve_health

    services = import_services(names)
    async with _failing_discreetly(), asyncio.TaskGroup() as tasks:
        tasks.create_task(keep_collecting())
        tasks.create_task(keep_pulse(context))
        if probes:
            tasks.create_task(serve_health(context, probes))
        # This group stops first, so that the other services can still answer the requests in hand.
        async with asyncio.TaskGroup() as front:
            if gateway := services.pop("gateway", None):
                front.create_task(gateway.run(context, listener))  # it answers probes while it waits
            await context.edits.loaded.wait()
            for service in services.values():
                tasks.create_task(service.run(context))


@asynccontextmanager
async def _failing_discreetly() -> AsyncIterator[None]:
    """A traceback would print the exception's message, which may hold a card or a token."""
    try:
        yield
    except ExceptionGroup as failures:
        raise LocalError(f"a service failed: {describe(failures)}") from None


def _allow_many_sockets() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
