"""Whether the hall itself may be what keeps a player's reveal from arriving."""

from stakehall.core.base import Core
from stakehall.engine.shuffle import REVEAL_AFTER_OUTAGE_MS, REVEAL_MS
from stakehall.messages.calls import tournaments, wallet
from stakehall.messages.calls.replicas import PULSE_S, NowServing, Pulse

SILENT_MS = round(2000 * PULSE_S)
"""A process that has sent no pulse for this long has crashed or is cut off, or else this one is."""

_ON_THE_WAY = ("gateway", "matchmaking", "wallet")
"""The services between a match that opens and its players."""
_ALL_IN_ONE = "hall"
"""The name under which `stakehall up` runs every service."""
_ANNOUNCERS = ("matchmaking", tournaments.ADDRESS, wallet.MATCH_REQUESTS)


class DisruptionWatch:
    """Times are milliseconds on the monotonic clock."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self._processes: dict[str, int] = {}
        """When each was last heard. One that falls silent is forgotten, since its clients find another."""
        self._services: dict[str, int] = {}
        self._until = 0

    @property
    def is_disrupted(self) -> bool:
        self._note_silences()
        return self._core.steady < self._until

    def note_outage(self) -> None:
        self._until = self._core.steady + REVEAL_AFTER_OUTAGE_MS

    def hear_pulse(self, pulse: Pulse) -> None:
        if services := [each for each in _ON_THE_WAY if pulse.service in (each, _ALL_IN_ONE)]:
            self._note_silences()
            self._processes[pulse.replica] = self._core.steady
            self._services |= dict.fromkeys(services, self._core.steady)

    def hear_serving(self, serving: NowServing) -> None:
        """A service that is only now back may have held up the news of any match that has just opened."""
        if serving.address in _ANNOUNCERS:
            self._until = max(self._until, self._core.steady + REVEAL_MS)

    def _note_silences(self) -> None:
        since = self._core.steady - SILENT_MS
        if any(at < since for at in (*self._processes.values(), *self._services.values())):
            self._processes = {process: at for process, at in self._processes.items() if at >= since}
            self.note_outage()
