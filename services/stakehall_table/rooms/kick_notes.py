"""What the admin said with each kick. It is kept apart from the room's log, which never forgets."""

from stakehall.log import Bucket, Link
from stakehall.messages.base import Versioned
from stakehall.messages.names import token
from stakehall.service import now_ms

KEEP_MS = 86_400_000


class KickNote(Versioned):
    message: str
    at: int


class KickNotes:
    def __init__(self, link: Link) -> None:
        self.bucket = Bucket(link, "KICKS", KickNote, keep_ms=KEEP_MS)

    async def leave(self, match: str, player: str, message: str) -> None:
        await self.bucket.put(_key(match, player), KickNote(message=message, at=now_ms()))

    async def message_for(self, match: str, player: str) -> str:
        note = await self.bucket.get(_key(match, player))
        return note.message if note else ""


def _key(match: str, player: str) -> str:
    return f"{match}.{token(player)}"
