"""Starts the gateway."""

import asyncio
import socket

from stakehall.service.context import Context
from stakehall.service.gauges import gauge
from stakehall.service.http import serve_http
from stakehall_gateway.gateway import Gateway
from stakehall_gateway.http.app import create_app
from stakehall_gateway.http.connections import IDLE_S, OpenConnections


async def run(context: Context, listener: socket.socket) -> None:
    gateway = Gateway(context)
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(gateway.run())
        tasks.create_task(_measure(gateway))
        connections = OpenConnections(gateway)
        app = connections.counting_answers(create_app(gateway))
        try:
            await serve_http(app, listener, timeout_keep_alive=IDLE_S, http=connections.protocol, ws="none")
        finally:
            connections.close_sockets()


async def _measure(gateway: Gateway) -> None:
    with (
        gauge("stakehall_sockets", "Open WebSockets", lambda: sum(1 for _ in gateway.sockets)),
        gauge("stakehall_hall_ready", "1 while a match can be played", lambda: not gateway.lacking()),
    ):
        await asyncio.Future()
