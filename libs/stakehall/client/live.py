"""The WebSocket half of the client."""

import asyncio
import secrets
import time
from collections.abc import AsyncGenerator
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Self

import orjson
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidURI, WebSocketException

from stakehall.client.paths import check_subject, not_an_address
from stakehall.client.retry import Patience, refusal_in
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.messages.snapshots import Snapshot

if TYPE_CHECKING:
    from stakehall.client.shuffles import Shuffles

Frame = dict[str, Any]
_Inbox = asyncio.Queue[Frame | Refusal]

DEAL_WAIT_S = 1
"""How long a snapshot with no view yet is held back. Prompt clients have revealed long before."""

_ANSWER_WAIT_S = 10
_MAX_FRAME_BYTES = 4 * 2**20


class Live:
    """After a lost connection it says hello again, renews its watches and sends unanswered moves again."""

    def __init__(
        self,
        url: str,
        token: str | None = None,
        *,
        patience_s: float = 60,
        hidden: bool = False,
        passive: bool = False,
        shuffles: "Shuffles | None" = None,
    ) -> None:
        """A player gets no notices by Web Push while they have a socket that is not `hidden`.

        A `passive` one does not count as the player being here at all.
        """
        self._shuffles = shuffles
        self._hall_url = url
        self._url = "ws" + url.removeprefix("http") + "/v1/ws"
        self._hello = orjson.dumps({"type": "hello", "token": token, "hidden": hidden, "passive": passive})
        self._patience_s = patience_s
        self._socket: ClientConnection | None = None
        self._settled = asyncio.Event()
        """Set while connected, and for good once it has given up."""
        self._failure: Refusal | None = None
        self._watchers: dict[str, list[_Inbox]] = {}
        self._watch_frames: dict[str, Frame] = {}
        self._listeners: dict[_Inbox, Frame | None] = {}
        self._moves: dict[tuple[str, str], asyncio.Future[Frame]] = {}
        self._hall_ahead_ms = 0.0
        """Of this machine's monotonic clock."""

    async def __aenter__(self) -> Self:
        self._task = asyncio.create_task(self._stay_connected())
        try:
            await self._connected()
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])

    def now_ms(self) -> int:
        """The hall's time, whatever this machine's clock says."""
        return round(1000 * time.monotonic() + self._hall_ahead_ms)

    async def watch(self, match: str, *, key: str | None = None) -> AsyncGenerator[Snapshot, None]:
        """The present snapshot and each later one, up to the match's last. Versions may skip.

        With the `key` of its link, anyone watches a private match as a spectator.
        """
        check_subject(match, key)
        asking = self._watch_frames[match] = {
            "type": "watch",
            "match": match,
            **({"key": key} if key else {}),
        }
        inbox: _Inbox = asyncio.Queue()
        self._watchers.setdefault(match, []).append(inbox)
        version = 0
        patience: Patience | None = None
        try:
            await self.send(asking)
            while True:
                frame = await inbox.get()
                if self._shuffles and _is_undealt(frame):
                    frame = await _once_dealt(frame, inbox)
                if isinstance(frame, Refusal):
                    patience = patience or Patience(self._patience_s)  # a long turn is no outage
                    await patience.wait(frame)
                    await self.send(asking)
                    continue
                patience = None
                if frame["version"] > version:
                    version = frame["version"]
                    yield self._seen(frame)
                    if frame["state"] != "playing":
                        return
        finally:
            self._watchers[match].remove(inbox)
            if not self._watchers[match]:
                del self._watchers[match], self._watch_frames[match]
                await self.send_if_connected({"type": "unwatch", "match": match})

    async def move(
        self, match: str, move: str, *, turn: int | None = None, id: str | None = None
    ) -> Snapshot:
        """Returns once the move is stored."""
        check_subject(match)
        key = (match, id or secrets.token_hex(8))
        patience = Patience(self._patience_s)
        pledge = self._shuffles.pledge_beside(move) if self._shuffles else {}
        while True:
            await self._connected()
            if not (answer := self._moves.get(key)):
                answer = self._moves[key] = asyncio.get_running_loop().create_future()
            await self.send_if_connected(
                {"type": "move", "match": match, "id": key[1], "move": move, "turn": turn, **pledge}
            )
            await asyncio.wait([answer], timeout=_ANSWER_WAIT_S)
            self._moves.pop(key, None)
            frame = answer.result() if answer.done() else Unavailable("the move went unanswered").fields
            if "ack" in frame:
                return self._seen(frame, has_sat=bool(pledge))
            await patience.wait(refusal_in(frame))

    async def frames(self, subscription: Frame | None = None) -> AsyncGenerator[Frame, None]:
        """Every frame that is not about a watch or a move, and each `welcome` after a reconnection.

        `subscription` is sent now and after every reconnection.
        """
        inbox: _Inbox = asyncio.Queue()
        self._listeners[inbox] = subscription
        try:
            await (self.send(subscription) if subscription else self._connected())
            while not isinstance(frame := await inbox.get(), Refusal):
                yield frame
            raise frame
        finally:
            del self._listeners[inbox]

    async def send(self, frame: Frame) -> None:
        """Any frame, at most once."""
        await self._connected()
        await self.send_if_connected(frame)

    def _seen(self, frame: Frame, *, has_sat: bool = False) -> Snapshot:
        snapshot = Snapshot.model_validate(frame)
        return self._shuffles.seen(snapshot, has_sat=has_sat) if self._shuffles else snapshot

    async def _connected(self) -> None:
        await self._settled.wait()
        if self._failure:
            raise self._failure

    async def send_if_connected(self, frame: Frame) -> None:
        if self._socket:
            with suppress(WebSocketException):
                await self._socket.send(orjson.dumps(frame), text=True)

    async def _stay_connected(self) -> None:
        patience = Patience(self._patience_s)
        try:
            while True:
                cause: Refusal = Unavailable("the hall closed the connection")
                try:
                    await self._converse()
                except InvalidURI:
                    cause = not_an_address(self._hall_url)
                except (OSError, WebSocketException) as error:
                    cause = Unavailable(f"cannot reach {self._url}: {error}")
                except Refusal as refusal:
                    cause = refusal
                if self._settled.is_set():
                    patience = Patience(self._patience_s)
                self._lose(cause)
                await patience.wait(cause)
        except Refusal as refusal:
            self._failure = refusal
        finally:
            self._give_up(self._failure or Unavailable("this socket has been closed"))

    async def _converse(self) -> None:
        async with connect(self._url, compression=None, proxy=None, max_size=_MAX_FRAME_BYTES) as socket:
            await socket.send(self._hello, text=True)
            async with asyncio.timeout(_ANSWER_WAIT_S):
                welcome = orjson.loads(await socket.recv())
            if welcome["type"] == "refused":
                raise refusal_in(welcome)
            self._hall_ahead_ms = welcome["now"] - 1000 * time.monotonic()
            self._socket = socket
            self._settled.set()
            for frame in [*self._watch_frames.values(), *filter(None, self._listeners.values())]:
                await self.send_if_connected(frame)
            self._take(welcome)
            async for text in socket:
                self._take(orjson.loads(text))

    def _take(self, frame: Frame) -> None:
        kind, match = frame.get("type"), frame.get("match") or ""
        move_id = frame.get("ack") if kind == "state" else frame.get("id") if kind == "refused" else None
        if move_id is not None and (answer := self._moves.pop((match, move_id), None)):
            answer.set_result(frame)
        if kind == "state" or (kind == "refused" and match and move_id is None):
            for inbox in self._watchers.get(match, ()):
                inbox.put_nowait(frame if kind == "state" else refusal_in(frame))
        elif move_id is None:
            for inbox in self._listeners:
                inbox.put_nowait(frame)

    def _lose(self, cause: Refusal) -> None:
        self._socket = None
        self._settled.clear()
        while self._moves:
            self._moves.popitem()[1].set_result(cause.fields)

    def _give_up(self, failure: Refusal) -> None:
        self._lose(failure)
        self._failure = failure
        self._settled.set()
        for inbox in [*self._listeners, *(inbox for inboxes in self._watchers.values() for inbox in inboxes)]:
            inbox.put_nowait(failure)


def _is_undealt(frame: Frame | Refusal) -> bool:
    return isinstance(frame, dict) and frame["state"] == "playing" and not frame["view"]


async def _once_dealt(frame: Frame | Refusal, inbox: _Inbox) -> Frame | Refusal:
    with suppress(TimeoutError):
        async with asyncio.timeout(DEAL_WAIT_S):
            while _is_undealt(frame):
                frame = await inbox.get()
    return frame
