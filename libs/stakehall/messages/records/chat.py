"""The chat's stream: a subject for each match or room, of which only the latest lines are kept."""

from stakehall.messages.base import Versioned

CHAT_SUBJECT = "said."
LINES_KEPT = 100


class Said(Versioned):
    player: str
    encrypted: str
    """The text, with banned words masked, under the player's key and the message's subject."""
    at: int
