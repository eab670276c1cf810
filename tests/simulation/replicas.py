"""The replicas of one share of a service's work, and which of them believe that they lead."""

from random import Random

from stakehall.messages.base import Unreadable
from tests.simulation.shell import SimulatedShell

RESTART_MS = 250


class Replica:
    """While it leads, it keeps a shell running, and starts a new one after each failure."""

    def __init__(self, hall, name, make_core, share):
        self.name = name
        self.leads = False
        self.shell = None
        self.failure = None
        """What it cannot read, if that is why it has stopped."""
        self._hall = hall
        self._make_core = make_core
        self._share = share

    @property
    def is_serving(self):
        return bool(self.shell and self.shell.is_serving)

    def lead(self):
        if not self.leads:
            self.leads = True
            self._load()

    def stop(self, *, cleanly=False):
        if self.shell:
            self.shell.stop(cleanly=cleanly)
        self.leads, self.shell = False, None
        self._hall.note_leaders()

    def save_as_the_archiver(self):
        """It loads a core that never serves, and saves that one's state."""
        shell = SimulatedShell(self._hall, self.name, self._new_core(Random(0)), self._on_failure)
        shell.load()
        if shell.core.unsaved:
            shell.journal.stream.saved = shell.journal.chain.head, shell.core.save()

    def _new_core(self, random):
        return self._make_core(self._hall.configuration, random, self._share)

    def _load(self):
        if self.shell or not self.leads:
            return
        hall, self.failure = self._hall, None
        core = self._new_core(Random(hall.faults.random.getrandbits(64)))
        core.save_every = hall.save_every
        self.shell = shell = SimulatedShell(hall, self.name, core, self._on_failure)
        try:
            served_until = shell.load()
        except Unreadable as error:
            self._on_failure(error)
            return
        hall.note_idle(shell)
        hall.scheduler.after(hall.faults.latency(), self._serve, shell, served_until)

    def _serve(self, shell, served_until):
        if shell is self.shell:
            shell.serve(served_until)
            self._hall.note_leaders()

    def _on_failure(self, error):
        self.shell = None
        self._hall.note_leaders()
        if isinstance(error, Unreadable):
            self.failure = error
            self._hall.note_unreadable(error)
        else:
            self._hall.scheduler.after(RESTART_MS, self._load)
