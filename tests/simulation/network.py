"""Calls, answers and notices, as bytes that may be lost, repeated, delayed and reordered."""

import itertools
from collections import defaultdict

import orjson

from stakehall.core.outputs import ReplyTo
from stakehall.messages.base import CALL_TIMEOUT_MS
from stakehall.messages.calls.replicas import NowServing
from stakehall.messages.refusals import Refusal, Unavailable


class Network:
    def __init__(self, scheduler, faults, lobby_shards):
        self.servers = defaultdict(list)
        """By address. Each takes a call and a ReplyTo. All of them get each call, a deposed leader too."""
        self.hearers = defaultdict(list)
        """By kind of notice."""
        self.on_answer = []
        """Each gets a call, its caller and its outcome, at the moment that a service sends that."""
        self.on_push = []
        self.on_notice = []
        self._scheduler = scheduler
        self._faults = faults
        self._lobby_shards = lobby_shards
        self._unanswered = {}
        self._numbers = itertools.count(1)

    def call(self, caller, call, then, timeout_ms=CALL_TIMEOUT_MS):
        """`then` gets the answer or a Refusal, once."""
        call = call.routed(self._shards_heard_of)
        reply_to, address = ReplyTo(caller, next(self._numbers)), call.address
        request = address, type(call), call.encode(), reply_to
        self._unanswered[reply_to] = request, then
        self._carry(self._deliver_call, *request)
        self._scheduler.after(timeout_ms, self._time_out, reply_to)

    def answer(self, call, reply_to, outcome):
        for observe in self.on_answer:
            observe(call, reply_to.caller, outcome)
        is_refusal = isinstance(outcome, Refusal)
        self._carry(self._deliver_answer, reply_to, is_refusal, outcome.encode() if is_refusal else outcome)

    def push(self, caller, line):
        for observe in self.on_push:
            observe(caller, line)

    def announce(self, notice):
        for observe in self.on_notice:
            observe(notice)
        data = notice.encode()
        for hear in self.hearers[type(notice)]:
            self._carry(self._deliver_notice, hear, type(notice), data)

    def serve(self, address, take):
        """Callers then repeat their unanswered calls, as they do on hearing NowServing."""
        self.servers[address].append(take)
        self.announce(NowServing(address=address))
        for request, _ in self._unanswered.values():
            if request[0] == address:
                self._carry(self._deliver_call, *request)

    def _shards_heard_of(self, _service):
        """A gateway may not have heard of them all yet."""
        shards = self._lobby_shards()
        return shards if self._faults.random.random() < 0.5 else self._faults.random.randint(1, shards)

    def _carry(self, deliver, *message):
        faults = self._faults
        for _ in range(0 if faults.strikes("lose") else 1 + faults.strikes("repeat")):
            self._scheduler.after(faults.latency(), deliver, *message)

    def _deliver_call(self, address, kind, data, reply_to):
        for take in self.servers[address].copy():
            take(kind.decode(data), reply_to)

    def _deliver_answer(self, reply_to, is_refusal, data):
        if waiting := self._unanswered.pop(reply_to, None):
            (_, kind, _, _), then = waiting
            then(Refusal.of(orjson.loads(data)) if is_refusal else kind.answer.decode(data))

    def _deliver_notice(self, hear, kind, data):
        hear(kind.decode(data))

    def _time_out(self, reply_to):
        if waiting := self._unanswered.pop(reply_to, None):
            (address, *_), then = waiting
            then(Unavailable(f"the {address} service did not answer; try again"))
