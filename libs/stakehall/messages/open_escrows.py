"""Every open escrow by its match, as the wallet and its mirrors hold them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from heapq import merge
from itertools import chain, islice

from pydantic import TypeAdapter

from stakehall.messages.names import is_bot
from stakehall.messages.packed import COUNTED, PackedMap
from stakehall.messages.records.ledger import Escrow
from stakehall.messages.records.privacy import ADMIN, link_holder, may_see

Held = tuple[str, Escrow]

_WITH_BOTS = "with bots"


@dataclass(eq=False)
class Escrows(PackedMap[Escrow]):
    codec = TypeAdapter(Escrow)
    most_recent = 2000

    recent: dict[str, Escrow] = field(default_factory=dict)

    def tags(self, value: Escrow) -> Iterator[str]:
        yield from (_WITH_BOTS if is_bot(player) else player for player in value.holds)
        if value.room is None:
            yield from (_listed(game, is_private=bool(value.privacy)) for game in (None, value.game))
        if value.privacy:
            yield from (link_holder(value.privacy.key), *value.privacy.viewers)

    def with_bots(self) -> "Escrows":
        recent = {match: escrow for match, escrow in self.recent.items() if any(map(is_bot, escrow.holds))}
        return Escrows(dict(self.packed_items(_WITH_BOTS)) | recent)

    def matches_of(self, player: str) -> list[Held]:
        """Newest first. A room has an escrow too, but is not a match."""
        held = chain(reversed(self.recent.items()), self.packed_items(player))
        return [(match, escrow) for match, escrow in held if player in escrow.holds and escrow.room is None]

    def matches_seen_by(self, viewer: str, game: str | None, limit: int) -> tuple[list[Held], int]:
        """The newest matches that a viewer may see, of one game or of all, and how many there are."""

        def fits(held: Held) -> bool:
            escrow = held[1]
            is_wanted = escrow.room is None and game in (None, escrow.game)
            return is_wanted and may_see(viewer, escrow.privacy, escrow.holds)

        recent = [*filter(fits, reversed(self.recent.items()))]
        lists = [_listed(game, is_private=False), *[_listed(game, is_private=True)] * (viewer == ADMIN)]
        own = self.packed_items(viewer) if viewer else ()
        private = [held for held in own if held[1].privacy and fits(held)]
        older = merge(private, *map(self.packed_items, lists), key=lambda held: -held[1].opened_at)
        total = len(recent) + len(private) + sum(self.counts.get(tag, 0) for tag in lists)
        return [*islice(chain(recent, older), limit)], total


def _listed(game: str | None, *, is_private: bool) -> str:
    return f"{COUNTED}{'private' if is_private else 'public'} {game or ''}"
