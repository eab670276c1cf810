"""What befalls whole replicas and the wall clock during a run, and how often messages and appends fail."""

from random import Random

from tests.simulation.checks.outages import IN_FLIGHT_MS
from tests.simulation.hall import HOUR, MINUTE, SECOND

RATES = {
    "lose": 0.02,
    "repeat": 0.1,
    "delay": 0.03,
    "fail an append": 0.02,
    "lose an append's answer": 0.02,
    "let a second append through": 0.7,
    "fail a read": 0.03,
    "lose a saved state": 0.5,
}
"""At their worst. Each run leaves some out and weakens others, so that no fault always hides another."""
STRAYS = (b"", b"+ACK", b'{"stream":"JOURNAL_LEDGER","seq":7}', b"\xff")


class Mishaps:
    def __init__(self, hall, observer, seed):
        self._hall = hall
        self._observer = observer
        self._random = chance = Random(f"mishaps {seed}")
        self._is_over = self._is_dark = False
        hall.faults.rates = {kind: rate * chance.choice([0, 0.1, 0.4, 1]) for kind, rate in RATES.items()}
        weights = {self.crash: 4, self.hand_over: 2, self.split: 4, self.stray: 2, self.step_clock: 2}
        self._weights = {mishap: most * chance.choice([0.1, 1]) for mishap, most in weights.items()}
        self._weights[self.black_out] = 0.25
        hall.scheduler.after(chance.randint(1, 2000), self._strike)
        self._archiving = Random(f"archiving {seed}")
        if self._archiving.random() < 0.5:
            self.archive()

    def stop(self):
        self._is_over, self._hall.faults.rates = True, {}

    def archive(self):
        """Cores read an archived page as any other. What they get from the archiver is its saved states."""
        if not self._is_over:
            self._hall.faults.count("archive")
            self._archiving.choice(list(self._hall.shares.values()))[0].save_as_the_archiver()
            self._hall.scheduler.after(self._archiving.randint(1, SECOND), self.archive)

    def add_lobby_shard(self):
        if not self._is_dark:
            self._hall.faults.count("add a lobby shard")
            self._hall.add_lobby_shard()

    def crash(self):
        replicas = self._some_share()
        for replica in replicas:
            replica.stop()
        self._hall.scheduler.after(self._random.randint(1, 3 * SECOND), self._elect, replicas)

    def hand_over(self):
        replicas = self._some_share()
        for replica in replicas:
            replica.stop(cleanly=True)
        self._elect(replicas)

    def split(self):
        """A second replica takes the lease, and the first does not notice for a while."""
        replicas = self._some_share()
        if len(leaders := [each for each in replicas if each.leads]) == 1:
            self._random.choice([each for each in replicas if not each.leads]).lead()
            self._hall.scheduler.after(
                self._random.randint(1, 4 * SECOND), self._depose, leaders[0], replicas
            )

    def stray(self):
        """Junk, or a copy of an earlier page."""
        stream = self._random.choice(list(self._hall.streams.values()))
        stream.append(self._random.choice([*STRAYS, *stream.messages[-2:]]))

    def step_clock(self):
        step_ms = self._random.choice([-1, 1]) * self._random.choice([2 * SECOND, MINUTE, 2 * HOUR])
        self._hall.step_clock(step_ms)
        self._observer.outages.on_clock_step(step_ms)

    def black_out(self):
        """Everything stops, for a minute or for longer than `max_outage`."""
        self._is_dark = True
        self._hall.stop(*{service for service, _ in self._hall.shares}, cleanly=False)
        self._hall.scheduler.after(IN_FLIGHT_MS, self._light_up, self._random.choice([MINUTE, 2 * HOUR]))

    def _light_up(self, dark_ms):
        self._hall.scheduler.jump(dark_ms)
        self._is_dark = False
        for replicas in self._hall.shares.values():
            self._elect(replicas)

    def _strike(self):
        if self._is_over:
            return
        if not self._is_dark:
            (mishap,) = self._random.choices(list(self._weights), list(self._weights.values()))
            self._hall.faults.count(mishap.__name__.replace("_", " "))
            mishap()
        self._hall.scheduler.after(self._random.randint(1, 2500), self._strike)

    def _some_share(self):
        return self._random.choice(list(self._hall.shares.values()))

    def _elect(self, replicas):
        if not self._is_dark and not any(each.leads for each in replicas):
            self._random.choice(replicas).lead()

    def _depose(self, replica, replicas):
        replica.stop()
        self._elect(replicas)
