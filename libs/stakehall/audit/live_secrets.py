"""The commits that an export leaves out, since they hold the seed of a match or hand that is in play."""

from collections.abc import Mapping
from contextlib import aclosing, suppress

from stakehall.audit.evidence import MATCHES, Evidence, is_stray
from stakehall.messages.base import Unreadable
from stakehall.messages.names import is_room
from stakehall.messages.records.commits import Commit
from stakehall.messages.records.room_inputs import Checkpoint, Seeded
from stakehall.messages.records.room_stakes import HandSettled

_TURNING_POINTS = (
    *(b'"type":"opened"', b'"result":'),
    *(b'"type":"checkpoint"', b'"type":"hand_settled"', b'"type":"seeded"', b'"type":"deck_set_aside"'),
)
"""A commit with none of these neither begins nor ends a match or a hand, and need not be parsed."""


async def find_live_secrets(evidence: Evidence, partition: int) -> dict[str, int]:
    """For each match in play, and each room with a hand sealed or in play, the first commit to leave out."""
    found: dict[str, int] = {}
    undealt: set[str] = set()
    async with aclosing(evidence.read(f"{MATCHES}{partition}")) as batches:
        async for messages in batches:
            for stored in messages:
                if any(mark in stored.data for mark in _TURNING_POINTS):
                    with suppress(Unreadable):
                        _note(found, undealt, stored.subject.rpartition(".")[2], Commit.decode(stored.data))
    return found


def is_left_out(data: bytes, first_left_out: int) -> bool:
    """A commit that cannot be read may hold anything, so it is left out too."""
    try:
        return Commit.decode(data).n >= first_left_out
    except Unreadable:
        return not is_stray(data)


def describe_left_out(left_out: Mapping[str, int]) -> str:
    rooms = sum(map(is_room, left_out))
    counts = ((len(left_out) - rooms, "live match", "live matches"), (rooms, "hand in play", "hands in play"))
    return " and ".join(f"{count:,} {one if count == 1 else many}" for count, one, many in counts if count)


def _note(found: dict[str, int], undealt: set[str], match: str, commit: Commit) -> None:
    """`undealt` holds the rooms whose next deck is sealed. Its seed goes from checkpoint to checkpoint."""
    given = commit.input
    if any(event.data.get("type") == "deck_set_aside" for event in commit.events):
        undealt.discard(match)
        found.pop(match, None)
    if isinstance(given, Seeded):
        undealt.add(match)
        found[match] = commit.n
    elif isinstance(given, Checkpoint):
        if match not in undealt or given.saved is None:
            undealt.discard(match)
            found.pop(match, None)
        if (commit.hand or 0) > given.carried.hands:
            undealt.discard(match)
            found.setdefault(match, commit.n)
    elif commit.n == 1:
        found[match] = 1
    if commit.result or any(isinstance(request, HandSettled) for request in commit.requests or ()):
        found.pop(match, None)
