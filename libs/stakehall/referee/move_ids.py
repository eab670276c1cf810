"""The move ids that a room remembers. It has no end, so it cannot remember them all."""

import hashlib
from collections.abc import Collection, Mapping

from stakehall.messages.names import is_bot

IDS_KEPT = 100
"""For each player."""
ABSENT_PLAYERS_KEPT = 16


class MoveIds:
    def __init__(self, digests: Mapping[str, tuple[str, ...]]) -> None:
        self._digests = dict(digests)
        """The player who moved last comes last."""

    def has(self, player: str, move_id: str) -> bool:
        return _digest(move_id) in self._digests.get(player, ())

    def add(self, player: str, move_id: str) -> None:
        self._digests[player] = (*self._digests.pop(player, ()), _digest(move_id))[-IDS_KEPT:]

    def forget_last(self, player: str) -> None:
        self._digests[player] = self._digests.get(player, ())[:-1]

    def kept(self, seated: Collection[str]) -> dict[str, tuple[str, ...]]:
        """Those of the seated, and of the latest few people to have moved without a seat or left one."""
        absent = [player for player in self._digests if player not in seated and not is_bot(player)]
        keep = {*seated, *absent[-ABSENT_PLAYERS_KEPT:]}
        return {player: digests for player, digests in self._digests.items() if player in keep}


def _digest(move_id: str) -> str:
    """Every checkpoint holds them all, so they are kept short."""
    return hashlib.sha256(move_id.encode()).hexdigest()[:12]
