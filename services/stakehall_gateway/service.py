"""Starts the gateway."""

import asyncio
import socket

from stakehall.service import Context
from stakehall.service.http import serve_http
from stakehall_gateway.app import create_app
from stakehall_gateway.bodies import MAX_BODY_BYTES
from stakehall_gateway.gateway import Gateway


async def run(context: Context, listener: socket.socket) -> None:
    gateway = Gateway(context)
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(gateway.run())
        await serve_http(
            create_app(gateway),
            listener,
            ws="websockets-sansio",
            ws_per_message_deflate=False,
            ws_max_size=4
            * MAX_BODY_BYTES,  # a frame a little too large is refused in words; one past this, cut off
            timeout_keep_alive=30,
        )
