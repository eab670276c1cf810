"""What goes down one socket."""

import asyncio

from websockets.frames import CloseCode
from websockets.protocol import State
from websockets.server import ServerProtocol

from stakehall.messages.frames import SentFrame
from stakehall.messages.refusals import Refusal
from stakehall_gateway.http.problems import REFUSALS
from stakehall_gateway.sockets.sent_frames import RefusedFrame

MAX_BACKLOG_BYTES = 512 * 1024

_FAREWELL_S = 1


class Outbox:
    """A socket that falls too far behind is closed. It loses nothing: a new watch starts from the present."""

    def __init__(self, transport: asyncio.Transport, codec: ServerProtocol) -> None:
        self.is_closed = False
        self._transport = transport
        self._codec = codec
        self._loop = asyncio.get_running_loop()
        self._will_flush = False

    def put(self, frame: bytes) -> None:
        if not self.is_closed and self._codec.state is State.OPEN:
            self._codec.send_text(frame)
            self.flush_soon()

    def flush_soon(self) -> None:
        """A turn of the loop makes one system call for each socket, and makes them all together."""
        if not self._will_flush:
            self._will_flush = True
            self._loop.call_soon(self.flush)

    def put_frame(self, frame: SentFrame) -> None:
        self.put(frame.encode())

    def put_refusal(self, refusal: Refusal, move_id: str | None = None, match: str | None = None) -> None:
        REFUSALS.labels(refusal.code).inc()
        self.put_frame(RefusedFrame(id=move_id, match=match, **refusal.fields))

    def close(self, code: int = CloseCode.POLICY_VIOLATION) -> None:
        """What is waiting is still sent, if the client takes it promptly."""
        if self.is_closed:
            return
        self.is_closed = True
        if self._codec.state is State.OPEN:
            self._codec.send_close(code)
        self.flush()
        self._loop.call_later(_FAREWELL_S, self._transport.abort)

    def flush(self) -> None:
        unsent, self._will_flush = b"".join(self._codec.data_to_send()), False
        if unsent and not self._transport.is_closing():
            self._transport.write(unsent)
            if self._transport.get_write_buffer_size() > MAX_BACKLOG_BYTES:
                self.close(CloseCode.TRY_AGAIN_LATER)
