"""Keeps a projection up with the ledger and the lobby, and answers from it."""

import asyncio
import math
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, aclosing, suppress
from functools import partial
from typing import Any

from stakehall.messages.base import Encodable
from stakehall.messages.calls import history as calls
from stakehall.messages.calls.flags import AskFlags
from stakehall.messages.calls.wallet import AskBalance
from stakehall.messages.errors import ungrouped
from stakehall.messages.names import shard_of
from stakehall.messages.records.ledger import HOUSE, Entry
from stakehall.messages.records.lobby import TABLE_KEY
from stakehall.messages.records.pages import LEDGER, Damaged, lobby_journal
from stakehall.messages.records.pools import POOL_SUBJECT, PoolPaid, PrizesReversed
from stakehall.messages.records.privacy import no_such_match
from stakehall.messages.records.room_stakes import HandSettled
from stakehall.messages.records.stakes import MatchEnded, MatchProposed
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.service.context import Context
from stakehall.store.journal import Journal
from stakehall.store.layout import count_lobby_shards
from stakehall.store.streams import patiently
from stakehall.transport.bus import Handlers
from stakehall.transport.waiting import wait_or_timeout
from stakehall_history import boards, flags, index, queries
from stakehall_history.database import Database, Stale
from stakehall_history.projection import Projection
from stakehall_history.tally import gains_in

_GATHER_S = 1.0
"""Unless somebody is waiting, this much of a journal goes into one transaction."""
_WALLET_WITHIN_S = 0.5
_CATCH_UP_WITHIN_S = 3.0


class Follower:
    """Folds one journal into the projection."""

    def __init__(self, context: Context, projection: Projection, name: str) -> None:
        self.journal = Journal(context.connection, name)
        self._projection = projection
        self._seq = 0
        self._wanted = asyncio.Event()
        self._folded = asyncio.Condition()

    async def check(self) -> None:
        """The journal may have been restored from a backup, or be another hall's."""
        await self.journal.ensure()
        await self.journal.checked_mark()
        if progress := self._projection.progress.get(self.journal.name):
            if not (page := await self.journal.page(progress.n)) or page.head.hash != progress.hash:
                raise Stale(f"the {self.journal.name} does not bear it out")
            self.journal.go_on_from(page)
            self._seq = page.n

    async def run(self) -> None:
        journal, positions = self.journal, self.journal.stream.connection.positions
        while not self._projection.damage:  # a query may find some
            self._wanted.clear()
            async with aclosing(journal.read_on(patience_s=math.inf)) as batches:
                async for pages in batches:
                    if pages:
                        await self._projection.fold(journal.name, pages)
                        positions[journal.stream.name] = pages[-1].n
            self._seq = positions[journal.stream.name] = journal.chain.seq
            async with self._folded:
                self._folded.notify_all()
            await wait_or_timeout(self._wanted, _GATHER_S)
        raise self._projection.damage

    async def reach(self, seq: int | None = None, within_s: float | None = _CATCH_UP_WITHIN_S) -> None:
        """Waits until the projection holds the journal up to a page, or up to its present end."""
        wanted = await self.journal.stream.end() if seq is None else seq
        try:
            async with asyncio.timeout(within_s), self._folded:
                while self._seq < wanted:
                    self._wanted.set()
                    await self._folded.wait()
        except TimeoutError:
            raise Unavailable("history is catching up; try again") from None


class RatingReader:
    """Ratings that are asked for together are read together, since each trip to the thread is slow."""

    _reading: asyncio.Task[dict[tuple[str, str], int]]

    def __init__(self, projection: Projection) -> None:
        self._projection = projection
        self._wanted: set[tuple[str, str]] = set()

    async def rating(self, call: calls.AskRating) -> calls.Rating:
        if not self._wanted:
            self._reading = asyncio.create_task(self._read())
        self._wanted.add(key := (call.player, call.game))
        return calls.Rating(rating=(await self._reading).get(key, calls.FIRST_RATING))

    async def _read(self) -> dict[tuple[str, str], int]:
        wanted, self._wanted = self._wanted, set()
        return await self._projection.ask(queries.ratings, wanted)


class Historian:
    def __init__(self, context: Context, projection: Projection) -> None:
        self._context = context
        self._projection = projection
        self._ledger = Follower(context, projection, LEDGER)
        self._lobby: dict[int, Follower] = {}
        self._tasks = asyncio.TaskGroup()

    async def run(self) -> None:
        """A replica that is rebuilding takes no calls, and so leaves them to one that is not."""
        await self._ledger.check()
        bus, parts = self._context.bus, self._projection.parts
        if "statements" in parts:
            await self._check_lobby()
        with ungrouped(Exception):
            async with self._tasks as tasks, AsyncExitStack() as answering:
                for follower in self._lobby.values():
                    tasks.create_task(follower.run())
                following = tasks.create_task(self._ledger.run())
                await self._ledger.reach(within_s=None)
                if "statements" in parts:
                    await answering.enter_async_context(bus.answering(calls.STATEMENTS, self._statements()))
                if "scores" in parts:
                    tasks.create_task(self._keep_rerating())
                    await answering.enter_async_context(bus.answering(calls.SCORES, self._scores()))
                await asyncio.wait([following])

    async def _check_lobby(self) -> None:
        shards = await patiently(partial(count_lobby_shards, self._context.connection), math.inf)
        lobby = [Follower(self._context, self._projection, lobby_journal(each)) for each in range(shards)]
        await asyncio.gather(*(follower.check() for follower in lobby))
        self._lobby = dict(enumerate(lobby))

    def _statements(self) -> Handlers:
        return {
            calls.AskStatement: self._up_to_date(queries.statement),
            AskFlags: self._up_to_date(flags.flags),
            calls.FindEndedMatch: self._ended_match,
            calls.FindMatchLog: self._match_log,
            calls.FindHand: self._hand,
            calls.FindPrizes: self._prizes,
            calls.FindTablePage: self._table_page,
        }

    def _scores(self) -> Handlers:
        return {
            calls.AskMatches: self._with_ratings(queries.matches),
            calls.AskScores: self._with_ratings(boards.scores),
            calls.AskLeaders: self._with_ratings(boards.leaders),
            calls.AskRating: RatingReader(self._projection).rating,
        }

    def _up_to_date(
        self, query: Callable[[Database, Any], Encodable]
    ) -> Callable[[Any], Awaitable[Encodable]]:
        async def answer(call: object) -> Encodable:
            await self._catch_up()
            return await self._projection.ask(query, call)

        return answer

    def _with_ratings(
        self, query: Callable[[Database, Any], Encodable]
    ) -> Callable[[Any], Awaitable[Encodable]]:
        async def answer(call: object) -> Encodable:
            await self._catch_up()
            try:
                async with asyncio.timeout(_CATCH_UP_WITHIN_S):
                    await self._projection.rerate()
            except TimeoutError:
                raise Unavailable("ratings are being worked out again after a reversal; try again") from None
            return await self._projection.ask(query, call)

        return answer

    async def _keep_rerating(self) -> None:
        """Quick match reads ratings without waiting, so a re-rating must not wait for a question."""
        while True:
            await self._projection.rerate()
            await asyncio.sleep(_GATHER_S)

    async def _catch_up(self) -> None:
        """Afterwards the projection includes every match that a caller has seen end."""
        with suppress(Unavailable):  # the wallet answers once all that it was sent before is stored
            await self._context.bus.call(AskBalance(player=HOUSE), _WALLET_WITHIN_S)
        await self._ledger.reach()

    async def _match_pages(self, match: str) -> tuple[int, int, int]:
        """Those with a paid match's proposal, payout and last commit."""
        names = [match + part for part in (index.PROPOSED, index.PAID, index.LOG)]
        proposed, paid, log = await self._projection.ask(index.pages_of, names)
        if not paid:
            await self._catch_up()
            proposed, paid, log = await self._projection.ask(index.pages_of, names)
        if not proposed:
            raise no_such_match()
        if not paid:
            raise Refusal("match_in_play", "this match is not over; ask again when it is")
        return proposed, paid, log

    async def _match_log(self, call: calls.FindMatchLog) -> calls.LogPage:
        return calls.LogPage(page=(await self._match_pages(call.match))[-1])

    async def _ended_match(self, call: calls.FindEndedMatch) -> calls.EndedMatch:
        proposed, paid, _ = await self._match_pages(call.match)
        proposal = (await self._entry(proposed, call.match, MatchProposed)).request
        assert isinstance(proposal, MatchProposed)
        return calls.EndedMatch(proposal=proposal, settlement=await self._entry(paid, call.match, MatchEnded))

    async def _hand(self, call: calls.FindHand) -> calls.SettledHand:
        names = [index.hand_key(call.match, call.hand)]
        if not any(pages := await self._projection.ask(index.pages_of, names)):
            await self._catch_up()
            pages = await self._projection.ask(index.pages_of, names)
        if not pages[0]:
            raise Refusal("not_found", "there is no such hand between two people")
        entry = await self._entry(pages[0], call.match, HandSettled, call.hand)
        return calls.SettledHand(settlement=entry, lent=await self._projection.ask(flags.lent_in, entry.seq))

    async def _prizes(self, call: calls.FindPrizes) -> calls.Prizes:
        await self._catch_up()
        pool = POOL_SUBJECT + call.tournament
        paid, undone = await self._projection.ask(index.pages_of, [pool + index.PAID, pool + index.REVERSED])
        if not paid:
            raise Refusal("not_found", "this tournament has paid no prizes")
        return calls.Prizes(
            gains=gains_in(await self._entry(paid, pool, PoolPaid)),
            reversal=await self._entry(undone, pool, PrizesReversed) if undone else None,
        )

    async def _entry(self, n: int, about: str, kind: type, hand: int | None = None) -> Entry:
        """`about` is a match, or the subject of a pool."""
        try:
            page = await self._ledger.journal.page(n)
        except Damaged as damage:
            raise Unavailable(str(damage)) from None
        for entry in index.entries_in(page) if page else ():
            is_wanted = isinstance(entry.request, kind) and getattr(entry.request, "hand", None) == hand
            if (entry.match or entry.subject) == about and is_wanted and not entry.declined:
                return entry
        raise Unavailable(str(Damaged(LEDGER, f"page {n} is missing or changed")))

    async def _table_page(self, call: calls.FindTablePage) -> calls.TablePage:
        if (shard := shard_of(call.table)) not in self._lobby:  # it has been added since this replica started
            self._lobby[shard] = Follower(self._context, self._projection, lobby_journal(shard))
            self._tasks.create_task(self._lobby[shard].run())
        await self._lobby[shard].reach(call.through)
        (page,) = await self._projection.ask(index.pages_of, [TABLE_KEY + call.table])
        return calls.TablePage(page=page)
