"""When the next scheduled backup is due, which old ones to delete, and whether the disk has room. No I/O."""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field

from stakehall.messages.base import Message

RETRY_MS = 3_600_000
"""The longest wait for a new hall's first backup, and for another try after one that went wrong."""
RESERVE_BYTES = 200 * 10**6
"""What a backup must leave free on its disk, for play to go on."""


class KeptBackup(Message):
    file: str
    at: int
    bytes: int


class Setback(Message):
    outcome: Literal["failed", "skipped"] = Field(description="`skipped` if the disk had too little room.")
    at: int
    cause: str


class BackupReport(Message):
    every_ms: int | None = Field(None, description="Null if this hall takes no scheduled backups.")
    kept: int | None = Field(None, description="How many it keeps.")
    folder: str | None = None
    backups: list[KeptBackup] = Field([], description="Each passed its check. Newest first.")
    next_at: int | None = None
    overdue: bool = Field(False, description="Whether `next_at` passed more than an hour ago.")
    setback: Setback | None = Field(None, description="What went wrong with the latest try, if anything.")


class BackupSchedule(Message):
    """All that must outlive a restart, besides the backups themselves."""

    every_ms: int | None
    kept: int
    not_before: int = 0
    setback: Setback | None = None

    def resumed(self, earlier: Self | None, now: int) -> Self:
        """At a start. One that went wrong is tried again at once, since its cause may have been fixed."""
        if not earlier or not self.every_ms:
            return self.postponed(now)
        not_before = now if earlier.setback else earlier.not_before
        return self.model_copy(update={"not_before": not_before, "setback": earlier.setback})

    def postponed(self, now: int, setback: Setback | None = None) -> Self:
        return self.model_copy(update={"not_before": now + self._retry_ms, "setback": setback})

    def next_at(self, backups: Sequence[KeptBackup], now: int) -> int | None:
        """Times that only a wrong clock can have written are ignored, or backups would stop until then."""
        if not self.every_ms:
            return None
        not_before = self.not_before if self.not_before <= now + self._retry_ms else now
        return max([not_before, *(each.at + self.every_ms for each in backups if each.at <= now)])

    def surplus(self, backups: Sequence[KeptBackup], now: int) -> list[KeptBackup]:
        return _newest_first(backups, now)[self.kept :]

    def report(self, folder: str, backups: Sequence[KeptBackup], now: int) -> BackupReport:
        next_at = self.next_at(backups, now)
        return BackupReport(
            every_ms=self.every_ms,
            kept=self.kept,
            folder=folder,
            backups=_newest_first(backups, now),
            next_at=next_at,
            overdue=next_at is not None and now > next_at + RETRY_MS,
            setback=self.setback,
        )

    @property
    def _retry_ms(self) -> int:
        return min(self.every_ms or RETRY_MS, RETRY_MS)


def room_needed(backups: Sequence[KeptBackup]) -> int:
    """The free bytes without which a backup is not begun. A store grows, so the next is no smaller."""
    return RESERVE_BYTES + (max(backups, key=lambda each: each.at).bytes if backups else 0)


def _newest_first(backups: Sequence[KeptBackup], now: int) -> list[KeptBackup]:
    """One that is dated in the future counts as older than the rest."""
    return sorted(backups, key=lambda each: (each.at <= now, each.at), reverse=True)
