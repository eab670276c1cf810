"""One connection to NATS that never gives up.

Sending and listening are plain functions. They take effect in order, in one write for each turn of the loop.
"""

import asyncio
import itertools
import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from urllib.parse import urlsplit

import structlog
from nats.errors import Error as NatsError

from stakehall.log.access import Access
from stakehall.log.faults import describe
from stakehall.log.pending import Pending, Question, resolve
from stakehall.log.wire import FIRST_SID, Incoming, WireClient, publication, subscription, unsubscription
from stakehall.messages.refusals import Unavailable

REQUEST_TIMEOUT_S = 2.0
NO_RESPONDERS = "503"
AWAY = "the hall's store cannot be reached; try again"

_RETRY_S = 0.25
_log = structlog.get_logger()


@dataclass(eq=False, slots=True)
class Listener:
    link: "Link"
    sid: int
    subscription: bytes
    on_message: Callable[[Incoming], None]

    def close(self) -> None:
        self.link.forget(self)


class Link:
    def __init__(
        self, urls: Sequence[str], name: str, *, replicas: int = 1, access: Access | None = None
    ) -> None:
        """`name` is the service's, and its NATS user's. Raises ConfigError."""
        access = access or Access()
        self.name = name
        self.id = f"{name}-{secrets.token_hex(4)}"
        self.connected = False
        self.replicas = replicas
        """Of each stream that is made through this link."""
        self.has_own_user = bool(access.password or access.credentials) or any(
            urlsplit(url).username == name for url in urls
        )
        self.positions: dict[str, int] = {}
        """How far each stream that is being followed has been dealt with."""
        self.client = WireClient(self._deliver)
        self.on_connect: list[Callable[[], None]] = []
        """Called on every connection, since whatever was sent meanwhile is lost."""
        self.on_disconnect: list[Callable[[], None]] = []
        self.before_write: list[Callable[[], None]] = []
        """A last chance to send what has been gathering."""
        self.places = ", ".join(urlsplit(url).netloc.rpartition("@")[2] or "NATS" for url in urls)
        """The servers, without their credentials."""
        self._urls = list(urls)
        self._options = access.options(name)
        self._loop = asyncio.get_running_loop()
        self._listeners: dict[int, Listener] = {}
        self._sids = itertools.count(FIRST_SID)
        self._outbox: list[bytes] = []
        self._will_write = False
        self._lost = asyncio.Event()
        self._up = asyncio.Event()
        self._last_error = ""
        self._requests: Pending[Question] = Pending()
        self._inbox = self.new_inbox()
        self.listen(f"{self._inbox}.*", self._on_reply)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Connects in the background, and again whenever the connection is lost."""
        task = asyncio.create_task(self._run())
        try:
            yield
        finally:
            while task.cancel():  # nats-py can swallow one while it connects
                await asyncio.wait([task], timeout=_RETRY_S)
            with suppress(NatsError, OSError, TimeoutError):
                async with asyncio.timeout(1):
                    self.write_now()
                    await self.client.close()

    async def ready(self, within_s: float | None = None) -> None:
        try:
            async with asyncio.timeout(within_s):
                await self._up.wait()
        except TimeoutError:
            raise Unavailable(f"cannot reach NATS at {self.places}: {self._last_error}") from None

    def new_inbox(self) -> str:
        """Each service has a prefix of its own, so that NATS can keep it from hearing another's answers."""
        return f"_INBOX.{self.name}.{secrets.token_hex(8)}"

    def send(self, subject: str, data: bytes, reply: str = "", headers: bytes = b"") -> None:
        """Dropped while there is no connection."""
        if self.connected:
            self._outbox.append(publication(subject, reply, data, headers))
            self.write_soon()

    def request(
        self, subject: str, data: bytes, headers: bytes = b"", timeout_s: float = REQUEST_TIMEOUT_S
    ) -> asyncio.Future[Incoming]:
        if not self.connected:
            raise Unavailable(AWAY)
        future = self._loop.create_future()
        question = Question("the hall's store", self._loop.time() + timeout_s, partial(resolve, future))
        self.send(subject, data, f"{self._inbox}.{self._requests.add(question)}", headers)
        return future

    def listen(self, subject: str, on_message: Callable[[Incoming], None], queue: str = "") -> Listener:
        """Takes effect before anything that is sent after it."""
        sid = next(self._sids)
        listener = self._listeners[sid] = Listener(self, sid, subscription(subject, queue, sid), on_message)
        self._outbox.append(listener.subscription)
        self.write_soon()
        return listener

    def forget(self, listener: Listener) -> None:
        if self._listeners.pop(listener.sid, None):
            self._outbox.append(unsubscription(listener.sid))
            self.write_soon()

    def write_soon(self) -> None:
        if not self._will_write:
            self._will_write = True
            self._loop.call_soon(self.write_now)

    def write_now(self) -> None:
        try:
            for callback in self.before_write:
                callback()
        finally:
            outbox, self._outbox, self._will_write = self._outbox, [], False
        if outbox and self.connected:
            self.client.write(b"".join(outbox))

    def _deliver(self, sid: int, message: Incoming) -> None:
        if listener := self._listeners.get(sid):
            try:
                listener.on_message(message)
            except Exception as error:
                _log.error("a message could not be handled", subject=message.subject, error=describe(error))

    def _on_reply(self, message: Incoming) -> None:
        number = int(message.subject.rpartition(".")[2])
        if message.status == NO_RESPONDERS:
            self._requests.settle(number, Unavailable("the hall's store is not ready; try again"))
        else:
            self._requests.settle(number, message)

    async def _run(self) -> None:
        """nats-py reconnects by itself, but closes for good on some errors: then a new client takes over."""
        while True:
            try:
                await self._connect()
                while not self.client.is_closed:
                    self._lost.clear()
                    await self._lost.wait()
            except Exception as error:
                await self._on_error(error)
            await self._on_lost()
            with suppress(NatsError, OSError):
                await self.client.close()
            await asyncio.sleep(_RETRY_S)

    async def _connect(self) -> None:
        self.client = WireClient(self._deliver)
        await self.client.connect(
            self._urls,
            name=self.id,
            inbox_prefix=f"_INBOX.{self.name}",
            max_reconnect_attempts=-1,
            reconnect_time_wait=_RETRY_S,  # type: ignore[arg-type]
            ping_interval=2,
            max_outstanding_pings=3,
            pending_size=0,
            error_cb=self._on_error,
            disconnected_cb=self._on_lost,
            closed_cb=self._on_lost,
            reconnected_cb=self._on_found,
            **self._options,
        )
        await self._on_found()

    async def _on_found(self) -> None:
        if self._last_error:
            _log.info("connected to NATS", servers=self.places)
        self._last_error = ""
        self._outbox = [listener.subscription for listener in self._listeners.values()]
        self.connected = True
        self._up.set()
        self.write_soon()
        for callback in self.on_connect.copy():
            callback()

    async def _on_lost(self) -> None:
        self.connected = False
        self._up.clear()
        self._lost.set()
        self._requests.fail_all(AWAY)
        for callback in self.on_disconnect.copy():
            callback()

    async def _on_error(self, error: Exception) -> None:
        cause = str(error) or type(error).__name__
        if cause != self._last_error:
            self._last_error = cause
            _log.warning("trouble with NATS", servers=self.places, error=cause)
