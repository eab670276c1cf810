"""Every stream of a hall."""

import asyncio

from stakehall.messages.names import MAX_LOBBY_SHARDS, MAX_PARTITIONS, MIN_PARTITIONS
from stakehall.messages.records.chat import CHAT_SUBJECT, LINES_KEPT
from stakehall.messages.records.pages import lobby_journal, table_journal
from stakehall.store.archive.listing import SEGMENTS
from stakehall.store.buckets import Bucket, V
from stakehall.store.journal import SUBJECT_PREFIX, Journal
from stakehall.store.management import stream_configs
from stakehall.store.streams import Stream
from stakehall.transport.connection import Connection

JOURNAL_STREAM_STARTS = ("JOURNAL_", "ERASABLE_", "KV_MARKS", "OBJ_SAVED_", SEGMENTS)
"""The journals, and all that refers to their pages: erasable parts, marks, saved states and segments."""

GAPLESS_STREAM_STARTS = ("JOURNAL_", SEGMENTS)
"""Those from which no message is ever deleted but the oldest."""
LASTING_STREAM_STARTS = (*GAPLESS_STREAM_STARTS, "ERASABLE_")
"""Those that must lose nothing."""

CHAT = "CHAT_LINES"
CHAT_KEEPS_S = 86_400
GATEWAY_BUCKETS = {
    "RATES": 3_600_000,
    "ORIGINS": 90 * 86_400_000,
    "LAST_ADDRESSES": 30 * 86_400_000,
    "LAST_VISITS": 0,
    "PUSH_MARKS": 31 * 86_400_000,
}
"""How long each keeps a value, in milliseconds. 0 is for ever."""

OVERWRITING_STREAMS = ("KV_MARKS", CHAT, *(f"KV_{name}" for name in GATEWAY_BUCKETS))
"""Those on disk in which a new message pushes out an older one of its subject."""


def is_halls_stream(name: str) -> bool:
    """Whether it is one that the hall keeps on disk. The NATS may have other users."""
    return name.startswith((*JOURNAL_STREAM_STARTS, CHAT)) or name.removeprefix("KV_") in GATEWAY_BUCKETS


def gateway_bucket(connection: Connection, name: str, kind: type[V]) -> Bucket[V]:
    return Bucket(connection, name, kind, keep_ms=GATEWAY_BUCKETS[name])


def chat(connection: Connection) -> Stream:
    return Stream(connection, CHAT, f"{CHAT_SUBJECT}*", max_age=CHAT_KEEPS_S, max_msgs_per_subject=LINES_KEPT)


async def journal_streams(connection: Connection) -> list[str]:
    """The streams of the journals, and of all that refers to their pages."""
    return sorted(
        name for name in await stream_subjects(connection) if name.startswith(JOURNAL_STREAM_STARTS)
    )


async def stream_subjects(connection: Connection) -> dict[str, list[str]]:
    """The streams that the store has, buckets included, each with its subjects."""
    return {config.name or "": config.subjects or [] for config in await stream_configs(connection)}


async def count_partitions(connection: Connection) -> int:
    """How many the store has, which may be more than this process was told to use."""
    subjects = {subject for each in (await stream_subjects(connection)).values() for subject in each}
    made = [
        number + 1 for number in range(MAX_PARTITIONS) if SUBJECT_PREFIX + table_journal(number) in subjects
    ]
    return max([MIN_PARTITIONS, *made])


async def count_lobby_shards(connection: Connection) -> int:
    """Likewise. It asks for each stream by name, since matchmaking and history may not list them."""
    later = range(1, MAX_LOBBY_SHARDS)
    found = await asyncio.gather(*(Journal(connection, lobby_journal(each)).stream.info() for each in later))
    return max((shard for shard, info in zip(later, found, strict=True) if info), default=0) + 1
