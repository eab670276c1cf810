"""Who is connected to a room, by the word of the gateways. Times are milliseconds on a monotonic clock."""

from collections.abc import Mapping

from stakehall.messages.calls.room import Attend
from stakehall.messages.records.room_inputs import ConnectionChanged

_STALL_MS = 2500


class RoomPresence:
    def __init__(self, lapse_ms: int, now: int) -> None:
        self._lapse_ms = lapse_ms
        self._reports: dict[str, tuple[Attend, int]] = {}
        self._reported: set[str] = set()
        """Anyone else who was connected before this replica took over has until `_listening_since` lapses."""
        self._listening_since = self._checked_at = now

    @property
    def is_watched(self) -> bool:
        return any(report.watched for report, _ in self._reports.values())

    def hear(self, report: Attend, now: int) -> None:
        self._reports[report.gateway] = report, now
        self._reported.update(report.players)

    def age(self, now: int) -> None:
        """Call it every second or so. Silence while this replica could not listen counts against nobody."""
        if now - self._checked_at > _STALL_MS:
            self._listening_since = now
        self._checked_at = now
        if self._is_settled:
            fresh_since = now - self._lapse_ms
            self._reports = {name: each for name, each in self._reports.items() if each[1] > fresh_since}

    def change(self, connections: Mapping[str, bool]) -> ConnectionChanged | None:
        """Returns the first player whose connection state is out of date."""
        present = {player for report, _ in self._reports.values() for player in report.players}
        self._reported &= connections.keys()
        for player, is_connected in connections.items():
            is_known = player in present or player in self._reported or self._is_settled
            if is_known and is_connected != (player in present):
                return ConnectionChanged(player=player, connected=not is_connected)
        return None

    @property
    def _is_settled(self) -> bool:
        return self._checked_at - self._listening_since > self._lapse_ms
