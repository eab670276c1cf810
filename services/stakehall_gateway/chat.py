"""Chat in matches and rooms: seated players write, and everyone reads."""

import asyncio
import hashlib
from collections.abc import Callable
from contextlib import aclosing, suppress

from pydantic import Field

from stakehall.messages.base import Message, Unreadable
from stakehall.messages.calls.replicas import Appended
from stakehall.messages.calls.table import Look
from stakehall.messages.records.chat import CHAT_SUBJECT, LINES_KEPT, Said
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.messages.snapshots import Snapshot
from stakehall.service.context import Context, now_ms
from stakehall.store import layout
from stakehall.store.streams import Stored
from stakehall_gateway.rates.hall_rate import HallRate
from stakehall_gateway.words import masked

_RETRY_S = 0.25


class ChatLine(Message):
    id: int = Field(description="Rises with every line, and may skip.")
    player: str
    text: str
    at: int


Ear = Callable[[ChatLine], object]


class Chat:
    def __init__(self, context: Context) -> None:
        self.stream = layout.chat(context.connection)
        self.following = asyncio.Event()
        self._context = context
        self._ears: dict[str, set[Ear]] = {}
        self._rate = HallRate(context, "chat_lines_in_10s", 10, "you are writing too fast")

    async def say(self, match: str, player: str, text: str, line_id: str | None) -> ChatLine:
        settings = self._context.settings
        if len(text) > settings.chat_length:
            raise Refusal(
                "invalid",
                f"text: a line is at most {settings.chat_length} characters",
                cause="line_too_long",
                most=settings.chat_length,
            )
        await self._rate.count(player)
        shown = await self._context.bus.call(Look(match=match, viewer=player))
        if Snapshot.decode(shown.json).seat is None:
            raise Refusal("not_seated", "only seated players may write here", cause="chat_for_seated")
        said = Said(player=player, text=masked(text, settings.banned_words), at=now_ms())
        once = hashlib.sha256(repr((match, player, line_id, text)).encode()).hexdigest()
        seq = await self.stream.append(
            CHAT_SUBJECT + match, said.encode(), {"Nats-Msg-Id": once} if line_id else None
        )
        self._context.bus.announce(Appended(stream=self.stream.name))
        return _line(seq, said)

    async def recent(self, match: str) -> list[ChatLine]:
        """Oldest first."""
        if not (last := await self.stream.last(CHAT_SUBJECT + match)):
            return []
        async with aclosing(self.stream.read(0, last.seq, last.subject)) as batches:
            lines = [line async for messages in batches for each in messages if (line := _line_in(each))]
        return lines[-LINES_KEPT:]

    def listen(self, match: str, ear: Ear) -> None:
        self._ears.setdefault(match, set()).add(ear)

    def unlisten(self, match: str, ear: Ear) -> None:
        self._ears[match].remove(ear)
        if not self._ears[match]:
            del self._ears[match]

    async def run(self) -> None:
        """Follows the stream itself and not a notice, so that no line is missed over an outage."""
        end = await self._end()
        self.following.set()
        news = asyncio.Event()
        with self._context.bus.hearing(
            Appended, lambda appended: news.set() if appended.stream == self.stream.name else None
        ):
            async with aclosing(self.stream.follow(end, news)) as batches:
                async for messages in batches:
                    for stored in messages:
                        if (ears := self._ears.get(stored.subject.removeprefix(CHAT_SUBJECT))) and (
                            line := _line_in(stored)
                        ):
                            for ear in ears:
                                ear(line)

    async def _end(self) -> int:
        while True:
            await self.stream.ensure()
            with suppress(Unavailable):
                return await self.stream.end()
            await asyncio.sleep(_RETRY_S)


def _line_in(stored: Stored) -> ChatLine | None:
    """None for a stray."""
    with suppress(Unreadable):
        return _line(stored.seq, Said.decode(stored.data))
    return None


def _line(seq: int, said: Said) -> ChatLine:
    return ChatLine(id=seq, player=said.player, text=said.text, at=said.at)
