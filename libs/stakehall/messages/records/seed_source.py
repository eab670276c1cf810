"""What the seed of a match with pledges is the hash of."""

import hashlib
from typing import Self

import orjson
from pydantic import ValidationError

from stakehall.engine import Json
from stakehall.messages.base import Message
from stakehall.messages.records.commits import Opened


class DealTerms(Message):
    """All that a deal depends on, but for the reveals.

    A player keeps only the commitment. It covers all this, so the hall can change none of it after a reveal.
    """

    match: str
    game: str
    rules_version: int
    rules: Json
    first: int | None
    pledges: tuple[str | None, ...]

    @classmethod
    def of(cls, opened: Opened) -> Self:
        return cls(
            match=opened.match,
            game=opened.game,
            rules_version=opened.rules_version,
            rules=opened.rules,
            first=opened.play.first if opened.play else None,
            pledges=opened.pledges or (),
        )


def with_pledges(opened: Opened, pledges: tuple[str | None, ...]) -> Opened:
    """The opening with these pledges, and a seed that covers them. The seed that it had is the salt."""
    pledged = opened.model_copy(update={"pledges": pledges})
    source = orjson.dumps({"salt": opened.seed, **DealTerms.of(pledged).model_dump()}).decode()
    return pledged.model_copy(update={"seed_source": source, "seed": _seed_from(source)})


def covers(source: str | None, seed: str, terms: DealTerms) -> bool:
    """Whether a seed is the hash of a source, and that source holds these terms."""
    try:
        return (
            source is not None and _seed_from(source) == seed and DealTerms.decode(source.encode()) == terms
        )
    except ValidationError:
        return False


def _seed_from(source: str) -> str:
    return hashlib.sha256(source.encode()).hexdigest()
