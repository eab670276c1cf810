"""The base of every service's core: inputs and the time go in, and pages and messages come out."""

import heapq
import itertools
import pickle
from collections import deque
from collections.abc import Callable, Hashable, Mapping
from functools import partial
from random import Random
from types import GeneratorType
from typing import Any, cast

from stakehall.core.configuration import Configuration
from stakehall.core.flows import Flow, RunningFlow
from stakehall.core.outputs import Answer, Ask, Compute, Output, Read, ReplyTo, Resume, Turn
from stakehall.messages.base import CALL_TIMEOUT_MS, A, Call, Encodable, Notice
from stakehall.messages.records.notes import DAMAGE_KEY, DamageNote
from stakehall.messages.records.pages import FULL_PAGE_BYTES, Damaged, Page, PageRecord
from stakehall.messages.refusals import Refusal, Unavailable

SAVE_EVERY = 10_000
"""Records. A core with more things than that in its state saves after as many records as it has things."""
CLOCK_STEP_MS = 1000
"""The wall clock has been stepped if it moves this far against the monotonic one."""


class Core:
    """One share of a service's work.

    After any failure the shell drops it, and loads another from the journal.
    """

    journal: str | None = None
    addresses: tuple[str, ...] = ()
    """Where it takes calls."""

    def __init__(self, hall: Configuration, random: Random) -> None:
        self.hall = hall
        self.random = random
        self.calls: Mapping[type[Call[Any]], Callable[[Any], Encodable | Flow[Any]]] = {}
        self.notices: Mapping[type[Notice], Callable[[Any], object]] = {}
        self.gauges: Mapping[tuple[str, str], Callable[[], float]] = {}
        """By name and meaning."""
        self.now = 0
        """The wall clock, in Unix milliseconds."""
        self.steady = 0
        """A monotonic clock, in milliseconds. Timers run on it."""
        self.served_until = 0
        """The last time up to which all that it had decided is stored. An outage is counted from there."""
        self.caller = ""
        """Who made the call that is being taken."""
        self.batch = 0
        """The last ledger batch that the journal depends on."""
        self.is_ready = True
        """False while it is still loading what a start must read."""
        self.save_every = SAVE_EVERY
        self.unsaved = 0
        self.at_once: list[Ask | Read | Compute] = []
        """Outputs that show nothing, and so need not wait for a page.

        The shell empties it after each step.
        """
        self._turn = Turn(1)
        self._closed: deque[Turn] = deque()
        self._stored = 0
        self._timers: list[tuple[int, int, Callable[[], object]]] = []
        self._order = itertools.count()
        self._waiting: dict[Hashable, list[Resume]] = {}
        self._woken: deque[Resume] = deque()

    # What a service says.

    def restore(self, saved: bytes) -> None:
        """Takes up what `save` gave. The pages after it follow, through `fold`."""

    def fold(self, page: Page) -> None:
        """Brings the state up to date with a stored page."""

    def save(self) -> bytes:
        raise NotImplementedError

    def size(self) -> int:
        """How many things `save` would write."""
        return 0

    def start(self, served_until: int) -> None:
        """Begins work. `served_until` is when the last holder was last known to be serving, or 0."""

    def close_page(self) -> None:
        """The last chance to add to a page and its outputs."""

    def on_clock_step(self, step_ms: int) -> None:
        """The wall clock has jumped."""

    def has_deadlines(self) -> bool:
        """If so, the shell keeps noting that it is serving, so that an outage can be measured."""
        return False

    # What a shell does.

    def replay(self, page: Page) -> None:
        for record in page.records_of(DAMAGE_KEY):
            note = DamageNote.decode(record.data)
            raise Damaged(note.store, note.what)
        self.unsaved += page.data.count(b"\n")
        self.fold(page)

    def begin(self, now: int, steady: int, last_seq: int, served_until: int) -> None:
        self.now, self.steady, self.served_until = now, steady, served_until
        self._turn, self._stored = Turn(last_seq + 1), last_seq
        self.step(now, steady, self.start, served_until)

    def step(
        self, now: int, steady: int, action: Callable[..., object] | None = None, *inputs: object
    ) -> None:
        """Sets the time, runs the timers that are due, and then takes one input."""
        step_ms = (now - self.now) - (steady - self.steady)
        self.now, self.steady = now, steady
        if not -CLOCK_STEP_MS < step_ms < CLOCK_STEP_MS:
            self.on_clock_step(step_ms)
        last = next(self._order)  # a timer that is set meanwhile waits for the next step
        while self._timers and self._timers[0][0] <= steady and self._timers[0][1] < last:
            heapq.heappop(self._timers)[2]()
            self._finish_input()
        if action:
            action(*inputs)
        self._finish_input()
        if not self._turn.lines and self._turn.page == self._stored + 1:
            self.served_until = now

    def take_call(self, call: Call[Any], reply_to: ReplyTo) -> None:
        self.caller = reply_to.caller
        try:
            answer = self.calls[type(call)](call)
        except Refusal as refusal:
            self._answer(reply_to, refusal)
            return
        if isinstance(answer, GeneratorType):
            self.run(answer, partial(self._answer, reply_to))
        else:
            self._answer(reply_to, cast(Encodable, answer))

    @property
    def wake_at(self) -> int | None:
        """The monotonic time of the next timer."""
        return self._timers[0][0] if self._timers else None

    @property
    def backlog(self) -> int:
        """How many outputs wait for a page, roughly."""
        waiting = len(self._turn.outputs)
        return waiting + sum(len(turn.outputs) for turn in self._closed) if self._closed else waiting

    def next_turn(self) -> Turn | None:
        """What to store and send next. Call it again only after `note_stored`."""
        if not self._closed:
            self.turn_page()
        return self._closed.popleft() if self._closed else None

    def note_stored(self, turn: Turn) -> None:
        if turn.lines:
            self._stored, self.served_until = turn.page, turn.at

    # What a service can do.

    @property
    def page(self) -> int:
        """The number of the page that a record written now goes into."""
        return self._turn.page

    def is_stored(self, page: int) -> bool:
        return page <= self._stored

    def write(self, key: str, data: bytes, back: int = 0) -> None:
        """The records of one input go into one page, so all of them are stored or none."""
        self._turn.lines.append(PageRecord(key, back, data).encode())
        self._turn.size += len(data)
        self.unsaved += 1

    def turn_page_if_full(self) -> None:
        if self._turn.size >= FULL_PAGE_BYTES:
            self.turn_page()

    def send(self, output: Output, *, first: bool = False) -> None:
        """It leaves once everything written so far, and the rest of this page, is stored."""
        self._turn.outputs.insert(0 if first else len(self._turn.outputs), output)

    def report_damage(self, store: str, what: str) -> None:
        """Stops this journal's service for good.

        Storing the note proves that this core's state was current.
        """
        self.write(DAMAGE_KEY, DamageNote(store=store, what=what).encode())
        self.send(Damaged(store, what))

    def after(self, wait_ms: int, action: Callable[[], object]) -> None:
        heapq.heappush(self._timers, (self.steady + max(0, wait_ms), next(self._order), action))

    def every(self, period_ms: int, action: Callable[[], object]) -> None:
        """Runs an action now, and then at intervals."""
        self.after(period_ms, partial(self.every, period_ms, action))
        action()

    def run(self, flow: Flow[Any], done: Resume = lambda _: None) -> None:
        RunningFlow(flow, done).resume()

    def call(self, call: Call[Any], then: Resume = lambda _: None, timeout_ms: int = CALL_TIMEOUT_MS) -> None:
        """Calls another service at once. The call must not depend on anything that is not stored yet."""
        self.at_once.append(Ask(call, then, timeout_ms))

    def call_once_stored(self, call: Call[Any], then: Resume) -> None:
        """For a call that must not be made unless all that has been decided so far stands."""
        self.send(Ask(call, then, CALL_TIMEOUT_MS))

    def compute(self, work: Callable[[], object], then: Resume) -> None:
        """Has a pure function run away from the event loop, on a copy of its arguments as they are now."""
        self.at_once.append(Compute(pickle.dumps(work), then))

    def ask(self, call: Call[A], timeout_ms: int = CALL_TIMEOUT_MS) -> Flow[A]:
        """Like `call`, for a flow. Raises the other service's Refusal."""
        answer: A = yield partial(self.call, call, timeout_ms=timeout_ms)
        return answer

    def read_back(
        self, key: str, page: int, enough: Callable[[bytes], bool] | None = None
    ) -> Flow[list[bytes]]:
        """A key's records up to a page, oldest first: all of them, or from the latest that is `enough`."""
        found: list[bytes] = []
        while page:
            stored: Page | None = yield partial(self._read, page)
            if not (records := stored.records_of(key) if stored else []) or records[0].back >= page:
                raise Damaged(
                    self.journal or "", f"page {page}, which holds part of {key}, is missing or changed"
                )
            for record in reversed(records):
                found.append(record.data)
                if enough and enough(record.data):
                    return found[::-1]
            page = records[0].back
        return found[::-1]

    def sleep(self, wait_ms: int = 0) -> Flow[None]:
        """With no wait, it lets other inputs in."""
        yield lambda resume: self.after(wait_ms, partial(resume, None))

    def wait_for(self, key: Hashable, awaited: str) -> Flow[None]:
        """Waits for `signal`.

        Raises Unavailable, which names what was `awaited`, once its caller has gone.
        """
        yield partial(self._wait, key, awaited)

    def signal(self, key: Hashable) -> None:
        """Resumes the flows that wait for this key, once the present input has been dealt with."""
        if waiting := self._waiting.pop(key, None):
            self._woken.extend(waiting)
            waiting.clear()  # its timer still holds the list

    def _wait(self, key: Hashable, awaited: str, resume: Resume) -> None:
        if key not in self._waiting:
            self._waiting[key] = []
            self.after(CALL_TIMEOUT_MS, partial(self._give_up, key, awaited, self._waiting[key]))
        self._waiting[key].append(resume)

    def _give_up(self, key: Hashable, awaited: str, waiting: list[Resume]) -> None:
        if self._waiting.get(key) is waiting:
            for resume in self._waiting.pop(key):
                resume(Unavailable(f"{awaited} has not answered yet; try again"))

    def _read(self, page: int, resume: Resume) -> None:
        if page <= self._stored:
            self.at_once.append(Read(page, resume))
        else:
            self.send(Read(page, resume))

    def _answer(self, reply_to: ReplyTo, outcome: Encodable | Refusal) -> None:
        self._turn.outputs.append(
            Answer(reply_to, outcome if isinstance(outcome, Refusal) else outcome.encode())
        )

    def _finish_input(self) -> None:
        while self._woken:
            self._woken.popleft()(None)
        self.turn_page_if_full()

    def turn_page(self) -> None:
        """Closes the present page. What is written next goes into another."""
        self.close_page()
        turn = self._turn
        if not (turn.lines or turn.outputs):
            return
        turn.at, turn.batch = self.now, self.batch
        if turn.lines and self.unsaved >= max(self.save_every, self.size()):
            turn.saved, self.unsaved = self.save(), 0
        self._closed.append(turn)
        self._turn = Turn(turn.page + bool(turn.lines))
