"""The admin trail: one hash-chained log of every admin action, which any gateway may append to."""

import asyncio
from contextlib import aclosing, suppress

from stakehall.log import Chain, Conflict, Link, layout
from stakehall.messages.records.admin import TRAIL_SUBJECT, AdminAction
from stakehall.service import now_ms

_APPEND_TRIES = 50


class Trail:
    def __init__(self, link: Link) -> None:
        self.stream = layout.trail(link)
        self._chain = Chain(self.stream, TRAIL_SUBJECT, AdminAction)
        self._lock = asyncio.Lock()

    async def record(self, admin: str, action: str, /, **facts: object) -> None:
        """Call it before acting: if it raises, the action must not be taken. Facts are plain JSON."""
        given = {name: value for name, value in facts.items() if value is not None}
        async with self._lock:
            chain = self._chain
            if not chain.seq and (length := await self._length()):
                await chain.seek(length)
            for _ in range(_APPEND_TRIES):
                await chain.load()
                head = chain.head
                line = AdminAction(
                    n=head.n + 1, at=now_ms(), prev=head.hash, admin=admin, action=action, facts=given
                )
                with suppress(Conflict):
                    return await chain.append(line.encode())
            raise Conflict

    async def page(self, before: int | None, limit: int) -> list[AdminAction]:
        """Newest first, from just below number `before`."""
        length = await self._length()
        newest = length if before is None else min(length, before - 1)
        if newest < 1:
            return []
        chain, actions = Chain(self.stream, TRAIL_SUBJECT, AdminAction), []
        await chain.seek(max(1, newest - limit + 1))
        async with aclosing(chain.records()) as records:
            async for action, _ in records:
                actions.append(action)
                if action.n == newest:
                    break
        return actions[::-1]

    async def _length(self) -> int:
        last = await self.stream.last_record(TRAIL_SUBJECT)
        return AdminAction.decode(last.data).n if last else 0
