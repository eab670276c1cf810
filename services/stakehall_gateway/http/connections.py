"""Bounds the time and memory that an HTTP connection can cost, and upgrades it to a WebSocket.

uvicorn has no such bounds. So a guard reads the bytes first, and passes them to uvicorn's protocol if they
are fit.
"""

import asyncio
import re
from http import HTTPStatus
from typing import Any, cast

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.protocols.http.auto import AutoHTTPProtocol

from stakehall.messages.refusals import Refusal
from stakehall_gateway.gateway import Gateway
from stakehall_gateway.http.addresses import parse_address
from stakehall_gateway.http.bodies import MAX_BODY_BYTES
from stakehall_gateway.http.problems import problem
from stakehall_gateway.sockets.protocol import SocketProtocol

IDLE_S = 30
REQUEST_WITHIN_S = 10
"""From its first byte to its last."""
STALLED_S = 30
"""A client that has taken none of its answer between two looks this far apart is cut off."""
MAX_HEAD_BYTES = 32 * 1024
MAX_PIPELINED = 32

_MAX_REQUEST_BYTES = MAX_HEAD_BYTES + 8 * MAX_BODY_BYTES  # a body in chunks of one byte is six times as long
_FAREWELL_S = 1
_UPGRADE_HEADER = re.compile(rb"(?im)^upgrade:.*\n")


class OpenConnections:
    def __init__(self, gateway: Gateway) -> None:
        self.gateway = gateway
        self.guards: dict[object, ConnectionGuard] = {}
        """By the client's address and port."""
        self.sockets: set[SocketProtocol] = set()

    def protocol(self, **options: Any) -> asyncio.Protocol:
        """For uvicorn's `http` option."""
        return ConnectionGuard(self, AutoHTTPProtocol(**options))

    def counting_answers(self, app: ASGIApp) -> ASGIApp:
        async def counted(scope: Scope, receive: Receive, send: Send) -> None:
            guard = self.guards.get(scope["client"])
            try:
                await app(scope, receive, send)
            finally:
                if guard:
                    guard.answered += 1

        return counted

    def close_sockets(self) -> None:
        for socket in list(self.sockets):
            socket.shut_down()


class _GuardedTransport:
    """The transport as uvicorn has it.

    Once the guard has taken the connection back, its answers go nowhere.
    """

    def __init__(self, transport: asyncio.Transport) -> None:
        self.is_taken_back = False
        self._transport = transport

    def write(self, data: bytes) -> None:
        if not self.is_taken_back:
            self._transport.write(data)

    def close(self) -> None:
        if not self.is_taken_back:
            self._transport.close()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)


class ConnectionGuard(asyncio.Protocol):
    def __init__(self, connections: OpenConnections, http: asyncio.Protocol) -> None:
        self.answered = 0
        self._connections = connections
        self._http = http
        self._loop = asyncio.get_running_loop()
        self._start_parser()
        self._counted_as: str | None = None
        self._refusal: Refusal | None = None
        """Why a callback has stopped the parser."""
        self._received = 0
        """How many requests have come whole."""
        self._is_midway = self._wants_socket = False
        self._so_far = bytearray()
        self._head_bytes = 0
        self._request_due: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._guarded = _GuardedTransport(self._transport)
        self._http.connection_made(cast(asyncio.Transport, self._guarded))
        self._next_look = self._loop.call_later(STALLED_S, self._look_for_stall, None)
        self._first_request_due = self._loop.call_later(IDLE_S, transport.close)
        self._client = tuple((transport.get_extra_info("peername") or ())[:2])
        self._connections.guards[self._client] = self
        gateway, peer = self._connections.gateway, parse_address(self._client[0]) if self._client else None
        proxies = gateway.context.settings.trusted_proxies
        address = str(peer) if peer and not any(peer in proxy for proxy in proxies) else ""
        try:
            gateway.limits.connections.take(address=address)
            self._counted_as = address
        except Refusal as refusal:
            self._refuse(refusal)

    def connection_lost(self, exc: Exception | None) -> None:
        self._take_back()

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()

    def data_received(self, data: bytes) -> None:
        if self._guarded.is_taken_back:
            return
        self._first_request_due.cancel()
        self._is_midway = True  # blank lines begin no request, and must not hold the connection either
        received = self._received
        try:
            self._parser.feed_data(data)
        except HttpParserUpgrade as upgrade:
            if self._wants_socket:
                self._upgrade(
                    bytes(self._so_far + data), is_behind=self._received - 1 > min(received, self.answered)
                )
                return
            head, rest = data[: upgrade.args[0]], data[upgrade.args[0] :]
            if not self._so_far and self._received == received + 1 and _UPGRADE_HEADER.search(head):
                # Java and `curl --http2` offer HTTP/2 in this way, and the parser would skip their body.
                self._received = received
                self._start_parser()
                self.data_received(_UPGRADE_HEADER.sub(b"", head) + rest)
                return
        except HttpParserError:
            self._refuse(self._refusal or Refusal("malformed", "that is not an HTTP request"))
            return
        if self._received > received:
            self._so_far.clear()
        if self._is_midway:
            self._so_far += data
            if len(self._so_far) > _MAX_REQUEST_BYTES:
                self._refuse(_too_large())
                return
            self._request_due = self._request_due or self._loop.call_later(REQUEST_WITHIN_S, self._on_overdue)
        self._http.data_received(data)

    # httptools calls these.

    def on_message_begin(self) -> None:
        self._is_midway, self._wants_socket, self._head_bytes = True, False, 0

    def on_url(self, url: bytes) -> None:
        self._head_bytes += len(url)

    def on_header(self, name: bytes, value: bytes) -> None:
        self._head_bytes += len(name) + len(value) + 4
        if len(name) == len(b"upgrade") and (name.lower(), value.lower()) == (b"upgrade", b"websocket"):
            self._wants_socket = True

    def on_headers_complete(self) -> None:
        if self._head_bytes > MAX_HEAD_BYTES:
            self._refusal = _too_large()
        elif self._received - self.answered > MAX_PIPELINED:
            self._refusal = Refusal("too_large", f"at most {MAX_PIPELINED} requests may be sent ahead")
        if self._refusal:
            raise self._refusal

    def on_message_complete(self) -> None:
        self._is_midway = False
        self._received += 1
        if self._request_due:
            self._request_due.cancel()
            self._request_due = None

    def _start_parser(self) -> None:
        self._parser = HttpRequestParser(self)
        self._parser.set_dangerous_leniencies(lenient_data_after_close=True)  # as uvicorn's own

    def _upgrade(self, request: bytes, *, is_behind: bool) -> None:
        self._take_back()
        if is_behind:
            self._transport.abort()
            return
        socket = SocketProtocol(self._connections.gateway, self._connections.sockets)
        self._transport.set_protocol(socket)
        socket.connection_made(self._transport)
        socket.data_received(request)

    def _on_overdue(self) -> None:
        self._refuse(Refusal("too_slow", f"a request must arrive whole within {REQUEST_WITHIN_S}s"))

    def _refuse(self, refusal: Refusal) -> None:
        """Behind an earlier request it would be taken for that one's answer, so then nothing is said.

        The connection is left open for a moment: closing on unread bytes would reset it, and lose the answer.
        """
        transport = self._transport
        self._take_back()
        if self._received > self.answered:
            transport.abort()
        elif not transport.is_closing():
            answer = problem(refusal, {"Connection": "close"})
            status = f"HTTP/1.1 {answer.status_code} {HTTPStatus(answer.status_code).phrase}".encode()
            transport.write(b"\r\n".join([status, *map(b": ".join, answer.raw_headers), b"", answer.body]))
            transport.write_eof()
            self._loop.call_later(_FAREWELL_S, transport.abort)

    def _look_for_stall(self, before: object) -> None:
        unsent = self._transport.get_write_buffer_size()
        progress = (self.answered, unsent)
        if unsent and progress == before:
            self._transport.abort()
        else:
            self._next_look = self._loop.call_later(STALLED_S, self._look_for_stall, progress)

    def _take_back(self) -> None:
        """Ends uvicorn's part in the connection, and the guard's own count and timers."""
        if self._guarded.is_taken_back:
            return
        self._guarded.is_taken_back = True
        self._http.connection_lost(None)
        self._connections.guards.pop(self._client, None)
        for timer in (self._next_look, self._request_due, self._first_request_due):
            if timer:
                timer.cancel()
        if self._counted_as is not None:
            self._connections.gateway.limits.connections.give_back(address=self._counted_as)


def _too_large() -> Refusal:
    head_kb, body_kb = MAX_HEAD_BYTES // 1024, MAX_BODY_BYTES // 1024
    return Refusal("too_large", f"a request has at most {head_kb} KB of headers and {body_kb} KB of body")
