"""The frames waiting to go down one socket."""

import asyncio
from collections import deque

import orjson
from starlette.types import Send

from stakehall.events.refusals import Refusal
from stakehall.events.snapshots import Shown
from stakehall_gateway.problems import REFUSALS

MAX_BACKLOG_BYTES = 512 * 1024

POLICY_VIOLATION = 1008
TRY_AGAIN_LATER = 1013


class Outbox:
    """A socket that falls too far behind is closed. It loses nothing: a new watch starts from the present."""

    def __init__(self) -> None:
        self.closed: asyncio.Future[int] = asyncio.get_running_loop().create_future()
        """Gives the close code."""
        self._frames: deque[bytes] = deque()
        self._backlog = 0
        self._news = asyncio.Event()

    def put(self, frame: bytes) -> None:
        if self.closed.done():
            return
        self._frames.append(frame)
        self._backlog += len(frame)
        self._news.set()
        if self._backlog > MAX_BACKLOG_BYTES:
            self._frames.clear()
            self.close(TRY_AGAIN_LATER)

    def put_frame(self, kind: str, **fields: object) -> None:
        self.put(orjson.dumps({"type": kind, **fields}))

    def put_state(self, shown: Shown, ack: str | None = None) -> None:
        opening = b'{"type":"state",' if ack is None else b'{"type":"state","ack":%b,' % orjson.dumps(ack)
        self.put(opening + shown.json[1:])

    def put_refusal(self, refusal: Refusal, move_id: str | None = None, match: str | None = None) -> None:
        REFUSALS.labels(refusal.code).inc()
        self.put_frame("refused", id=move_id, match=match, **refusal.fields)

    def close(self, code: int = POLICY_VIOLATION) -> None:
        """What is waiting is still sent, if the client takes it promptly."""
        if not self.closed.done():
            self.closed.set_result(code)
            self._news.set()

    async def deliver(self, send: Send) -> None:
        while self._frames or not self.closed.done():
            if self._frames:
                frame = self._frames.popleft()
                self._backlog -= len(frame)
                await send({"type": "websocket.send", "text": frame.decode()})
            else:
                self._news.clear()
                await self._news.wait()
        await send({"type": "websocket.close", "code": self.closed.result()})
