"""Chat in matches, rooms and tournaments: their players write, and whoever may watch reads."""

import asyncio
import hashlib
import math
from collections.abc import Callable, Iterable
from contextlib import aclosing, suppress
from functools import partial

from pydantic import Field

from stakehall.messages.base import Message, Unreadable
from stakehall.messages.calls.replicas import Appended
from stakehall.messages.calls.table import Look
from stakehall.messages.calls.tournaments import FindTournamentSummary
from stakehall.messages.names import TOURNAMENT_ID
from stakehall.messages.naming import IsBotAccount
from stakehall.messages.records.accounts import Account
from stakehall.messages.records.chat import CHAT_SUBJECT, LINES_KEPT, Said
from stakehall.messages.refusals import Refusal, Unavailable, erased
from stakehall.messages.snapshots import Snapshot
from stakehall.service.context import Context, now_ms
from stakehall.store import layout
from stakehall.store.encryption import decrypt, encrypt
from stakehall.store.registry import Registry
from stakehall.store.streams import Stored, patiently
from stakehall_gateway.rates.hall_rate import HallRate
from stakehall_gateway.words import masked

_RETRY_S = 0.25


class ChatLine(Message):
    id: int = Field(description="Rises with every line, and may skip.")
    player: str
    bot: IsBotAccount = False
    text: str
    at: int


class OwnLine(Message):
    match: str
    text: str
    at: int


Ear = Callable[[ChatLine], object]


class Chat:
    def __init__(self, context: Context, registry: Registry) -> None:
        self.stream = layout.chat(context.connection)
        self.following = asyncio.Event()
        self._context = context
        self._registry = registry
        self._accounts = registry.of(Account)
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
        await self._check_writer(match, player)
        if not (account := self._accounts.get(player)):
            raise erased()
        subject, clean = CHAT_SUBJECT + match, masked(text, settings.banned_words)
        said = Said(player=player, encrypted=encrypt(account.data_key, clean, subject), at=now_ms())
        once = hashlib.sha256(repr((match, account.data_key, line_id, text)).encode()).hexdigest()
        seq = await self.stream.append(subject, said.encode(), {"Nats-Msg-Id": once} if line_id else None)
        self._context.bus.announce(Appended(stream=self.stream.name))
        return ChatLine(id=seq, player=player, text=clean, at=said.at)

    async def recent(self, match: str) -> list[ChatLine]:
        """Oldest first."""
        if not (last := await self.stream.last(CHAT_SUBJECT + match)):
            return []
        async with aclosing(self.stream.read(0, last.seq, last.subject)) as batches:
            stored = [each async for messages in batches for each in messages]
        return [line for _, line in await self._decrypted(stored)][-LINES_KEPT:]

    def unmuted(self, lines: Iterable[ChatLine], viewer: str) -> list[ChatLine]:
        account = self._accounts.get(viewer)
        return [line for line in lines if not (account and line.player in account.muted)]

    async def lines_of(self, player: str) -> list[OwnLine]:
        """In every chat, oldest first."""
        lines = await self._decrypted(await self._said_by(player))
        return [OwnLine(match=match, text=line.text, at=line.at) for match, line in lines]

    async def erase_lines(self, player: str) -> None:
        for stored in await self._said_by(player):
            try:
                await self.stream.erase(stored.seq)
            except Unavailable:
                if await self.stream.get(stored.seq):  # otherwise it has just expired or been erased
                    raise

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
                    heard = [each for each in messages if _match_of(each) in self._ears]
                    for match, line in await patiently(partial(self._decrypted, heard), math.inf):
                        for ear in self._ears.get(match, ()):
                            ear(line)

    async def _check_writer(self, chat: str, player: str) -> None:
        call = self._context.bus.call
        if TOURNAMENT_ID.fullmatch(chat):
            found = await call(FindTournamentSummary(tournament=chat, viewer=player))
            if player != found.organiser and player not in found.players:
                detail = "only the entrants and the organiser may write here"
                raise Refusal("not_seated", detail, cause="chat_for_entrants")
        elif Snapshot.decode((await call(Look(match=chat, viewer=player))).json).seat is None:
            raise Refusal("not_seated", "only seated players may write here", cause="chat_for_seated")

    async def _said_by(self, player: str) -> list[Stored]:
        async with aclosing(self.stream.read()) as batches:
            return [
                stored
                async for messages in batches
                for stored in messages
                if (said := _said_in(stored)) and said.player == player
            ]

    async def _decrypted(self, messages: list[Stored]) -> list[tuple[str, ChatLine]]:
        """Each line with its match. It leaves out strays, and the lines of players who have no account."""
        found = [(stored, said) for stored in messages if (said := _said_in(stored))]
        if any(said.player not in self._accounts for _, said in found):
            await self._registry.catch_up()
        return [
            (_match_of(stored), ChatLine(id=stored.seq, player=said.player, text=text, at=said.at))
            for stored, said in found
            if (account := self._accounts.get(said.player))
            and (text := decrypt(account.data_key, said.encrypted, stored.subject))
        ]

    async def _end(self) -> int:
        while True:
            await self.stream.ensure()
            with suppress(Unavailable):
                return await self.stream.end()
            await asyncio.sleep(_RETRY_S)


def _said_in(stored: Stored) -> Said | None:
    """None for a stray."""
    with suppress(Unreadable):
        return Said.decode(stored.data)
    return None


def _match_of(stored: Stored) -> str:
    return stored.subject.removeprefix(CHAT_SUBJECT)
