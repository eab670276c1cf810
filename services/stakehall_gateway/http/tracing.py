"""An id for each request and socket, which the client is told and every service logs."""

import itertools
import secrets
import time

import structlog
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from structlog.typing import FilteringBoundLogger

from stakehall.transport.tracing import request_id

_PREFIX = secrets.token_hex(4).encode()
_numbers = itertools.count(1)


def new_request_id() -> bytes:
    return b"%b-%x" % (_PREFIX, next(_numbers))


def traced(app: ASGIApp) -> ASGIApp:
    log = structlog.get_logger().bind()  # once, and not for each line

    async def traced_app(scope: Scope, receive: Receive, send: Send) -> None:
        request_id.set(own_id := new_request_id())
        began = time.perf_counter()

        async def send_with_id(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), (b"x-request-id", own_id)]
                _note(log, scope, message["status"], time.perf_counter() - began)
            await send(message)

        return await app(scope, receive, send_with_id)

    return traced_app


def _note(log: FilteringBoundLogger, scope: Scope, status: int, took_s: float) -> None:
    """By the route's pattern: the path itself is the client's text, and could hold anything."""
    route = getattr(scope.get("route"), "path", None)
    write = log.info if status >= 500 and route != "/readyz" else log.debug
    write("a request", method=scope["method"], route=route, status=status, ms=round(1000 * took_s, 1))
