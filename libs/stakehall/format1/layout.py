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


async def read_stream(
    connection: Connection, name: str, until: int | None = None, subject: str | None = None
) -> AsyncGenerator[list[Stored], None]:
    """Close it with `aclosing`. A message under another stream's subject is given as an empty one."""
    subjects = subjects_of(name) or ""
    prefix, nobody = subjects.rstrip("*>"), subjects.replace("*", "=").replace(">", "=")
    async with aclosing(Stream(connection, name, subjects).read(0, until, subject)) as batches:
        async for messages in batches:
            yield [
                each if each.subject.startswith(prefix) else Stored(each.seq, nobody, b"")
                for each in messages
            ]
