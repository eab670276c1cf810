"""Calls and notices between services. Each is a line, and the connection packs lines into messages:

a call       NUMBER NAME REQUEST-ID JSON
an answer    NUMBER = BODY, or NUMBER ! REFUSAL; a long body goes in parts, each NUMBER OFFSET/SIZE PART
a push       0 push BODY, on the subject that the watcher's answers go to
a notice     JSON
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from typing import Any, TypeVar

import structlog
from nats.aio.msg import Msg

from stakehall.core.outputs import ReplyTo
from stakehall.messages.base import CALL_TIMEOUT_MS, A, Call, Encodable, Notice
from stakehall.messages.calls.replicas import NowServing
from stakehall.messages.errors import describe
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.transport.caller import ANSWER_PREFIX, CALL_PREFIX, MAX_CALLS_IN_HAND, Caller
from stakehall.transport.connection import MESSAGE_BYTES, Connection
from stakehall.transport.tracing import call_in_hand, request_id, trace

N = TypeVar("N", bound=Notice)
Handlers = Mapping[type[Call[Any]], Callable[[Any], Awaitable[Encodable]]]

NOTICE_PREFIX = "stakehall.notice."

_log = structlog.get_logger()


class Bus:
    def __init__(self, connection: Connection) -> None:
        self.caller = Caller(connection)
        self._connection = connection
        self._hearers: dict[type[Notice], list[Callable[[Any], object]]] = {}
        self._is_tracing: bool = _log.is_enabled_for(logging.DEBUG)
        self._traces: dict[ReplyTo, dict[str, str]] = {}
        """For the debug log, since a core's answer leaves with its page, outside its call's context."""
        self._hearers_of(NowServing).append(lambda serving: self.caller.repeat(serving.address))

    async def call(self, call: Call[A], timeout_s: float = CALL_TIMEOUT_MS / 1000) -> A:
        """Raises the service's Refusal.

        While nobody serves the address, it keeps trying until the time-out.
        """
        future: asyncio.Future[A] = asyncio.get_running_loop().create_future()
        self.caller.send(call, partial(resolve, future), timeout_s)
        return await future

    def send(self, call: Call[A], then: Callable[[A | Refusal], object]) -> None:
        """Like `call`, with no task: `then` gets the outcome later."""
        self.caller.send(call, then, CALL_TIMEOUT_MS / 1000)

    def announce(self, notice: Notice) -> None:
        self._connection.post(NOTICE_PREFIX + type(notice).__name__, notice.encode())

    @contextmanager
    def hearing(self, kind: type[N], on_notice: Callable[[N], object]) -> Iterator[None]:
        self._hearers_of(kind).append(on_notice)
        try:
            yield
        finally:
            self._hearers[kind].remove(on_notice)

    @contextmanager
    def serving(
        self,
        address: str,
        kinds: Iterable[type[Call[Any]]],
        on_call: Callable[[Call[Any], ReplyTo], object],
        *,
        is_shared: bool = True,
    ) -> Iterator[None]:
        """Passes on each call to an address. Give its outcome to `answer`.

        The calls to a shared address are dealt among its replicas. Any other gets them all, so that none is
        lost to a dead connection that NATS has not noticed yet.
        """
        by_name = {kind.__name__.encode(): kind for kind in kinds}

        def on_calls(message: Msg) -> None:
            if not message.reply.startswith(ANSWER_PREFIX):  # or an answer could be steered into a stream
                return
            for line in message.data.split(b"\n"):
                number, name, request, body = line.split(b" ", 3)
                reply_to = ReplyTo(message.reply, int(number))
                # NATS decides who may call each address, so a call counts only at its own.
                if (kind := by_name.get(name)) and (call := kind.decode(body)).address == address:
                    request_id.set(request)
                    call_in_hand.set(call)
                    if self._is_tracing and len(self._traces) < MAX_CALLS_IN_HAND:
                        self._traces[reply_to] = trace()
                    on_call(call, reply_to)
                else:
                    self.answer(reply_to, Unavailable("that part of the hall is being upgraded; try again"))

        listener = self._connection.listen(
            CALL_PREFIX + address, on_calls, queue="replicas" if is_shared else ""
        )
        announce = partial(self.announce, NowServing(address=address))
        announce()
        self._connection.on_connect.append(announce)  # the calls on their way through a lost node are gone
        try:
            yield
        finally:
            self._connection.on_connect.remove(announce)
            self._connection.stop_listening(listener)

    @asynccontextmanager
    async def answering(self, address: str, handlers: Handlers) -> AsyncIterator[None]:
        """Serves an address with a task for each call. It is for a service that has no core."""
        tasks: set[asyncio.Task[None]] = set()

        async def answer(call: Call[Any], reply_to: ReplyTo) -> None:
            try:
                self.answer(reply_to, (await handlers[type(call)](call)).encode())
            except Refusal as refusal:
                self.answer(reply_to, refusal)
            except Exception as error:
                _log.error("a call failed", error=describe(error))
                self.answer(reply_to, Unavailable("the hall failed"))

        def on_call(call: Call[Any], reply_to: ReplyTo) -> None:
            tasks.add(task := asyncio.create_task(answer(call, reply_to)))
            task.add_done_callback(tasks.discard)

        try:
            with self.serving(address, handlers, on_call):
                yield
        finally:
            for task in tasks:
                task.cancel()

    def answer(self, to: ReplyTo, outcome: bytes | Refusal) -> None:
        post, traced = self._connection.post, self._traces.pop(to, None) if self._traces else None
        if isinstance(outcome, Refusal):
            if traced:
                _log.debug("a call was refused", code=outcome.code, **traced)
            post(to.caller, b"%d ! %b" % (to.number, outcome.encode()))
        elif (size := len(outcome)) <= MESSAGE_BYTES:
            post(to.caller, b"%d = %b" % (to.number, outcome))
        else:
            for start in range(0, size, MESSAGE_BYTES):
                post(
                    to.caller,
                    b"%d %d/%d %b" % (to.number, start, size, outcome[start : start + MESSAGE_BYTES]),
                )

    def push(self, caller: str, line: bytes) -> None:
        """One that is too long for a message is dropped. Its watcher fetches it instead."""
        if len(line) <= 2 * MESSAGE_BYTES:
            self._connection.post(caller, b"0 push %b" % line)

    def _hearers_of(self, kind: type[Notice]) -> list[Callable[[Any], object]]:
        """A process subscribes to each kind once, and decodes each notice once."""
        if kind not in self._hearers:
            hearers = self._hearers[kind] = []

            def on_notices(message: Msg) -> None:
                for notice in map(kind.decode, message.data.split(b"\n")):
                    for on_notice in hearers.copy():
                        on_notice(notice)

            self._connection.listen(NOTICE_PREFIX + kind.__name__, on_notices)
        return self._hearers[kind]


def resolve(future: asyncio.Future[Any], outcome: object) -> None:
    """Gives a future its result, or the Refusal that came instead."""
    if future.done():
        return
    if isinstance(outcome, Refusal):
        future.set_exception(outcome)
    else:
        future.set_result(outcome)
