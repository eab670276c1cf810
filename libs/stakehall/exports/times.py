"""Stored times, for people."""

from datetime import UTC, datetime, timedelta

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_LAST_MS = 253_402_300_799_999


def utc(at: int) -> datetime:
    """A time that no calendar holds, as only a forged one is, comes out as the nearest that does."""
    return _EPOCH + timedelta(milliseconds=min(max(at, 0), _LAST_MS))


def stamp(at: int) -> str:
    return utc(at).isoformat(" ", "milliseconds").removesuffix("+00:00")
