"""Calls and notices between services. Each is a line, and post.py bundles them:

a call       ID NAME REQUEST JSON
an answer    ID SIZE BODY, or ID ! REFUSAL; a long body goes ahead in parts, each ID + PART
a notice     JSON
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from typing import Any, TypeVar

import structlog

from stakehall.log.caller import ANSWER_PREFIX, BUSY, CALL_PREFIX, MAX_CALLS_IN_HAND, Caller
from stakehall.log.faults import describe
from stakehall.log.link import Link
from stakehall.log.pending import resolve
from stakehall.log.post import BUNDLE_BYTES, Post
from stakehall.log.tracing import call_in_hand, request_id
from stakehall.log.wire import Incoming
from stakehall.messages.base import A, Call, Encodable, Notice, Unreadable
from stakehall.messages.calls.replicas import NowServing
from stakehall.messages.refusals import Refusal, Unavailable

N = TypeVar("N", bound=Notice)
Handler = Callable[[Any], Awaitable[Encodable]]
Handlers = Mapping[type[Call[Any]], Handler]

CALL_TIMEOUT_S = 5.0

_Tasks = set[asyncio.Task[None]]

_FINISH_S = 0.3
_log = structlog.get_logger()


class Bus:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._loop = asyncio.get_running_loop()
        self._post = Post(link)
        self._caller = Caller(link)
        link.listen(_notice_subject(NowServing), self._on_now_serving)

    async def call(self, call: Call[A], timeout_s: float = CALL_TIMEOUT_S) -> A:
        """Raises the service's Refusal. While nobody serves the address, it keeps trying."""
        future: asyncio.Future[A] = self._loop.create_future()
        number = self._caller.send(call, partial(resolve, future), timeout_s)
        try:
            return await future
        finally:
            self._caller.forget(number)

    def send(self, call: Call[A], then: Callable[[A | Refusal], None]) -> None:
        """Like `call`, with no task. Either it raises at once, or `then` is given the outcome later."""
        self._caller.send(call, then, CALL_TIMEOUT_S)

    @asynccontextmanager
    async def serving(self, address: str, handlers: Handlers) -> AsyncIterator[None]:
        """Answers calls. On leaving, those in hand get a moment to finish, and the rest are refused."""
        by_name = {kind.__name__.encode(): (kind, handler) for kind, handler in handlers.items()}
        tasks: _Tasks = set()

        def on_calls(message: Incoming) -> None:
            if not message.reply.startswith(ANSWER_PREFIX):  # or an answer could be steered into a stream
                return
            caller = message.reply.rpartition(".")[0] + ".all"
            for line in message.data.split(b"\n"):
                number, name, body = line.split(b" ", 2)
                if name not in by_name or len(tasks) >= MAX_CALLS_IN_HAND:
                    cause = BUSY if name in by_name else "that part of the hall is being upgraded; try again"
                    self._refuse(caller, number, Unavailable(cause))
                    continue
                tasks.add(self._loop.create_task(self._answer(caller, number, *by_name[name], body, tasks)))

        listener = self._link.listen(CALL_PREFIX + address, on_calls, queue="replicas")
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
        self._post.add(_notice_subject(type(notice)), notice.encode())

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

    async def _answer(
        self, caller: str, number: bytes, kind: type[Call[Any]], handler: Handler, body: bytes, tasks: _Tasks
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
            while len(answer) > BUNDLE_BYTES:
                self._post.add(caller, b"%b + %b" % (number, answer[:BUNDLE_BYTES]))
                answer = answer[BUNDLE_BYTES:]
            self._post.add(caller, b"%b %d %b" % (number, size, answer))
        finally:
            tasks.discard(asyncio.current_task(self._loop))  # a done-callback would cost a turn of the loop

    def _refuse(self, caller: str, number: bytes, refusal: Refusal) -> None:
        self._post.add(caller, b"%b ! %b" % (number, refusal.encode()))

    def _on_now_serving(self, message: Incoming) -> None:
        self._caller.repeat_unanswered(
            {NowServing.decode(line).address for line in message.data.split(b"\n")}
        )


def _notice_subject(kind: type[Notice]) -> str:
    return f"hall.notice.{kind.__name__}"
