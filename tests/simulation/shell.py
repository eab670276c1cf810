"""What stakehall.service.shell does for a core, with the scheduler in the place of asyncio and NATS."""

import pickle
from copy import copy
from functools import partial

from stakehall.core.outputs import Answer, Ask, Compute, Push, Read
from stakehall.messages.records.pages import Damaged
from stakehall.messages.refusals import Unavailable
from stakehall.service.shell import MARK_EVERY_S
from stakehall.store.streams import Conflict
from tests.simulation.store import MemoryJournal

STORE_TIMEOUT_MS = 2000
COMPUTE_MS = 200


class SimulatedShell:
    """One core's life, from loading it to its first failure. An exception from the core ends the run."""

    def __init__(self, hall, name, core, on_failure):
        self.name = name
        self.core = core
        self.journal = MemoryJournal(hall.stream(core.journal)) if core.journal else None
        self.is_serving = False
        self._hall = hall
        self._scheduler, self._network, self._faults = hall.scheduler, hall.network, hall.faults
        self._on_failure = on_failure
        self._is_storing = False
        self._calls = {}
        self._hearers = {kind: partial(self._step, hear) for kind, hear in core.notices.items()}
        self._timer_at = None
        self._mark_at = 0
        self._marked = None
        self._steady_offset = hall.faults.random.randrange(10**6)
        """No two machines share a monotonic clock."""

    def load(self):
        """Returns when the journal's last writer was last known to be serving."""
        if not (journal := self.journal):
            return 0
        mark, saved = journal.checked_mark(), journal.stream.saved
        if saved and (page := journal.page(saved[0].n)) and page.head == saved[0]:
            self.core.restore(saved[1])
            self.core.batch = page.batch
            journal.go_on_from(page)
            self._faults.count("start from a saved state")
        for page in journal.read_on():
            self.core.replay(page)
        return journal.chain.served_until(mark)

    def serve(self, served_until):
        core, self.is_serving = self.core, True
        for address in core.addresses:
            self._network.serve(address, self._on_call)
        for kind, hear in self._hearers.items():
            self._network.hearers[kind].append(hear)
        core.begin(*self._clocks(), self.journal.chain.seq if self.journal else 0, served_until)
        self._step()

    def stop(self, *, cleanly=False):
        """A page that is on its way may still be stored."""
        if not self.is_serving:
            return
        self.is_serving = False
        for address in self.core.addresses:
            self._network.servers[address].remove(self._on_call)
        for kind, hear in self._hearers.items():
            self._network.hearers[kind].remove(hear)
        if cleanly and self.journal:
            self.journal.mark(self.core.served_until)

    def wake(self):
        self._timer_at = None
        self._step()

    def _clocks(self):
        return self._scheduler.now, self._scheduler.steady + self._steady_offset

    def _on_call(self, call, reply_to):
        self._calls[reply_to] = call
        self._step(self.core.take_call, call, reply_to)

    def _step(self, action=None, *inputs):
        if not self.is_serving:
            return
        core = self.core
        core.step(*self._clocks(), action, *inputs)
        if core.at_once:
            outputs, core.at_once = core.at_once, []
            self._send(outputs)
        self._store_and_send()
        if self.journal and self.is_serving and self._scheduler.steady >= self._mark_at:
            self._keep_mark()

    def _keep_mark(self):
        journal, self._mark_at = self.journal, self._scheduler.steady + 1000 * MARK_EVERY_S
        if self._marked == journal.chain.head and len(journal.stream.messages) >= self.core.page:
            self._fail(Conflict())
        elif self._marked != journal.chain.head or self.core.has_deadlines():
            journal.mark(self.core.served_until)
            self._marked = journal.chain.head

    def _store_and_send(self):
        while self.is_serving and not self._is_storing and (turn := self.core.next_turn()):
            if turn.lines:
                self._is_storing = True
                self._scheduler.after(self._faults.latency(), self._append, turn)
            else:
                self._send(turn.outputs)
        self._set_timer()

    def _append(self, turn):
        """The page reaches the store, whatever has become of its writer."""
        faults, writer = self._faults, MemoryJournal(self.journal.stream)
        writer.chain = copy(self.journal.chain)
        try:
            if faults.strikes("fail an append"):
                raise Unavailable("the hall's store refused")
            is_stale = self.journal.chain.seq < len(self.journal.stream.messages)
            unchecked = is_stale and faults.strikes("let a second append through")
            page = writer.append(turn.at, turn.lines, turn.batch, unchecked=unchecked)
        except Unavailable as error:
            self._scheduler.after(faults.latency(), self._fail, error, turn)
            return
        if faults.strikes("lose an append's answer"):
            self._scheduler.after(STORE_TIMEOUT_MS, self._fail, Unavailable("the store did not answer"), turn)
        else:
            self._scheduler.after(faults.latency(), self._on_stored, turn, page)

    def _on_stored(self, turn, page):
        if not self.is_serving:
            return
        self._is_storing = False
        self.journal.chain.advance(page)
        self.core.note_stored(turn)
        if turn.saved and not self._faults.strikes("lose a saved state"):
            self.journal.stream.saved = page.head, turn.saved
        self._send(turn.outputs)
        self._store_and_send()
        if self.is_serving and not self._is_storing:
            self._hall.note_idle(self)

    def _fail(self, error, turn=None):
        if not self.is_serving:
            return
        self._send(Answer(each.to, error) for each in (turn.outputs if turn else ()) if type(each) is Answer)
        self.stop()
        self._on_failure(error)

    def _send(self, outputs):
        network = self._network
        for output in outputs:
            if type(output) is Answer:
                network.answer(self._calls[output.to], *output)
            elif type(output) is Push:
                network.push(*output)
            elif type(output) is Ask:
                network.call(self.name, output.call, partial(self._step, output.then), output.timeout_ms)
            elif type(output) is Read:
                self._scheduler.after(self._faults.latency(), self._read, output)
            elif type(output) is Compute:
                self._scheduler.after(COMPUTE_MS, self._compute, output)
            elif isinstance(output, Damaged):
                self._fail(output)
            else:
                network.announce(output)

    def _read(self, read):
        failed = self._faults.strikes("fail a read")
        self._step(read.then, Unavailable("the store refused") if failed else self.journal.page(read.page))

    def _compute(self, compute):
        failed = self._faults.strikes("fail a read")
        self._step(compute.then, Unavailable("it ended") if failed else pickle.loads(compute.pickled_work)())

    def _set_timer(self):
        if (at := self.core.wake_at) is None:
            return
        at = max(at - self._steady_offset, self._scheduler.steady + self._hall.least_sleep_ms)
        if self._timer_at is None or at < self._timer_at:
            self._timer_at = at
            self._scheduler.after(at - self._scheduler.steady, self._on_timer, at)

    def _on_timer(self, at):
        if at == self._timer_at:
            self.wake()
