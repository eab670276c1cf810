"""The asking side of a call. bus.py gives the lines that travel."""

import asyncio
import itertools
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import orjson
from nats.aio.msg import Msg

from stakehall.messages.base import Call
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.transport.connection import AWAY, Connection
from stakehall.transport.metrics import CALLS
from stakehall.transport.tracing import request_id

CALL_PREFIX = "stakehall.call."
ANSWER_PREFIX = "stakehall.answer."
MAX_CALLS_IN_HAND = 20_000
"""For each core, and for each caller. Past it, calls are refused at once."""
BUSY = "the hall is overloaded; try again"

_RESEND_S = 0.05
_SWEEP_S = 0.1


@dataclass(slots=True)
class _Sent:
    call: Call[Any]
    address: str
    line: bytes
    then: Callable[[Any], object]
    began: float
    timeout_s: float
    received: bytes = b""


class Caller:
    def __init__(self, connection: Connection) -> None:
        self.on_push: Callable[[bytes], None] = lambda _: None
        """Gets each line that a service pushes for a watch."""
        self.shares: Callable[[str], int] = lambda _: 1
        """How many shares a service has, as far as this process has heard."""
        self._connection = connection
        self._loop = asyncio.get_running_loop()
        self._sent: dict[int, _Sent] = {}
        self._numbers = itertools.count(1)
        self._unserved: set[str] = set()
        self._is_sweeping = False
        self._inbox = f"{ANSWER_PREFIX}{connection.name}.{connection.id}."
        connection.listen(f"{self._inbox}>", self._on_answers)
        connection.on_disconnect.append(self._fail_all)

    def send(self, call: Call[Any], then: Callable[[Any], object], timeout_s: float) -> None:
        """`then` gets the answer or a Refusal, never before this returns."""
        if not self._connection.connected or len(self._sent) >= MAX_CALLS_IN_HAND:
            self._loop.call_soon(then, Unavailable(BUSY if self._connection.connected else AWAY))
            return
        call = call.routed(self.shares)
        number, address = next(self._numbers), call.address
        line = b"%d %b %b %b" % (number, type(call).__name__.encode(), request_id.get(), call.encode())
        self._sent[number] = _Sent(call, address, line, then, time.perf_counter(), timeout_s)
        self._connection.post(CALL_PREFIX + address, line, self._inbox + address)
        if not self._is_sweeping:
            self._is_sweeping = True
            self._loop.call_later(_SWEEP_S, self._sweep)

    def repeat(self, address: str) -> None:
        """Sends the unanswered calls to an address again. Every call is safe to repeat."""
        self._unserved.discard(address)
        for sent in self._sent.values():
            if sent.address == address:
                self._connection.post(CALL_PREFIX + address, sent.line, self._inbox + address)

    def _on_answers(self, message: Msg) -> None:
        if not message.data:  # NATS itself says that nobody serves the address
            address = message.subject.removeprefix(self._inbox)
            if cause := self._connection.write_faults.cause:
                for number in [number for number, sent in self._sent.items() if sent.address == address]:
                    self._settle(number, Unavailable(cause))
            elif address not in self._unserved:
                self._unserved.add(address)
                self._loop.call_later(_RESEND_S, self.repeat, address)
            return
        for line in message.data.split(b"\n"):
            digits, mark, body = line.split(b" ", 2)
            if mark == b"push":
                self.on_push(body)
            elif sent := self._sent.get(number := int(digits)):
                if mark == b"!":
                    self._settle(number, Refusal.of(orjson.loads(body)))
                elif (whole := body if mark == b"=" else _gather(sent, mark, body)) is not None:
                    self._settle(number, sent.call.answer.decode(whole))

    def _settle(self, number: int, outcome: object) -> None:
        if sent := self._sent.pop(number, None):
            CALLS.observe(type(sent.call).__name__, time.perf_counter() - sent.began)
            sent.then(outcome)

    def _sweep(self) -> None:
        now, self._is_sweeping = time.perf_counter(), bool(self._sent)
        if self._is_sweeping:
            self._loop.call_later(_SWEEP_S, self._sweep)
        for number, sent in [each for each in self._sent.items() if now - each[1].began > each[1].timeout_s]:
            silence = f"the {sent.address.partition('.')[0]} service did not answer; try again"
            self._settle(number, Unavailable(self._connection.write_faults.cause or silence))

    def _fail_all(self) -> None:
        for number in list(self._sent):
            self._settle(number, Unavailable(AWAY))


def _gather(sent: _Sent, mark: bytes, part: bytes) -> bytes | None:
    """Adds a part of a long answer, and returns the whole once it is there."""
    offset, size = map(int, mark.split(b"/"))
    if offset in (0, len(sent.received)):
        sent.received = sent.received[:offset] + part
    return sent.received if len(sent.received) == size else None
