"""The one shell: runs a core on NATS.

It feeds the core whatever arrives, stores its next page, and then sends.
"""

import asyncio
import time
from collections.abc import Callable, Coroutine, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from random import SystemRandom
from typing import Any

import structlog

from stakehall.core.base import Core
from stakehall.core.configuration import Configuration
from stakehall.core.outputs import Answer, Ask, Compute, Output, Push, Read, ReplyTo, Turn
from stakehall.messages.base import Call, Notice, Unreadable
from stakehall.messages.errors import describe
from stakehall.messages.records.pages import Damaged
from stakehall.messages.refusals import Unavailable
from stakehall.service.computation import computed
from stakehall.service.context import Context, now_ms
from stakehall.service.gauges import gauge
from stakehall.service.leases import Lease
from stakehall.service.loading import load_core
from stakehall.store.journal import Journal
from stakehall.store.projections import SavedProjection
from stakehall.store.streams import Conflict
from stakehall.transport.caller import BUSY, MAX_CALLS_IN_HAND
from stakehall.transport.waiting import stop_task

MakeCore = Callable[[Configuration, Any, int], Core]
"""Takes the configuration, a source of randomness and the share of the work."""

MARK_EVERY_S = 2.0
COMPUTATIONS_AT_ONCE = 2
_FINISH_S = 0.5
_log = structlog.get_logger()


async def run_cores(context: Context, service: str, make_core: MakeCore, shares: int = 1) -> None:
    """Runs a core for each share of a service's work that this replica holds."""
    await context.leases(service, lambda lease: Shell(context, lease, make_core).run(), shares).run()


class Shell:
    def __init__(self, context: Context, lease: Lease, make_core: MakeCore) -> None:
        self._context = context
        self._bus = context.bus
        self._lease = lease
        self._make_core = partial(make_core, context, SystemRandom(), lease.share)
        self._core = self._make_core()
        self._journal = Journal(context.connection, name) if (name := self._core.journal) else None
        self._saved = SavedProjection(context.connection, name) if name else None
        self._loop = asyncio.get_running_loop()
        self._has_work = asyncio.Event()
        self._failure: Exception | None = None
        """Once it is set, the core gets no more inputs."""
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at: int | None = None
        self._computing = asyncio.Semaphore(COMPUTATIONS_AT_ONCE)
        self._tasks: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        """Serves until it is cancelled or anything fails. The next shell then starts from what is stored."""
        served_until = await self._load()
        core, journal = self._core, self._journal
        with ExitStack() as stack:
            for address in core.addresses:
                stack.enter_context(self._bus.serving(address, core.calls, self._on_call, is_shared=False))
            for kind, on_notice in core.notices.items():
                stack.enter_context(self._bus.hearing(kind, partial(self._step, on_notice)))
            for (name, meaning), read in core.gauges.items():
                stack.enter_context(gauge(f"stakehall_{name}", meaning, read))
            core.begin(now_ms(), _steady_ms(), journal.chain.seq if journal else 0, served_until)
            self._step()
            writing = asyncio.create_task(self._store_and_send())
            if journal:
                self._spawn(self._keep_mark(journal))
            try:
                await asyncio.wait([writing])
            finally:
                stack.close()
                await self._stop(writing)
        raise self._failure or Unavailable("the shell has stopped")

    async def _load(self) -> int:
        """Returns when the journal was last served."""
        if not (journal := self._journal) or not self._saved:
            return 0
        await journal.ensure()
        mark = await journal.checked_mark()
        self._core = await load_core(self._core, self._make_core, journal, self._saved)
        return journal.chain.served_until(mark)

    def _on_call(self, call: Call[Any], reply_to: ReplyTo) -> None:
        if not self._lease.is_held():
            self._bus.answer(reply_to, Unavailable("the work is moving to another replica; try again"))
        elif self._core.backlog >= MAX_CALLS_IN_HAND:
            self._bus.answer(reply_to, Unavailable(BUSY))
        elif not self._failure:
            self._step(self._core.take_call, call, reply_to)
            if self._failure:  # or its caller would repeat it to the next core
                self._bus.answer(reply_to, Unavailable("the hall failed"))

    def _step(self, action: Callable[..., object] | None = None, *inputs: object) -> None:
        if self._failure:
            return
        core = self._core
        if not self._lease.is_held():  # as after a freeze, which the next core counts as an outage
            self._failure = Unavailable("the work is moving to another replica")
            self._has_work.set()
            return
        try:
            core.step(now_ms(), _steady_ms(), action, *inputs)
        except Exception as error:
            _log.error("a core failed", journal=core.journal, error=describe(error))
            self._failure = error
        if core.at_once:
            outputs, core.at_once = core.at_once, []
            self._send(outputs)
        self._has_work.set()

    async def _store_and_send(self) -> None:
        """One page is in flight at a time. Whatever the core decides meanwhile goes into the next."""
        core = self._core
        while not self._failure:
            self._has_work.clear()
            turn = None
            try:
                while not self._failure and (turn := core.next_turn()):
                    self._set_timer()
                    await self._store(turn)
                    self._send(turn.outputs)
            except Exception as error:
                self._failure = error
                cause = error if isinstance(error, Unavailable) else Unavailable("the hall failed")
                for output in turn.outputs if turn else ():
                    if isinstance(output, Answer):
                        self._bus.answer(output.to, cause)
                return
            if core.is_ready and not self._lease.serving:
                self._lease.now_serving()
            self._set_timer()
            if not self._failure:
                await self._has_work.wait()

    async def _store(self, turn: Turn) -> None:
        if turn.lines and self._journal and self._saved:
            page = await self._journal.append(turn.at, turn.lines, turn.batch)
            self._core.note_stored(turn)
            if turn.saved:
                self._spawn(self._saved.save(page.head, turn.saved))

    def _send(self, outputs: Sequence[Output]) -> None:
        bus = self._bus
        for output in outputs:
            if type(output) is Answer:
                bus.answer(*output)
            elif type(output) is Push:
                bus.push(*output)
            elif isinstance(output, Ask):
                bus.caller.send(output.call, partial(self._step, output.then), output.timeout_ms / 1000)
            elif isinstance(output, Read):
                self._spawn(self._read(output))
            elif isinstance(output, Compute):
                self._spawn(self._compute(output))
            elif isinstance(output, Damaged):
                self._failure = output
            elif isinstance(output, Notice):
                bus.announce(output)

    async def _read(self, read: Read) -> None:
        assert self._journal
        try:
            self._step(read.then, await self._journal.page(read.page))
        except (Unavailable, Unreadable) as error:
            self._step(read.then, error)

    async def _compute(self, compute: Compute) -> None:
        async with self._computing:
            self._step(compute.then, await computed(compute.pickled_work))

    def _set_timer(self) -> None:
        if (at := self._core.wake_at) is not None and (self._timer_at is None or at < self._timer_at):
            if self._timer:
                self._timer.cancel()
            self._timer_at, self._timer = (
                at,
                self._loop.call_later((at - _steady_ms()) / 1000, self._on_timer),
            )

    def _on_timer(self) -> None:
        self._timer_at = None
        self._step()

    async def _keep_mark(self, journal: Journal) -> None:
        """Also finds out if another has written, which a core that only answers reads would never learn."""
        marked = None
        while True:
            with suppress(Unavailable):
                if marked == (head := journal.chain.head) and await journal.stream.end() >= self._core.page:
                    self._failure = self._failure or Conflict()
                    self._has_work.set()
                    return
                if marked != head or self._core.has_deadlines():
                    await journal.mark(self._core.served_until)
                    marked = head
            await asyncio.sleep(MARK_EVERY_S)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks.add(task := self._loop.create_task(work))
        task.add_done_callback(self._tasks.discard)

    async def _stop(self, writing: asyncio.Task[None]) -> None:
        """The page in flight gets a moment to finish, and then the mark is made exact."""
        was_sound = not self._failure
        self._failure = self._failure or Unavailable("the work is moving to another replica")
        self._has_work.set()
        if self._timer:
            self._timer.cancel()
        await asyncio.wait([writing], timeout=_FINISH_S)
        await asyncio.gather(*map(stop_task, [writing, *self._tasks]))
        if self._journal and was_sound and self._lease.is_held():
            with suppress(Unavailable, TimeoutError):
                async with asyncio.timeout(_FINISH_S):
                    await self._journal.mark(self._core.served_until)


def _steady_ms() -> int:
    return time.monotonic_ns() // 1_000_000
