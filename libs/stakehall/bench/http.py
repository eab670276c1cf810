"""JSON over kept-alive HTTP connections, at a fraction of a full client's cost."""

import asyncio
import ssl
from typing import Any
from urllib.parse import urlsplit

import httptools
import orjson

from stakehall.local import LocalError
from stakehall.messages.refusals import Refusal

PATIENCE_S = 60
RETRY_S = 0.1
PASSING = ("unavailable", "rate_limited")
"""Refusals after which a client sends the same again."""

_CONNECTIONS = 128


class Address:
    def __init__(self, url: str) -> None:
        """Raises ValueError."""
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise ValueError("not an HTTP address")
        self.tls = ssl.create_default_context() if parts.scheme == "https" else None
        self.host, self.port = parts.hostname, parts.port or (443 if self.tls else 80)
        self.authority = parts.netloc.rpartition("@")[2]
        self._root = parts.path.rstrip("/")

    def head(self, method: str, path: str, *headers: str) -> bytes:
        lines = (f"{method} {self._root}{path} HTTP/1.1", f"Host: {self.authority}", *headers, "", "")
        return "\r\n".join(lines).encode()

    async def connect(self, protocol: asyncio.Protocol) -> None:
        try:
            await asyncio.get_running_loop().create_connection(
                lambda: protocol, self.host, self.port, ssl=self.tls
            )
        except OSError as error:
            raise LocalError(
                f"cannot connect to {self.authority} ({error.strerror or error}); check --url and `ulimit -n`"
            ) from None


class Http:
    def __init__(self, address: Address) -> None:
        self.address = address
        self._idle: list[_Connection] = []
        self._turns = asyncio.Semaphore(_CONNECTIONS)

    async def ask(self, method: str, path: str, token: str = "", body: object = None) -> Any:
        """Tries again while the hall is busy, so the request must be safe to repeat. Raises Refusal."""
        data = b"" if body is None else orjson.dumps(body)
        headers = ["Content-Type: application/json", f"Content-Length: {len(data)}"]
        request = self.address.head(method, path, *headers, *[f"Authorization: Bearer {token}"] * bool(token))
        last = "no answer"
        try:
            async with self._turns, asyncio.timeout(PATIENCE_S):
                while True:
                    if reply := await self._exchange(request + data):
                        status, answer = reply[0], orjson.loads(reply[1])
                        if status < 400:
                            return answer
                        if answer["code"] not in PASSING:
                            raise Refusal(answer["code"], answer["detail"])
                        last = answer["detail"]
                    await asyncio.sleep(RETRY_S)
        except TimeoutError:
            raise LocalError(f"{method} {path} failed for {PATIENCE_S}s ({last}); try less load") from None
        except (ValueError, LookupError, TypeError):
            raise LocalError(
                f"{self.address.authority} does not answer as a hall does; check --url"
            ) from None

    def close(self) -> None:
        while self._idle:
            self._idle.pop().transport.close()

    async def _exchange(self, request: bytes) -> tuple[int, bytes] | None:
        """None if the connection was lost."""
        while self._idle and self._idle[-1].transport.is_closing():
            self._idle.pop()
        if self._idle:
            connection = self._idle.pop()
        else:
            await self.address.connect(connection := _Connection())
        try:
            reply = await connection.send(request)
        except BaseException:
            connection.transport.abort()
            raise
        self._idle.append(connection)
        return reply


class _Connection(asyncio.Protocol):
    transport: asyncio.Transport

    def __init__(self) -> None:
        self._parser = httptools.HttpResponseParser(self)
        self._body = b""
        self._reply: asyncio.Future[tuple[int, bytes] | None] | None = None

    def send(self, request: bytes) -> asyncio.Future[tuple[int, bytes] | None]:
        self._body, self._reply = b"", asyncio.get_running_loop().create_future()
        self.transport.write(request)
        return self._reply

    def connection_made(self, transport: Any) -> None:
        self.transport = transport

    def connection_lost(self, _: Exception | None) -> None:
        self._settle(None)

    def data_received(self, data: bytes) -> None:
        try:
            self._parser.feed_data(data)
        except httptools.HttpParserError:
            self._settle((0, b""))

    def on_body(self, data: bytes) -> None:
        self._body += data

    def on_message_complete(self) -> None:
        self._settle((self._parser.get_status_code(), self._body))

    def _settle(self, reply: tuple[int, bytes] | None) -> None:
        if self._reply and not self._reply.done():
            self._reply.set_result(reply)
