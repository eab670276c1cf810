"""uvicorn's HTTP protocol, with a bound on the time and memory that one connection can cost."""

import asyncio
from http import HTTPStatus
from typing import Any, ClassVar

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from stakehall.messages.refusals import Refusal
from stakehall_gateway.gateway import Gateway
from stakehall_gateway.http.addresses import parse_address
from stakehall_gateway.http.bodies import MAX_BODY_BYTES
from stakehall_gateway.http.problems import problem

IDLE_S = 30
REQUEST_WITHIN_S = 10
"""From its first byte to its last."""
STALLED_S = 30
"""A client that has taken none of its answer between two looks this far apart is cut off."""
MAX_HEAD_BYTES = 32 * 1024
MAX_PIPELINED = 32

_MAX_REQUEST_BYTES = MAX_HEAD_BYTES + 8 * MAX_BODY_BYTES  # a body in chunks of one byte is six times as long
_FAREWELL_S = 1


def http_protocol(gateway: Gateway) -> type[asyncio.Protocol]:
    """For uvicorn's `http` option."""
    return type("HttpProtocol", (_Protocol,), {"gateway": gateway})


def refuse_connection(transport: asyncio.Transport, refusal: Refusal) -> None:
    """It is left open for a moment: closing on unread bytes would reset it, and lose the answer."""
    if transport.is_closing():
        return
    answer = problem(refusal, {"Connection": "close"})
    status = f"HTTP/1.1 {answer.status_code} {HTTPStatus(answer.status_code).phrase}".encode()
    transport.write(b"\r\n".join([status, *map(b": ".join, answer.raw_headers), b"", answer.body]))
    transport.write_eof()
    asyncio.get_running_loop().call_later(_FAREWELL_S, transport.abort)


class _Protocol(HttpToolsProtocol):
    gateway: ClassVar[Gateway]

    _counted_as: str | None = None
    _answering: RequestResponseCycle | None = None
    _refusal: Refusal | None = None
    """Why a callback has stopped the parser."""
    _is_refused = False
    _is_midway = False
    _bytes_so_far = 0
    _request_due: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._next_look = self.loop.call_later(STALLED_S, self._look_for_stall, None)
        self.timeout_keep_alive_task = self.loop.call_later(IDLE_S, self.timeout_keep_alive_handler)
        peer = parse_address(self.client[0]) if self.client else None
        proxies = self.gateway.context.settings.trusted_proxies
        address = str(peer) if peer and not any(peer in proxy for proxy in proxies) else ""
        try:
            self.gateway.limits.connections.take(address=address)
            self._counted_as = address
        except Refusal as refusal:
            self._refuse(refusal)

    def connection_lost(self, exc: Exception | None) -> None:
        self._let_go()
        self._abandon_answer()
        super().connection_lost(exc)

    def handle_websocket_upgrade(self) -> None:
        if self._is_answering():
            self.transport.abort()
        else:
            self._is_midway = False
            self._let_go()
            super().handle_websocket_upgrade()

    def data_received(self, data: bytes) -> None:
        if self._is_refused:
            return
        self._is_midway = True  # blank lines begin no request, and must not hold the connection either
        self._bytes_so_far += len(data)
        super().data_received(data)
        if self._is_midway and not self._is_refused:
            if self._bytes_so_far > _MAX_REQUEST_BYTES:
                self._refuse(_too_large())
            elif not self._request_due:
                self._request_due = self.loop.call_later(REQUEST_WITHIN_S, self._on_overdue)

    def on_message_begin(self) -> None:
        self._is_midway = True
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        if len(self.url) + sum(len(name) + len(value) + 4 for name, value in self.headers) > MAX_HEAD_BYTES:
            self._refusal = _too_large()
        elif len(self.pipeline) >= MAX_PIPELINED:
            self._refusal = Refusal("too_large", f"at most {MAX_PIPELINED} requests may be sent ahead")
        if self._refusal:
            raise self._refusal
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._is_midway, self._bytes_so_far = False, 0
        if self._request_due:
            self._request_due.cancel()
            self._request_due = None
        super().on_message_complete()

    def send_400_response(self, msg: str) -> None:
        self._refuse(self._refusal or Refusal("malformed", "that is not an HTTP request"))

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._answering = cycle
        super()._start_asgi_task(cycle, app)

    def _is_answering(self) -> bool:
        return self._answering is not None and not self._answering.response_complete

    def _on_overdue(self) -> None:
        self._refuse(Refusal("too_slow", f"a request must arrive whole within {REQUEST_WITHIN_S}s"))

    def _refuse(self, refusal: Refusal) -> None:
        """Behind an earlier request it would be taken for that one's answer, so then nothing is said."""
        self._is_refused = True
        cycle = self._answering
        is_behind = cycle and self._is_answering() and (cycle.response_started or not cycle.more_body)
        self._abandon_answer()
        self._let_go()
        if is_behind:
            self.transport.abort()
        else:
            refuse_connection(self.transport, refusal)

    def _abandon_answer(self) -> None:
        if self._answering and self._is_answering():
            self._answering.disconnected = True
            self._answering.message_event.set()

    def _look_for_stall(self, before: object) -> None:
        unsent = self.transport.get_write_buffer_size()
        progress = (self._answering, unsent)
        if unsent and progress == before:
            self.transport.abort()
        else:
            self._next_look = self.loop.call_later(STALLED_S, self._look_for_stall, progress)

    def _let_go(self) -> None:
        for timer in (self._next_look, self._request_due, self.timeout_keep_alive_task):
            if timer:
                timer.cancel()
        if self._counted_as is not None:
            self.gateway.limits.connections.give_back(address=self._counted_as)
            self._counted_as = None


def _too_large() -> Refusal:
    head_kb, body_kb = MAX_HEAD_BYTES // 1024, MAX_BODY_BYTES // 1024
    return Refusal("too_large", f"a request has at most {head_kb} KB of headers and {body_kb} KB of body")
