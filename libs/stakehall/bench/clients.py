"""The driver's two ways to a hall: JSON over aiohttp, and picows sockets, which need no task or queue."""

import asyncio
import errno
from collections.abc import Callable
from typing import Any

import aiohttp
import orjson
from picows import WSError, WSFrame, WSListener, WSMsgType, WSTransport, ws_connect

from stakehall.local import LocalError
from stakehall.messages.refusals import Refusal, Unavailable

PATIENCE_S = 60
RETRY_S = 0.1
PASSING = ("unavailable", "rate_limited")
"""Refusals after which a client sends the same again."""


class LoadHttp:
    def __init__(self, url: str) -> None:
        self.url = url.rstrip("/")
        self.session = aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar())
        """Close it, or use it with `async with`."""

    async def ask(self, method: str, path: str, token: str = "", body: object = None) -> Any:
        """Tries again while the hall is busy, so the request must be safe to repeat. Raises Refusal."""
        headers, last = {"Authorization": f"Bearer {token}"} if token else {}, "no answer"
        try:
            async with asyncio.timeout(PATIENCE_S):
                while True:
                    is_ok, answer = await self._exchange(method, path, json=body, headers=headers)
                    if is_ok:
                        return answer
                    if answer["code"] not in PASSING:
                        raise Refusal(answer["code"], answer["detail"])
                    last = answer["detail"]
                    await asyncio.sleep(RETRY_S)
        except TimeoutError:
            raise LocalError(f"{method} {path} failed for {PATIENCE_S}s ({last}); try less load") from None
        except (aiohttp.ClientError, ValueError, LookupError, TypeError):
            raise LocalError("that address does not answer as a hall does; check --url") from None

    async def _exchange(self, method: str, path: str, **options: Any) -> tuple[bool, Any]:
        try:
            async with self.session.request(method, self.url + path, **options) as reply:
                return reply.ok, orjson.loads(await reply.read())
        except aiohttp.ClientConnectorError as error:
            raise LocalError(f"cannot reach the hall ({error}); check --url and `ulimit -n`") from None
        except aiohttp.ClientConnectionError:
            return False, Unavailable("the connection was lost").fields


class LoadSocket(WSListener):
    def __init__(self, on_text: Callable[[bytes], None], on_lost: Callable[[str], None]) -> None:
        self._on_text = on_text
        self._on_lost = on_lost
        self._transport: WSTransport | None = None
        self._greeting: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()

    async def open(self, url: str, token: str | None) -> None:
        """Returns once the hall has welcomed it."""
        try:
            async with asyncio.timeout(PATIENCE_S):
                address = f"ws{url.removeprefix('http')}/v1/ws"
                self._transport, _ = await ws_connect(lambda: self, address, websocket_handshake_timeout=None)
                self.send({"type": "hello", "token": token})
                answer = (await self._greeting).decode()
        except (WSError, OSError) as error:
            if getattr(error, "errno", None) == errno.EMFILE:
                raise LocalError("this load needs more open files than `ulimit -Hn` allows") from None
            answer = str(error) or "no answer"
        if '"welcome"' not in answer:
            raise LocalError(f"the hall refused a socket ({answer}); lift its rate limits, or try less load")

    def send(self, frame: object) -> None:
        if self._transport:
            self._transport.send(WSMsgType.TEXT, orjson.dumps(frame))

    def close(self) -> None:
        transport, self._transport = self._transport, None
        if transport:
            transport.disconnect(graceful=False)

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if frame.msg_type == WSMsgType.TEXT:  # a hall sends every message as one frame
            (self._on_text if self._greeting.done() else self._greeting.set_result)(
                frame.get_payload_as_bytes()
            )
        elif frame.msg_type == WSMsgType.CLOSE:
            transport.disconnect()

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        if not self._greeting.done():
            self._greeting.set_result(b"no welcome")
        elif self._transport:
            self._transport = None
            self._on_lost("the hall closed a socket; see its log, or try less load")
