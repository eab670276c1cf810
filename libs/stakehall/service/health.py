"""The probes of a service that has no API."""

import socket

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from stakehall.service.context import Context
from stakehall.service.http import serve_http


async def serve_health(context: Context, listener: socket.socket) -> None:
    async def alive(_: Request) -> JSONResponse:
        return JSONResponse({"status": "ok"})

    async def ready(request: Request) -> JSONResponse:
        """A replica that is standing by is ready too."""
        if context.link.connected:
            return await alive(request)
        return JSONResponse({"status": "waiting for NATS"}, 503)

    await serve_http(
        Starlette(routes=[Route("/healthz", alive), Route("/readyz", ready)]), listener, ws="none"
    )
