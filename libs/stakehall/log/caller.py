"""The asking side of a call. bus.py gives the lines that travel."""

import asyncio
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

import orjson

from stakehall.log.link import AWAY, NO_RESPONDERS, Link
from stakehall.log.metrics import CALLS
from stakehall.log.pending import Pending, Question
from stakehall.log.post import Post
from stakehall.log.tracing import request_id
from stakehall.log.wire import Incoming
from stakehall.messages.base import A, Call
from stakehall.messages.refusals import Refusal, Unavailable

CALL_PREFIX = "hall.call."
ANSWER_PREFIX = "hall.answer."
MAX_CALLS_IN_HAND = 20_000
"""For each address, and for each caller. Past it, calls are refused at once."""
BUSY = "the hall is overloaded; try again"

_RESEND_S = 0.05
_UNANSWERED_S = 0.5


@dataclass(slots=True)
class _Sent(Question):
    call: Call[Any]
    began: float
    line: bytes = b""
    received: bytes = b""
    bundle: int = 0
    """The first call of the message that it last went in."""
    sent_at: float = float("inf")

    def finish(self, outcome: object) -> None:
        CALLS.observe(type(self.call).__name__, time.perf_counter() - self.began)
        self.then(outcome)


class Caller:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._loop = asyncio.get_running_loop()
        self._pending: Pending[_Sent] = Pending()
        self._sent = self._pending.questions
        self._post = Post(link, self._label)
        self._inbox = f"{ANSWER_PREFIX}{link.name}.{link.id}"
        link.listen(f"{self._inbox}.*", self._on_answers)
        link.on_disconnect.append(lambda: self._pending.fail_all(AWAY))

    def send(self, call: Call[A], then: Callable[[A | Refusal], None], timeout_s: float) -> int:
        if not self._link.connected or len(self._sent) >= MAX_CALLS_IN_HAND:
            raise Unavailable(BUSY if self._link.connected else AWAY)
        address = call.address
        service = f"the {address.partition('.')[0]} service"
        sent = _Sent(service, self._loop.time() + timeout_s, then, call, time.perf_counter())
        number = self._pending.add(sent)
        sent.line = b"%d %b %b %b" % (number, type(call).__name__.encode(), request_id.get(), call.encode())
        self._post.add(CALL_PREFIX + address, sent.line)
        return number

    def forget(self, number: int) -> None:
        self._sent.pop(number, None)

    def repeat_unanswered(self, addresses: Collection[str]) -> None:
        """Spares them their time-out once another replica serves. Any call may be made twice."""
        before = self._loop.time() - _UNANSWERED_S  # a later one may have reached the new replica
        self._repeat(
            lambda sent: sent.sent_at < before and sent.call.address in addresses and not sent.received
        )

    def _repeat(self, is_wanted: Callable[[_Sent], bool]) -> None:
        for sent in filter(is_wanted, self._sent.values()):
            self._post.add(CALL_PREFIX + sent.call.address, sent.line)

    def _label(self, lines: list[bytes]) -> str:
        """If nobody listens, NATS says so to this subject, which names the calls to send again."""
        now, first = self._loop.time(), 0
        for line in lines:
            number = int(line[: line.index(b" ")])
            first = first or number
            if sent := self._sent.get(number):
                sent.bundle, sent.sent_at = first, now
        return f"{self._inbox}.{first}"

    def _on_answers(self, message: Incoming) -> None:
        if message.status == NO_RESPONDERS:
            bundle = int(message.subject.rpartition(".")[2])
            self._loop.call_later(_RESEND_S, self._repeat, lambda sent: sent.bundle == bundle)
            return
        for line in message.data.split(b"\n"):
            digits, mark, body = line.split(b" ", 2)
            if not (sent := self._sent.get(number := int(digits))):
                continue
            if mark == b"!":
                self._pending.settle(number, Refusal.of(orjson.loads(body)))
                continue
            sent.received += body
            if mark != b"+" and len(sent.received) == int(mark):
                self._pending.settle(number, sent.call.answer.decode(sent.received))
