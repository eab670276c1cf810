"""Who is connected to a room, by the word of the gateways. Times are in seconds, on a monotonic clock."""

from collections.abc import Mapping

from stakehall.messages.calls.room import Attend
from stakehall.messages.records.room_inputs import Connection

_STALL_S = 2.5


class RoomPresence:
    def __init__(self, lapse_s: float, now: float) -> None:
        self._lapse_s = lapse_s
        self._reports: dict[str, tuple[Attend, float]] = {}
        self._reported: set[str] = set()
        """Anyone else who was connected before this replica took over has until `_listening_since` lapses."""
        self._listening_since = self._checked_at = now

    @property
    def is_watched(self) -> bool:
        return any(report.watched for report, _ in self._reports.values())

    def hear(self, report: Attend, now: float) -> None:
        self._reports[report.gateway] = report, now
        self._reported.update(report.players)

    def age(self, now: float, *, can_hear: bool) -> None:
        """Call it every second or so. Silence while this replica could not listen counts against nobody."""
        if not can_hear or now - self._checked_at > _STALL_S:
            self._listening_since = now
        self._checked_at = now
        if self._is_settled:
            fresh_since = now - self._lapse_s
            self._reports = {name: each for name, each in self._reports.items() if each[1] > fresh_since}

    def change(self, connections: Mapping[str, bool]) -> Connection | None:
        """The first thing that the room has wrong."""
        present = {player for report, _ in self._reports.values() for player in report.players}
        self._reported &= connections.keys()
        for player, is_connected in connections.items():
            is_known = player in present or player in self._reported or self._is_settled
            if is_known and is_connected != (player in present):
                return Connection(player=player, connected=not is_connected)
        return None

    @property
    def _is_settled(self) -> bool:
        return self._checked_at - self._listening_since > self._lapse_s
