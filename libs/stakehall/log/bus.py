"""Calls and notices between services.

Whatever is bound for one subject in one turn of the event loop travels as one NATS message, a line each:

    a call       ID NAME REQUEST JSON
    an answer    ID SIZE BODY, or ID ! REFUSAL; a long body goes ahead in parts, each ID + PART
    a notice     JSON
"""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import orjson
import structlog

from stakehall.events.base import A, Call, Notice, Unreadable, Wire
from stakehall.events.refusals import Refusal, Unavailable
from stakehall.events.replicas import NowServing
from stakehall.log.faults import describe
from stakehall.log.link import AWAY, NO_RESPONDERS, Link
from stakehall.log.metrics import call_timer
from stakehall.log.pending import Pending
from stakehall.log.tracing import call_in_hand, request_id
from stakehall.log.wire import Incoming

N = TypeVar("N", bound=Notice)
Handlers = Mapping[type[Call[Any]], Callable[[Any], Awaitable[Wire]]]

CALL_TIMEOUT_S = 5.0
MAX_CALLS_IN_HAND = 20_000
"""For each address, and for each caller. Past it, calls are refused at once."""

_CALLS = "hall.call."
_ANSWERS = "hall.answer."
_PART_BYTES = 400_000
_RESEND_S = 0.05
_FINISH_S = 0.3
_UNANSWERED_S = 0.5
_BUSY = "the hall is overloaded; try again"
_log = structlog.get_logger()


@dataclass(slots=True)
class _Sent:
    subject: str
    line: bytes
    answer: type[Wire]
    received: bytes = b""
    bundle: int = 0
    """The first call of the message that it last went in."""
    at: float = math.inf


class Bus:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._loop = asyncio.get_running_loop()
        self._calls: Pending[Any] = Pending()
        self._sent: dict[int, _Sent] = {}
        self._lines: dict[str, list[bytes]] = {}
        self._inbox = f"{_ANSWERS}{link.name}.{link.id}"
        link.listen(f"{self._inbox}.*", self._on_answers)
        link.before_write.append(self._flush)
        link.listen(_notice_subject(NowServing), self._on_now_serving)
        link.on_disconnect.append(lambda: self._calls.fail_all(AWAY))

    async def call(self, call: Call[A], timeout_s: float = CALL_TIMEOUT_S) -> A:
        """Raises the service's Refusal. While nobody serves the address, it keeps trying."""
        if not self._link.connected or len(self._calls) >= MAX_CALLS_IN_HAND:
            raise Unavailable(_BUSY if self._link.connected else AWAY)
        address = call.address
        number, future = self._calls.add(f"the {address.partition('.')[0]} service", timeout_s)
        name, began = type(call).__name__, time.perf_counter()
        line = b"%d %b %b %b" % (number, name.encode(), request_id.get(), call.encode())
        sent = self._sent[number] = _Sent(_CALLS + address, line, call.answer)
        self._post(sent.subject, line)
        try:
            answer: A = await future
            return answer
        finally:
            del self._sent[number]
            call_timer(name)(time.perf_counter() - began)

    @asynccontextmanager
    async def serving(self, address: str, handlers: Handlers) -> AsyncIterator[None]:
        """Answers calls. On leaving, those in hand get a moment to finish, and the rest are refused."""
        by_name = {kind.__name__.encode(): (kind, handler) for kind, handler in handlers.items()}
        tasks: set[asyncio.Task[None]] = set()

        def on_calls(message: Incoming) -> None:
            if not message.reply.startswith(_ANSWERS):  # or an answer could be steered into a stream
                return
            caller = message.reply.rpartition(".")[0] + ".all"
            for line in message.data.split(b"\n"):
                number, name, body = line.split(b" ", 2)
                if name not in by_name or len(tasks) >= MAX_CALLS_IN_HAND:
                    cause = _BUSY if name in by_name else "that part of the hall is being upgraded; try again"
                    self._refuse(caller, number, Unavailable(cause))
                    continue
                task = self._loop.create_task(self._answer(caller, number, *by_name[name], body))
                tasks.add(task)
                task.add_done_callback(tasks.discard)

        listener = self._link.listen(_CALLS + address, on_calls, queue="replicas")
        self.announce(NowServing(address=address))
        try:
            yield
        finally:
            listener.close()
            try:
                if tasks:
                    await asyncio.wait(tasks, timeout=_FINISH_S)
            finally:
                for task in tasks:
                    task.cancel()

    def announce(self, notice: Notice) -> None:
        self._post(_notice_subject(type(notice)), notice.encode())

    @contextmanager
    def hearing(self, kind: type[N], on_notice: Callable[[N], object]) -> Iterator[None]:
        def on_notices(message: Incoming) -> None:
            for line in message.data.split(b"\n"):
                on_notice(kind.decode(line))

        listener = self._link.listen(_notice_subject(kind), on_notices)
        try:
            yield
        finally:
            listener.close()

    def _flush(self) -> None:
        """The link calls this before each write, its last one included."""
        posted, self._lines = self._lines, {}
        for subject, lines in posted.items():
            for some in _bundles(lines):
                reply = self._label(some) if subject.startswith(_CALLS) else ""
                self._link.send(subject, b"\n".join(some), reply)

    def _label(self, lines: list[bytes]) -> str:
        """If nobody listens, NATS says so to this subject, which names the calls to send again."""
        numbers = [int(line[: line.index(b" ")]) for line in lines]
        now = time.monotonic()
        for number in numbers:
            if sent := self._sent.get(number):
                sent.bundle, sent.at = numbers[0], now
        return f"{self._inbox}.{numbers[0]}"

    def _post(self, subject: str, line: bytes) -> None:
        self._link.write_soon()
        self._lines.setdefault(subject, []).append(line)

    async def _answer(
        self,
        caller: str,
        number: bytes,
        kind: type[Call[Any]],
        handler: Callable[[Any], Awaitable[Wire]],
        body: bytes,
    ) -> None:
        try:
            request, _, fields = body.partition(b" ")
            request_id.set(request)
            call_in_hand.set(call := kind.decode(fields))
            answer = (await handler(call)).encode()
        except Refusal as refusal:
            _log.debug("a call was refused", code=refusal.code)
            self._refuse(caller, number, refusal)
        except asyncio.CancelledError:
            self._refuse(caller, number, Unavailable("the work is moving to another replica; try again"))
            raise
        except Exception as error:
            _log.error("a call failed", call=kind.__name__, error=describe(error))
            cause = f"the log cannot be read: {error}" if isinstance(error, Unreadable) else "the hall failed"
            self._refuse(caller, number, Unavailable(cause))
        else:
            size = len(answer)
            while len(answer) > _PART_BYTES:
                self._post(caller, b"%b + %b" % (number, answer[:_PART_BYTES]))
                answer = answer[_PART_BYTES:]
            self._post(caller, b"%b %d %b" % (number, size, answer))

    def _refuse(self, caller: str, number: bytes, refusal: Refusal) -> None:
        self._post(caller, b"%b ! %b" % (number, refusal.encode()))

    def _on_answers(self, message: Incoming) -> None:
        if message.status == NO_RESPONDERS:
            self._loop.call_later(_RESEND_S, self._resend, int(message.subject.rpartition(".")[2]))
            return
        for line in message.data.split(b"\n"):
            number, mark, body = line.split(b" ", 2)
            self._on_answer(int(number), mark, body)

    def _on_answer(self, number: int, mark: bytes, body: bytes) -> None:
        if not (sent := self._sent.get(number)):
            return
        if mark == b"!":
            self._calls.fail(number, Refusal.of(orjson.loads(body)))
            return
        sent.received += body
        if mark != b"+" and len(sent.received) == int(mark):
            self._calls.answer(number, sent.answer.decode(sent.received))

    def _resend(self, bundle: int) -> None:
        for sent in self._sent.values():
            if sent.bundle == bundle:
                self._post(sent.subject, sent.line)

    def _on_now_serving(self, message: Incoming) -> None:
        """Spares them the wait for their time-out. Any call may be made twice."""
        before = time.monotonic() - _UNANSWERED_S  # a later one may have reached the new replica
        subjects = {_CALLS + NowServing.decode(line).address for line in message.data.split(b"\n")}
        for sent in self._sent.values():
            if sent.subject in subjects and sent.at < before and not sent.received:
                self._post(sent.subject, sent.line)


def _notice_subject(kind: type[Notice]) -> str:
    return f"hall.notice.{kind.__name__}"


def _bundles(lines: list[bytes]) -> Iterator[list[bytes]]:
    """NATS takes at most 1 MiB in a message."""
    start = size = 0
    for index, line in enumerate(lines):
        if size > _PART_BYTES:
            yield lines[start:index]
            start, size = index, 0
        size += len(line)
    yield lines[start:]
