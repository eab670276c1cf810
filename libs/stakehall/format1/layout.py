"""The streams of format 1, and how their messages are read."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from stakehall.store.layout import stream_subjects
from stakehall.store.streams import Stored, Stream
from stakehall.transport.connection import Connection

STAKES, LEDGER, MATCHES = "STAKES", "LEDGER", "MATCHES_"
SETTINGS, LEASES = "KV_SETTINGS", "KV_LEASES"

_BUCKETS = (
    "ACCOUNTS ADDRESSES ADMIN ADMIN_LOGINS BANS FAILED_LOGINS HANDS KICKS LEASES LOGINS SETTINGS STANDING"
)
_SUBJECTS = {
    STAKES: "stakes.>",
    LEDGER: "ledger",
    "LOBBY": "lobby.*",
    "TICKETS": "tickets",
    "TRAIL": "trail",
    "CHAT": "chat.*",
    **{f"KV_{bucket}": f"$KV.{bucket}.>" for bucket in _BUCKETS.split()},
    **{f"OBJ_{bucket}": f"$O.{bucket}.>" for bucket in ("LOBBY", "WALLET")},
}
ALL_SUBJECTS = [*_SUBJECTS.values(), "matches.>"]


def subjects_of(name: str) -> str | None:
    """None if format 1 has no such stream."""
    partition = name.removeprefix(MATCHES)
    return f"matches.{partition}.*" if partition != name and partition.isdecimal() else _SUBJECTS.get(name)


async def streams_present(connection: Connection) -> list[str]:
    return sorted(name for name in await stream_subjects(connection) if subjects_of(name))


async def lasting_streams(connection: Connection) -> list[str]:
    """Those present, but for the leases and the saved projections."""
    present = await streams_present(connection)
    return [name for name in present if name != LEASES and not name.startswith("OBJ_")]


async def read_stream(
    connection: Connection, name: str, until: int | None = None, subject: str | None = None
) -> AsyncGenerator[list[Stored], None]:
    """Close it with `aclosing`."""
    async with aclosing(Stream(connection, name, "").read(0, until, subject)) as batches:
        async for messages in batches:
            yield [as_read(name, each) for each in messages]


def as_read(stream: str, stored: Stored) -> Stored:
    """A message under another stream's subject counts as an empty one, whatever it says."""
    subjects = subjects_of(stream) or ""
    if stored.subject.startswith(subjects.rstrip("*>")):
        return stored
    return Stored(stored.seq, subjects.replace("*", "=").replace(">", "="), b"")
