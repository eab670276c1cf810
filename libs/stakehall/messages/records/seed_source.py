"""What the seed of a match with pledges is the hash of."""

import hashlib

from stakehall.engine import Json
from stakehall.messages.base import Message
from stakehall.messages.records.commits import Opened


class SeedSource(Message):
    """All that a deal depends on, but for the reveals.

    A player keeps only the commitment. It covers all this, so the hall can change none of it after a reveal.
    """

    salt: str
    """32 random bytes, in hex."""
    match: str
    game: str
    rules_version: int
    rules: Json
    first: int | None
    pledges: tuple[str | None, ...]


def seed_from(source: str) -> str:
    return hashlib.sha256(source.encode()).hexdigest()


def with_pledges(opened: Opened, pledges: tuple[str | None, ...]) -> Opened:
    """The opening with these pledges, and a seed that covers them. The seed that it had is the salt."""
    source = SeedSource(
        salt=opened.seed,
        match=opened.match,
        game=opened.game,
        rules_version=opened.rules_version,
        rules=opened.rules,
        first=opened.play.first if opened.play else None,
        pledges=pledges,
    )
    text = source.encode().decode()
    return opened.model_copy(update={"pledges": pledges, "seed_source": text, "seed": seed_from(text)})
