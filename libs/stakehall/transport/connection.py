"""One connection to NATS that never gives up.

Sending and listening are plain calls, which take effect in order.
"""

import asyncio
import random
import secrets
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from urllib.parse import urlsplit

import structlog
from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription
from nats.errors import Error as NatsError
from nats.js import JetStreamContext

from stakehall.messages.errors import describe
from stakehall.messages.refusals import Unavailable
from stakehall.nats_version import INSTALL_NATS, OLDEST_NATS
from stakehall.transport.access import Access, ArchivePlace
from stakehall.transport.waiting import alongside
from stakehall.transport.write_faults import WriteFaults

AWAY = "the hall's store cannot be reached; try again"
MESSAGE_BYTES = 400_000
"""Lines are packed into messages of up to this size. NATS takes 1 MiB."""

_RETRY_S = 0.25
_CLOSE_S = 1
_PING_S = 5
_CLUSTER_PING_S = 0.75
"""A silent node is left within 3 s, before the other nodes can have chosen new leaders."""
_log = structlog.get_logger()


@dataclass(eq=False)
class Listener:
    subject: str
    queue: str
    on_message: Callable[[Msg], None]
    subscription: Subscription | None = None

    async def deliver(self, message: Msg) -> None:
        try:
            self.on_message(message)
        except Exception as error:
            _log.error("a message could not be handled", subject=message.subject, error=describe(error))


class Connection:
    def __init__(
        self,
        urls: Sequence[str],
        name: str,
        *,
        replicas: int = 1,
        access: Access | None = None,
        archive: ArchivePlace | None = None,
    ) -> None:
        """`name` is the service's, and its NATS user's. Raises ConfigError."""
        access = access or Access()
        self.name = name
        self.archive = archive or ArchivePlace()
        self.id = f"{name}-{secrets.token_hex(4)}"
        self.connected = False
        self.replicas = replicas
        """Of each stream that is made through this connection."""
        self.has_own_user = bool(access.password or access.credentials) or any(
            urlsplit(url).username == name for url in urls
        )
        self.store_timeout_s = 2.0
        """How long each answer from JetStream is waited for."""
        self.positions: dict[str, int] = {}
        """How far each stream that is being followed has been dealt with."""
        self.write_faults = WriteFaults()
        self.client = Client()
        self.on_connect: list[Callable[[], None]] = []
        """Called on every connection, since whatever was sent meanwhile is lost."""
        self.on_disconnect: list[Callable[[], None]] = []
        self.places = ", ".join(urlsplit(url).netloc.rpartition("@")[2] or "NATS" for url in urls)
        """The servers, without their credentials."""
        self.twin = partial(Connection, urls, name=name, replicas=replicas, access=access, archive=archive)
        """Makes another connection like this one."""
        self._urls = random.sample(list(urls), len(urls))
        self._options = access.options(name)
        self._jetstreams: dict[float, JetStreamContext] = {}
        self._listeners: list[Listener] = []
        self._errands: deque[Callable[[], Awaitable[object]]] = deque()
        self._lines: dict[tuple[str, str], list[bytes]] = {}
        self._has_work = asyncio.Event()
        self._up = asyncio.Event()
        self._too_old = ""
        """Why the server that has just been reached will not do."""
        self._last_error = ""
        self._has_worked = False

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Connects in the background, and again whenever the connection is lost.

        If the first server that it reaches is too old, the block is cancelled and Unavailable is raised.
        """
        try:
            async with alongside(self._run()):
                yield
        finally:
            with suppress(NatsError, OSError, TimeoutError):
                async with asyncio.timeout(_CLOSE_S):
                    await self._do_work()
            await self._close()

    async def ready(self, within_s: float | None = None) -> None:
        try:
            async with asyncio.timeout(within_s):
                await self._up.wait()
        except TimeoutError:
            raise Unavailable(f"cannot reach NATS at {self.places}: {self._last_error}") from None

    def jetstream(self, timeout_s: float) -> JetStreamContext:
        """Kept for each time-out, since making one for each append is slow."""
        if timeout_s not in self._jetstreams:
            self._jetstreams[timeout_s] = self.client.jetstream(timeout=timeout_s)
        return self._jetstreams[timeout_s]

    def post(self, subject: str, line: bytes, reply: str = "") -> None:
        """Sends a line, unless there is no connection.

        Those for one subject in one turn of the loop share a message.
        """
        if lines := self._lines.get((subject, reply)):
            lines.append(line)
        elif self.connected:
            self._lines[subject, reply] = [line]
            self._has_work.set()

    def listen(self, subject: str, on_message: Callable[[Msg], None], queue: str = "") -> Listener:
        """Takes effect before anything that is posted after it."""
        self._listeners.append(listener := Listener(subject, queue, on_message))
        self._errands.append(partial(self._subscribe, listener))
        self._has_work.set()
        return listener

    def stop_listening(self, listener: Listener) -> None:
        self._listeners.remove(listener)
        listener.on_message = lambda _: None
        self._errands.append(partial(self._unsubscribe, listener))
        self._has_work.set()

    async def _run(self) -> None:
        """nats-py reconnects by itself, but closes for good on some errors: then a new client takes over."""
        while True:
            try:
                await self._connect()
                while not (self.client.is_closed or self._too_old):
                    await self._has_work.wait()
                    self._has_work.clear()
                    await self._do_work()
            except Exception as error:
                await self._on_error(error)
            if self._too_old:
                refusal = Unavailable(f"cannot use NATS at {self.places}: {self._too_old}")
                if not self._has_worked:
                    raise refusal
                await self._on_error(refusal)  # another node may do
            await self._on_lost()
            await self._close()
            await asyncio.sleep(_RETRY_S)

    async def _close(self) -> None:
        """In a task of its own: while nats-py is reconnecting, its `close` can end in a CancelledError."""

        async def close() -> None:
            with suppress(NatsError, OSError):
                await self.client.close()

        closing = asyncio.create_task(close())
        try:
            await asyncio.wait([closing], timeout=_CLOSE_S)
        finally:
            closing.cancel()

    async def _do_work(self) -> None:
        while self._errands and self.connected:
            await self._errands.popleft()()
        posted, self._lines = self._lines, {}
        for (subject, reply), lines in posted.items():
            for message in _messages(lines):
                if self.connected and self.client.is_connected:  # which is the first to know of a loss
                    await self.client.publish(subject, message, reply)

    async def _subscribe(self, listener: Listener) -> None:
        if listener in self._listeners and not listener.subscription:
            listener.subscription = await self.client.subscribe(
                listener.subject, listener.queue, listener.deliver
            )

    async def _unsubscribe(self, listener: Listener) -> None:
        if listener.subscription:
            with suppress(NatsError):
                await listener.subscription.unsubscribe()

    async def _connect(self) -> None:
        self.client, self._jetstreams, self._too_old = Client(), {}, ""
        await self.client.connect(
            self._urls,
            name=self.id,
            inbox_prefix=f"_INBOX.{self.name}",  # its own, so that NATS can keep other users from hearing it
            max_reconnect_attempts=-1,
            reconnect_time_wait=_RETRY_S,  # type: ignore[arg-type]
            dont_randomize=True,  # so the node that was just lost is tried last
            connect_timeout=1,
            ping_interval=_CLUSTER_PING_S if self.replicas > 1 or len(self._urls) > 1 else _PING_S,  # type: ignore[arg-type]
            max_outstanding_pings=3,
            pending_size=0,
            error_cb=self._on_error,
            disconnected_cb=self._on_lost,
            closed_cb=self._on_lost,
            reconnected_cb=self._on_found,
            **self._options,
        )
        for listener in self._listeners:
            listener.subscription = None
            self._errands.append(partial(self._subscribe, listener))
        await self._on_found()

    async def _on_found(self) -> None:
        version = self.client.connected_server_version
        if (version.major, version.minor) < OLDEST_NATS:
            number = f"{version.major}.{version.minor}.{version.patch}"
            self._too_old = (
                f"nats-server {number} can lose acknowledged writes in a power cut; {INSTALL_NATS}"
            )
            self._has_work.set()
            return
        self._has_worked = True
        self.write_faults.by_stream.clear()  # the server may have restarted
        if self._last_error:
            _log.info("connected to NATS", servers=self.places)
        self._last_error, self.connected = "", True
        self._up.set()
        self._has_work.set()
        for callback in self.on_connect.copy():
            callback()

    async def _on_lost(self) -> None:
        self.connected = False
        self._up.clear()
        self._has_work.set()
        for callback in self.on_disconnect.copy():
            callback()

    async def _on_error(self, error: Exception) -> None:
        cause = str(error) or type(error).__name__
        if cause != self._last_error:
            self._last_error = cause
            _log.warning("trouble with NATS", servers=self.places, error=cause)


def _messages(lines: list[bytes]) -> list[bytes]:
    if len(whole := b"\n".join(lines)) <= MESSAGE_BYTES or len(lines) == 1:
        return [whole]
    return _messages(lines[: len(lines) // 2]) + _messages(lines[len(lines) // 2 :])
