"""One socket, from its hello to its close."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from pydantic import ValidationError
from starlette.types import Receive, Send

from stakehall.events.refusals import Refusal
from stakehall.events.snapshots import SPECTATOR
from stakehall.service import now_ms
from stakehall_gateway.bodies import MAX_BODY_BYTES, parse
from stakehall_gateway.gateway import Gateway
from stakehall_gateway.problems import invalid
from stakehall_gateway.sockets.frames import (
    FRAMES,
    Frame,
    Hello,
    ListenFrame,
    LobbyFrame,
    MoveFrame,
    Ping,
    WatchFrame,
)
from stakehall_gateway.sockets.listening import Listening
from stakehall_gateway.sockets.outbox import Outbox
from stakehall_gateway.sockets.play import Play
from stakehall_gateway.sockets.registry import Socket

HELLO_WITHIN_S = 10
MAX_FRAMES_IN_HAND = 64
"""Past this, the socket is not read until some are answered."""

_FAREWELL_S = 1


async def serve_socket(gateway: Gateway, address: str, receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "websocket.accept"})
    outbox = Outbox()
    reading = asyncio.create_task(_Conversation(gateway, address, outbox, receive).run())
    writing = asyncio.create_task(outbox.deliver(send))
    try:
        ends: list[asyncio.Future[Any]] = [reading, writing, outbox.closed]
        await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
        reading.cancel()
        if outbox.closed.done():
            await asyncio.wait([writing], timeout=_FAREWELL_S)
    finally:
        for task in (reading, writing):
            task.cancel()
            with suppress(asyncio.CancelledError, OSError):  # OSError: the client has gone
                await task


class _Gone(Exception):
    pass


class _Conversation:
    def __init__(self, gateway: Gateway, address: str, outbox: Outbox, receive: Receive) -> None:
        self._gateway = gateway
        self._address = address
        self._outbox = outbox
        self._receive = receive
        self._listening = Listening(gateway, outbox)
        self._tasks: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        with suppress(_Gone):
            if socket := await self._greet():
                await self._converse(socket)

    async def _greet(self) -> Socket | None:
        try:
            async with asyncio.timeout(HELLO_WITHIN_S):
                while not isinstance(frame := await self._next_frame(), Hello):
                    self._refuse(frame, Refusal("unauthorized", "the first frame must be a hello"))
            player = (
                SPECTATOR if frame.token is None else (await self._gateway.logins.check(frame.token)).player
            )
            self._gateway.admit(player, self._address)
        except TimeoutError:
            self._outbox.put_refusal(Refusal("unauthorized", f"no hello came within {HELLO_WITHIN_S}s"))
        except Refusal as refusal:
            self._outbox.put_refusal(refusal)
        else:
            self._outbox.put_frame("welcome", username=player or None, now=now_ms())
            if player:
                self._gateway.addresses.note(player, self._address)
            return Socket(self._outbox, player, self._address, frame.token)
        self._outbox.close()
        return None

    async def _converse(self, socket: Socket) -> None:
        play = Play(self._gateway, self._outbox, socket.player)
        self._gateway.sockets.add(socket)
        try:
            while True:
                self._take(socket, play, await self._next_frame())
                if len(self._tasks) >= MAX_FRAMES_IN_HAND:
                    await asyncio.wait(self._tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._gateway.sockets.remove(socket)
            self._gateway.lobby.unfollow(socket)
            # After the frames in hand have begun, so that a move sent just before a close is still played.
            asyncio.get_running_loop().call_soon(play.close)
            asyncio.get_running_loop().call_soon(self._listening.close)

    def _take(self, socket: Socket, play: Play, frame: Frame) -> None:
        match frame:
            case MoveFrame():
                self._begin(frame, play.move(frame))
            case WatchFrame(type="watch"):
                self._begin(frame, play.watch(frame.match))
            case WatchFrame():
                asyncio.get_running_loop().call_soon(play.unwatch, frame.match)  # behind any watch just begun
            case LobbyFrame(type="watch_lobby"):
                self._gateway.lobby.follow(socket)
            case LobbyFrame():
                self._gateway.lobby.unfollow(socket)
            case ListenFrame(type="listen"):
                self._begin(frame, self._listening.listen(frame.chat))
            case ListenFrame():
                asyncio.get_running_loop().call_soon(self._listening.unlisten, frame.chat)
            case Ping():
                self._outbox.put_frame("pong", now=now_ms())
            case Hello():
                self._refuse(
                    frame, Refusal("invalid", "this socket has said hello; open another to log in anew")
                )

    def _begin(self, frame: Frame, work: Coroutine[Any, Any, None]) -> None:
        async def answer() -> None:
            try:
                await work
            except Refusal as refusal:
                self._refuse(frame, refusal)

        task = asyncio.create_task(answer())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _refuse(self, frame: Frame, refusal: Refusal) -> None:
        self._outbox.put_refusal(refusal, getattr(frame, "id", None), getattr(frame, "match", None))

    async def _next_frame(self) -> Frame:
        """Refuses those that are malformed, and waits for one that is not."""
        while True:
            message = await self._receive()
            if message["type"] != "websocket.receive":
                raise _Gone
            text = message.get("text")
            if text is None:
                self._outbox.put_refusal(Refusal("invalid", "frames are JSON text, never binary"))
                continue
            try:
                return FRAMES.validate_json(text if len(text) <= MAX_BODY_BYTES else "")
            except ValidationError as error:
                self._refuse_malformed(text, error)

    def _refuse_malformed(self, text: str, error: ValidationError) -> None:
        try:
            fields = parse(text)
        except Refusal as refusal:
            self._outbox.put_refusal(refusal)
        else:
            move_id = fields.get("id") if isinstance(fields, dict) else None
            self._outbox.put_refusal(invalid(error.errors()), move_id if isinstance(move_id, str) else None)
