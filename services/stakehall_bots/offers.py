"""How a bot answers an offer."""

from stakehall.messages.snapshots import Snapshot

_ANSWERS = ("accept takeback", "decline draw")
"""A takeback is only ever asked in a game that counts for nothing. A draw may cost the house its chips."""


def answer_to_offer(snapshot: Snapshot) -> str | None:
    return next((move for move in _ANSWERS if move in snapshot.may), None)
