"""What a process tells its operator: probes and metrics on a port of their own, and a pulse for `status`."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from importlib.metadata import version

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, Gauge, Info, generate_latest
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from stakehall.messages.calls.replicas import PULSE_S, Pulse
from stakehall.messages.refusals import Unavailable
from stakehall.service.context import Context
from stakehall.service.http import serve_http
from stakehall.store.streams import Stream
from stakehall.transport.connection import Connection

_REPLICA = Info("stakehall_replica", "This process, as `stakehall status` names it")
_CONNECTED = Gauge("stakehall_nats_connected", "1 while this process is connected to NATS")
_WRITE_FAULT = Gauge("stakehall_store_full", "1 while the store has no room for this process's writes")
_DAMAGED = Gauge("stakehall_store_damaged", "1 once this process has found damage in the store")
_LAG = Gauge(
    "stakehall_projection_lag_messages", "Stored, and not yet dealt with by this process", ["stream"]
)


async def serve_health(context: Context, listener: socket.socket) -> None:
    """A replica that is standing by is ready too."""

    async def measured() -> bytes:
        await _measure(context.connection)
        _DAMAGED.set(context.damage.done())
        return generate_latest()

    _REPLICA.info({"replica": context.connection.id, "release": version("stakehall")})
    await serve_probes(listener, lambda: None if context.connection.connected else "NATS", measured)


async def serve_probes(
    listener: socket.socket, lacking: Callable[[], str | None], measured: Callable[[], Awaitable[bytes]]
) -> None:
    async def alive(_: Request) -> Response:
        return JSONResponse({"status": "ok"})

    async def ready(request: Request) -> Response:
        if awaited := lacking():
            return JSONResponse({"status": f"waiting for {awaited}"}, 503)
        return await alive(request)

    async def metrics(_: Request) -> Response:
        return Response(await measured(), media_type=CONTENT_TYPE_PLAIN_0_0_4)

    routes = [Route("/healthz", alive), Route("/readyz", ready), Route("/metrics", metrics)]
    await serve_http(Starlette(routes=routes), listener, ws="none")


async def keep_pulse(context: Context) -> None:
    """Tells the others how this process is, and hears if the store takes no writes from one of them."""
    connection, faults, release = context.connection, context.connection.write_faults, version("stakehall")

    def hear(pulse: Pulse) -> None:
        if pulse.replica != connection.id:
            faults.hear(pulse.replica, pulse.write_fault)

    with context.bus.hearing(Pulse, hear):
        while True:
            context.bus.announce(
                Pulse(
                    service=connection.name,
                    replica=connection.id,
                    release=release,
                    positions=connection.positions,
                    write_fault=faults.found,
                    stuck=tuple(faults.stuck),
                    damage=str(context.damage.result()) if context.damage.done() else None,
                    key_fault=context.key_fault,
                    kept_history=context.kept_history,
                )
            )
            await asyncio.sleep(PULSE_S)
            for stream, last_seq in faults.stuck.items():
                with suppress(Unavailable):
                    if await Stream(connection, stream, "").end() != last_seq:  # it was only slow
                        faults.by_stream.pop(stream, None)


async def _measure(connection: Connection) -> None:
    lags: dict[str, int] = {}

    async def measure_lag(stream: str, position: int) -> None:
        with suppress(Unavailable):
            end = await Stream(connection, stream, "").end()
            lags[stream] = max(0, end - connection.positions.get(stream, position))

    await asyncio.gather(*(measure_lag(*followed) for followed in connection.positions.items()))
    _CONNECTED.set(connection.connected)
    _WRITE_FAULT.set(bool(connection.write_faults.found))
    _LAG.clear()
    for stream, lag in lags.items():
        _LAG.labels(stream).set(lag)
