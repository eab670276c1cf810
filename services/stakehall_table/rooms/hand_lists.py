"""Each player's latest hands in each room: an index into the logs, which have no other way to find them."""

import asyncio
from functools import partial

from stakehall.engine.events import plain
from stakehall.log import Bucket, Link
from stakehall.messages.base import Versioned
from stakehall.messages.calls.room import PlayedHand
from stakehall.messages.names import token
from stakehall.referee import RoomReferee


class HandList(Versioned):
    hands: list[PlayedHand]
    """The latest first."""


class HandLists:
    def __init__(self, link: Link) -> None:
        self.bucket = Bucket(link, "HANDS", HandList)

    async def of(self, match: str, player: str) -> list[PlayedHand]:
        found = await self.bucket.get(_key(match, player))
        return found.hands if found else []

    async def file(self, referee: RoomReferee) -> None:
        """Adds the hand that has just ended. Twice is once."""
        room = referee.room

        def add(recap: object, before: HandList | None) -> HandList:
            if before and before.hands[0].hand == room.hands:
                return before
            latest = PlayedHand(hand=room.hands, at=referee.changed_at, recap=plain(recap))
            return HandList(hands=[latest, *(before.hands if before else ())][: room.rules.history_hands])

        await asyncio.gather(
            *(
                self.bucket.change(_key(referee.match_id, player), partial(add, recap))
                for player, recap in room.recaps.items()
            )
        )


def _key(match: str, player: str) -> str:
    return f"{match}.{token(player)}"
