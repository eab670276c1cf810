"""Every stream of a hall, each as a function of its name."""

from stakehall.log.link import Link
from stakehall.log.streams import Stream, ask_jetstream
from stakehall.messages.names import MIN_PARTITIONS
from stakehall.messages.records import ledger as ledger_events
from stakehall.messages.records import tickets as lobby_tickets
from stakehall.messages.records.admin import TRAIL_SUBJECT
from stakehall.messages.records.chat import CHAT_SUBJECT, LINES_KEPT

LOBBY_KEEPS_NS = 7 * 86_400 * 10**9
TICKETS_KEEPS_NS = 3600 * 10**9
CHAT_KEEPS_NS = 86_400 * 10**9

_FOR_EVER = {"deny_delete": True, "deny_purge": True}


def lobby(link: Link) -> Stream:
    return Stream(link, "LOBBY", "lobby.*", max_age=LOBBY_KEEPS_NS)


def tickets(link: Link) -> Stream:
    return Stream(link, "TICKETS", lobby_tickets.SUBJECT, max_age=TICKETS_KEEPS_NS)


def stakes(link: Link) -> Stream:
    return Stream(link, "STAKES", "stakes.>", **_FOR_EVER)


def ledger(link: Link) -> Stream:
    return Stream(link, "LEDGER", ledger_events.SUBJECT, **_FOR_EVER)


def matches(link: Link, partition: int) -> Stream:
    return Stream(link, f"MATCHES_{partition}", f"matches.{partition}.*", **_FOR_EVER)


def chat(link: Link) -> Stream:
    return Stream(link, "CHAT", f"{CHAT_SUBJECT}*", max_age=CHAT_KEEPS_NS, max_msgs_per_subject=LINES_KEPT)


def trail(link: Link) -> Stream:
    return Stream(link, "TRAIL", TRAIL_SUBJECT, **_FOR_EVER)


async def stream_names(link: Link, subjects: str = ">") -> list[str]:
    """Buckets included."""
    return (await ask_jetstream(link, "STREAM.NAMES", {"subject": subjects}))["streams"] or []


async def count_partitions(link: Link) -> int:
    """How many the store has, which may be more than this process was told to use."""
    names = await stream_names(link, "matches.>")
    return max([MIN_PARTITIONS, *(int(name.removeprefix("MATCHES_")) + 1 for name in names)])
