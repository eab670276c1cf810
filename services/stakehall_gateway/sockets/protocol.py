"""The WebSocket protocol, by the websockets library, straight on a connection that has been upgraded.

Going through ASGI would cost each socket three tasks, and each frame a queue and two wake-ups.
"""

import asyncio
from http import HTTPStatus
from typing import cast

from websockets.datastructures import Headers
from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol

from stakehall.messages.refusals import Refusal
from stakehall_gateway.gateway import Gateway
from stakehall_gateway.http.addresses import client_address
from stakehall_gateway.http.bodies import MAX_BODY_BYTES
from stakehall_gateway.http.problems import problem
from stakehall_gateway.sockets.conversation import Conversation
from stakehall_gateway.sockets.origins import may_connect
from stakehall_gateway.sockets.outbox import Outbox

SOCKET_PATH = "/v1/ws"
CUT_OFF_BYTES = 4 * MAX_BODY_BYTES
"""A frame that is a little too large is refused in words. One past this closes the socket."""
SILENCE_S = 20
"""A socket that has been silent this long is pinged, and has as long again to answer."""


def _as_answer(refusal: Refusal) -> Response:
    answer = problem(refusal, {"Connection": "close"})
    status = HTTPStatus(answer.status_code)
    return Response(status.value, status.phrase, Headers(answer.headers.items()), bytes(answer.body))


class SocketProtocol(asyncio.Protocol):
    def __init__(self, gateway: Gateway, open_sockets: set["SocketProtocol"]) -> None:
        self.gateway = gateway
        self._connections = open_sockets
        self._conversation: Conversation | None = None
        self._counted_as: str | None = None
        self._fragments = b""
        self._is_text = True
        self._loop = asyncio.get_running_loop()
        self._heard_at = self._loop.time()
        self._is_pinged = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._start_codec(State.CONNECTING)
        self._pinging = self._loop.call_later(SILENCE_S, self._ping_if_silent)
        self._connections.add(self)

    def connection_lost(self, _: Exception | None) -> None:
        self._connections.discard(self)
        self._pinging.cancel()
        self._outbox.is_closed = True
        if self._counted_as is not None:
            self.gateway.limits.sockets.give_back(address=self._counted_as)
        if self._conversation:
            self._conversation.end()

    def shut_down(self) -> None:
        self._outbox.close(CloseCode.SERVICE_RESTART)
        self._transport.close()

    def data_received(self, data: bytes) -> None:
        self._heard_at, self._is_pinged = self._loop.time(), False
        self._codec.receive_data(data)
        for event in self._codec.events_received():
            if isinstance(event, Frame):
                self._on_frame(event)
            elif isinstance(event, Request):
                self._on_request(event)
        if self._codec.state is not State.OPEN:
            self._outbox.close()
            self._transport.close()

    def _start_codec(self, state: State) -> None:
        self._codec = ServerProtocol(state=state, max_size=CUT_OFF_BYTES)
        self._outbox = Outbox(self._transport, self._codec, self.gateway.flusher)

    def _on_request(self, request: Request) -> None:
        address = self._address(request)
        try:
            self._admit(request, address)
            answer = self._codec.accept(request)
        except Refusal as refusal:
            answer = _as_answer(refusal)
        self._codec.send_response(answer)
        self._outbox.flush()
        if self._codec.state is State.OPEN:
            self._start_codec(State.OPEN)  # the first one would keep the request for as long as the socket
            self._conversation = Conversation(self.gateway, address, self._outbox, self._transport)

    def _admit(self, request: Request, address: str) -> None:
        if request.path.partition("?")[0] != SOCKET_PATH:
            raise Refusal("not_found", f"the WebSocket is at {SOCKET_PATH}")
        host, settings = ",".join(request.headers.get_all("Host")), self.gateway.context.settings
        # A browser always names its page's origin, so a client that names none is a program.
        if not all(may_connect(origin, host, settings) for origin in request.headers.get_all("Origin")):
            raise Refusal(
                "forbidden",
                "a page from this site may not connect; see the settings cors_origins and public_url",
            )
        self.gateway.limits.requests.count(address=address)
        self.gateway.limits.sockets.take(address=address)
        self._counted_as = address

    def _address(self, request: Request) -> str:
        hops = [
            (b"x-forwarded-for", hop.encode("latin-1")) for hop in request.headers.get_all("X-Forwarded-For")
        ]
        scope = {"client": self._transport.get_extra_info("peername"), "headers": hops}
        return client_address(scope, self.gateway.context.settings.trusted_proxies)

    def _on_frame(self, frame: Frame) -> None:
        if frame.opcode in (Opcode.TEXT, Opcode.BINARY):
            self._is_text, self._fragments = frame.opcode is Opcode.TEXT, bytes(frame.data)
        elif frame.opcode is Opcode.CONT:
            self._fragments += frame.data
        else:
            self._outbox.flush_soon()  # a pong or a close
            return
        if frame.fin and self._conversation:
            message, self._fragments = self._fragments, b""
            self._conversation.hear(message if self._is_text else None)

    def _ping_if_silent(self) -> None:
        if self._is_pinged or self._codec.state is not State.OPEN:
            self._transport.abort()
            return
        wait_s = self._heard_at + SILENCE_S - self._loop.time()
        if wait_s < SILENCE_S / 10:
            self._is_pinged, wait_s = True, SILENCE_S
            self._codec.send_ping(b"")
            self._outbox.flush_soon()
        self._pinging = self._loop.call_later(wait_s, self._ping_if_silent)
