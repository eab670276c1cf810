"""One socket, from its hello to its close."""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine, Mapping
from functools import partial
from typing import Any, TypeVar

from pydantic import ValidationError

from stakehall.messages.records.privacy import ADMIN
from stakehall.messages.refusals import Refusal
from stakehall.messages.snapshots import SPECTATOR
from stakehall.service.context import now_ms
from stakehall.service.views import Then
from stakehall.transport.tracing import request_id
from stakehall_gateway.gateway import Gateway
from stakehall_gateway.http.bodies import MAX_BODY_BYTES, parse
from stakehall_gateway.http.problems import invalid
from stakehall_gateway.http.tracing import new_request_id
from stakehall_gateway.sockets.frames import (
    FRAMES,
    Frame,
    Hello,
    ListenFrame,
    LobbyFrame,
    MoveFrame,
    Ping,
    TournamentFrame,
    VisibilityFrame,
    WatchFrame,
)
from stakehall_gateway.sockets.listening import Listening
from stakehall_gateway.sockets.outbox import Outbox
from stakehall_gateway.sockets.play import SocketMatches
from stakehall_gateway.sockets.registry import Socket
from stakehall_gateway.sockets.sent_frames import PongFrame, WelcomeFrame

F = TypeVar("F", bound=Frame)

HELLO_WITHIN_S = 10
MAX_FRAMES_IN_HAND = 64
"""Past this, the socket is not read until some are answered."""


class Conversation:
    def __init__(self, gateway: Gateway, address: str, outbox: Outbox, transport: asyncio.Transport) -> None:
        self._gateway = gateway
        self._address = address
        self._outbox = outbox
        self._transport = transport
        self._id = new_request_id()
        self._loop = asyncio.get_running_loop()
        self._hello_due = self._loop.call_later(HELLO_WITHIN_S, self._on_no_hello)
        self._greeted: tuple[Socket, SocketMatches, Listening] | None = None
        self._in_hand = 0
        self._tasks: set[asyncio.Task[None]] = set()
        self._waiting: deque[bytes | None] | None = None
        """What has been read since reading was paused."""

    def hear(self, text: bytes | None) -> None:
        """None is a binary frame."""
        if self._waiting is None and self._in_hand >= (MAX_FRAMES_IN_HAND if self._greeted else 1):
            self._waiting = deque()
            self._transport.pause_reading()
        if self._waiting is not None:
            self._waiting.append(text)
        elif not self._outbox.is_closed and (frame := self._read(text)):
            request_id.set(self._id)
            if self._greeted:
                self._take(frame, *self._greeted)
            elif isinstance(frame, Hello):
                self._begin_task(frame, self._greet(frame))
            else:
                self._refuse(frame, Refusal("unauthorized", "the first frame must be a hello"))

    def end(self) -> None:
        self._hello_due.cancel()
        if self._greeted:
            socket, play, listening = self._greeted
            self._gateway.sockets.remove(socket)
            self._gateway.limits.sockets.disclaim(socket.player)
            self._gateway.lobby.unfollow(socket)
            play.close()
            self._loop.call_soon(listening.close)  # behind any listen just begun
            self._loop.call_soon(self._gateway.tournaments.forget, socket)

    async def _greet(self, hello: Hello) -> None:
        gateway, outbox = self._gateway, self._outbox
        self._hello_due.cancel()
        try:
            viewer = SPECTATOR if hello.token is None else await gateway.identify(hello.token)
            player = SPECTATOR if viewer == ADMIN else viewer
            gateway.admit(player, self._address)
            gateway.check_visibility(viewer)
            if not outbox.is_closed:
                gateway.limits.sockets.claim(player)
        except Refusal as refusal:
            outbox.put_refusal(refusal)
            outbox.close()
        if outbox.is_closed:
            return
        outbox.put_frame(WelcomeFrame(username=gateway.names.of(player) if player else None, now=now_ms()))
        if player:
            gateway.addresses.note(player, self._address)
        socket = Socket(
            outbox,
            player,
            self._address,
            hello.token,
            is_admin=viewer == ADMIN,
            is_hidden=hello.hidden,
            is_passive=hello.passive,
        )
        self._greeted = socket, SocketMatches(gateway, socket), Listening(gateway, socket)
        gateway.sockets.add(socket)

    def _on_no_hello(self) -> None:
        self._outbox.put_refusal(Refusal("unauthorized", f"no hello came within {HELLO_WITHIN_S}s"))
        self._outbox.close()

    def _take(self, frame: Frame, socket: Socket, play: SocketMatches, listening: Listening) -> None:
        match frame:
            case MoveFrame():
                self._begin(frame, play.move)
            case WatchFrame(type="watch"):
                self._begin(frame, play.watch)
            case WatchFrame():
                play.unwatch(frame.match)
            case LobbyFrame(type="watch_lobby"):
                self._gateway.lobby.follow(socket)
            case LobbyFrame():
                self._gateway.lobby.unfollow(socket)
            case ListenFrame(type="listen"):
                self._begin_task(frame, listening.listen(frame.chat, frame.key))
            case ListenFrame():
                self._loop.call_soon(listening.unlisten, frame.chat)  # behind any listen just begun
            case TournamentFrame(type="watch_tournament"):
                self._begin_task(frame, self._watch_tournament(frame, socket))
            case TournamentFrame():
                self._loop.call_soon(self._gateway.tournaments.unwatch, socket, frame.tournament)
            case VisibilityFrame():
                socket.is_hidden = frame.hidden
                self._gateway.sockets.note_attention(socket)
            case Ping():
                self._outbox.put_frame(PongFrame(now=now_ms()))
            case Hello():
                self._refuse(
                    frame, Refusal("invalid", "this socket has said hello; open another to log in anew")
                )

    async def _watch_tournament(self, frame: TournamentFrame, socket: Socket) -> None:
        self._gateway.limits.requests.count(socket.player, socket.address)
        await self._gateway.tournaments.watch(socket, frame.tournament, frame.key)

    def _begin(self, frame: F, work: Callable[[F, Then], None]) -> None:
        try:
            work(frame, partial(self._finish, frame))
        except Refusal as refusal:
            self._refuse(frame, refusal)
        else:
            self._in_hand += 1

    def _begin_task(self, frame: Frame, work: Coroutine[Any, Any, None]) -> None:
        async def answer() -> None:
            try:
                await work
            except Refusal as refusal:
                self._refuse(frame, refusal)
            finally:
                self._finish(frame, None)

        self._in_hand += 1
        self._tasks.add(task := self._loop.create_task(answer()))
        task.add_done_callback(self._tasks.discard)

    def _finish(self, frame: Frame, refusal: Refusal | None) -> None:
        self._in_hand -= 1
        if refusal:
            self._refuse(frame, refusal)
        if self._waiting is not None:
            self._read_on()

    def _read_on(self) -> None:
        waiting, self._waiting = self._waiting or (), None
        if not self._transport.is_closing():
            self._transport.resume_reading()
            for text in waiting:
                self.hear(text)

    def _refuse(self, frame: Frame, refusal: Refusal) -> None:
        self._outbox.put_refusal(refusal, **_subjects(vars(frame)))

    def _read(self, text: bytes | None) -> Frame | None:
        """Refuses one that is malformed."""
        if text is None:
            self._outbox.put_refusal(Refusal("invalid", "frames are JSON text, never binary"))
            return None
        try:
            return FRAMES.validate_json(text if len(text) <= MAX_BODY_BYTES else b"")
        except ValidationError as error:
            self._refuse_malformed(text, error)
            return None

    def _refuse_malformed(self, text: bytes, error: ValidationError) -> None:
        try:
            fields = parse(text)
        except Refusal as refusal:
            self._outbox.put_refusal(refusal)
        else:
            subjects = _subjects(fields) if isinstance(fields, dict) else {}
            self._outbox.put_refusal(invalid(error.errors()), **subjects)


def _subjects(frame: Mapping[str, object]) -> dict[str, str]:
    """The fields by which a client knows which of its frames was refused."""
    names = ("id", "match") if frame.get("type") == "move" else ("match", "chat", "tournament")
    return {name: value for name in names if isinstance(value := frame.get(name), str)}
