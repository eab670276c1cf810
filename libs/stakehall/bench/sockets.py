"""As much of a WebSocket client as a hall needs, with no task or queue."""

import asyncio
import os
from base64 import b64encode
from collections.abc import Callable
from typing import Any

import orjson
from websockets.frames import Frame, Opcode

from stakehall.bench.http import PATIENCE_S, Address
from stakehall.local import LocalError

_FINAL_TEXT, _PING = 0x81, 0x89
_LENGTH_BYTES = {126: 2, 127: 8}


class LoadSocket(asyncio.Protocol):
    def __init__(self, on_text: Callable[[bytes], None], on_lost: Callable[[str], None]) -> None:
        self._on_text = on_text
        self._on_lost = on_lost
        self._transport: asyncio.Transport | None = None
        self._unread = b""
        self._is_upgraded = False
        self._answered = asyncio.Event()
        self._greeting = b""

    async def open(self, address: Address, token: str | None) -> None:
        """Returns once the hall has welcomed it."""
        await address.connect(self)
        key = f"Sec-WebSocket-Key: {b64encode(os.urandom(16)).decode()}"
        upgrade = ("Upgrade: websocket", "Connection: Upgrade", "Sec-WebSocket-Version: 13", key)
        self._write(address.head("GET", "/v1/ws", *upgrade))
        await self._answer()
        self.send({"type": "hello", "token": token})
        if self._is_upgraded:
            await self._answer()
        if b'"welcome"' not in self._greeting:
            answer = self._greeting.decode(errors="replace") or "no welcome"
            raise LocalError(f"the hall refused a socket ({answer}); lift its rate limits, or try less load")

    def send(self, frame: object) -> None:
        self._write(Frame(Opcode.TEXT, orjson.dumps(frame)).serialize(mask=True))

    def close(self) -> None:
        transport, self._transport = self._transport, None
        if transport:
            transport.abort()

    def connection_made(self, transport: Any) -> None:
        self._transport = transport

    def connection_lost(self, _: Exception | None) -> None:
        self._answered.set()
        if self._transport:
            self._transport = None
            self._on_lost("the hall closed a socket; see its log, or try less load")

    def data_received(self, data: bytes) -> None:
        data = self._unread + data
        if not self._is_upgraded:
            head, blank, rest = data.partition(b"\r\n\r\n")
            if blank:
                self._is_upgraded = head.startswith(b"HTTP/1.1 101")
                self._answered.set()
            if not self._is_upgraded:
                self._unread = data
                return
            data = rest
        self._unread = data[self._take_frames(data) :]

    def _take_frames(self, data: bytes) -> int:
        """Gives how much it took. A hall sends every message as one frame."""
        at = 0
        while at + 2 <= len(data):
            size, start = data[at + 1], at + 2
            if size in _LENGTH_BYTES:
                start += _LENGTH_BYTES[size]
                size = int.from_bytes(data[at + 2 : start])
            if start + size > len(data):
                break
            kind, payload, at = data[at], data[start : start + size], start + size
            if kind == _FINAL_TEXT and self._greeting:
                self._on_text(payload)
            elif kind == _FINAL_TEXT:
                self._greeting = payload
                self._answered.set()
            elif kind == _PING:
                self._write(Frame(Opcode.PONG, payload).serialize(mask=True))
        return at

    def _write(self, data: bytes) -> None:
        if self._transport and not self._transport.is_closing():
            self._transport.write(data)

    async def _answer(self) -> None:
        try:
            async with asyncio.timeout(PATIENCE_S):
                await self._answered.wait()
        except TimeoutError:
            raise LocalError(f"a socket got no answer in {PATIENCE_S}s; try less load") from None
        self._answered.clear()
