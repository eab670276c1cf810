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


class Flusher:
    """Writes to the sockets at the end of each turn of the loop: one system call for each, all together."""

    def __init__(self) -> None:
        self._first: list[Outbox] = []
        self._rest: list[Outbox] = []

    def add(self, outbox: "Outbox", *, first: bool) -> None:
        if not (self._first or self._rest):
            asyncio.get_running_loop().call_soon(self._flush)
        (self._first if first else self._rest).append(outbox)

    def _flush(self) -> None:
        due, self._first, self._rest = self._first + self._rest, [], []
        for outbox in due:
            outbox.flush()


class Outbox:
    """A socket that falls too far behind is closed. It loses nothing: a new watch starts from the present."""

    def __init__(self, transport: asyncio.Transport, codec: ServerProtocol, flusher: Flusher) -> None:
        self.is_closed = False
        self._transport = transport
        self._codec = codec
        self._flusher = flusher
        self._will_flush = False

    def put(self, frame: bytes, *, is_awaited: bool = False) -> None:
        """A socket whose client awaits the frame is written before the others."""
        if not self.is_closed and self._codec.state is State.OPEN:
            self._codec.send_text(frame)
            self.flush_soon(first=is_awaited)

    def flush_soon(self, *, first: bool = False) -> None:
        if not self._will_flush:
            self._will_flush = True
            self._flusher.add(self, first=first)

    def put_frame(self, frame: SentFrame) -> None:
        self.put(frame.encode())

    def put_refusal(self, refusal: Refusal, **subjects: str) -> None:
        """`subjects` say what was refused: a move's `id`, and a `match`, `chat` or `tournament`."""
        REFUSALS.labels(refusal.code).inc()
        self.put_frame(RefusedFrame(**{"id": None, "match": None} | refusal.fields | subjects))

    def close(self, code: int = CloseCode.POLICY_VIOLATION) -> None:
        """What is waiting is still sent, if the client takes it promptly."""
        if self.is_closed:
            return
        self.is_closed = True
        if self._codec.state is State.OPEN:
            self._codec.send_close(code)
        self.flush()
        asyncio.get_running_loop().call_later(_FAREWELL_S, self._transport.abort)

    def flush(self) -> None:
        unsent, self._will_flush = b"".join(self._codec.data_to_send()), False
        if unsent and not self._transport.is_closing():
            self._transport.write(unsent)
            if self._transport.get_write_buffer_size() > MAX_BACKLOG_BYTES:
                self.close(CloseCode.TRY_AGAIN_LATER)
