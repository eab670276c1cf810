"""Who may see a private match.

A viewer is one string: a player's id, SPECTATOR, ADMIN, or `link_holder(key)`.
"""

import hmac
from collections.abc import Container

from pydantic import Field

from stakehall.messages.base import Message
from stakehall.messages.refusals import Refusal

ADMIN = "hall:admin"
"""The admin as a viewer, who is shown what a spectator would be."""

KEY_BYTES = 16
MAX_VIEWERS = 512
"""So many ids still fit in one request to the wallet."""


class Privacy(Message):
    """Makes a match private. It is fixed when the match is proposed, and a public match has none."""

    key: str = Field(min_length=2 * KEY_BYTES, max_length=64)
    """The secret in the link for watching. The matches of one event may share one."""
    viewers: tuple[str, ...] = Field((), max_length=MAX_VIEWERS)
    """Who else may watch with no link, such as the other entrants of an event."""


def link_holder(key: str) -> str:
    """The viewer who shows this key, be it right or wrong."""
    return f"link:{key}"


def may_see(viewer: str, privacy: Privacy | None, players: Container[str | None]) -> bool:
    if privacy is None or viewer in players or viewer == ADMIN or viewer in privacy.viewers:
        return True
    return hmac.compare_digest(viewer.encode(), link_holder(privacy.key).encode())


def no_such_match() -> Refusal:
    """Also the answer about a private match, so that an outsider cannot tell that it exists."""
    return Refusal("not_found", "there is no such match", cause="no_such_match")
