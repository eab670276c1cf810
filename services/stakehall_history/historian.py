"""Keeps a projection up with the ledger, and answers from it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress
from typing import Any

from stakehall.log import Chain, Handlers, follow, layout, nap
from stakehall.messages.base import Encodable, Head
from stakehall.messages.calls import history as calls
from stakehall.messages.calls.wallet import AskBalance
from stakehall.messages.records import ledger
from stakehall.messages.records.ledger import Batch
from stakehall.messages.refusals import Unavailable
from stakehall.service import Context
from stakehall_history import queries
from stakehall_history.database import Database
from stakehall_history.projection import Projection, Stale

_GATHER_S = 0.25
"""Unless somebody is waiting, this much of the ledger goes into one transaction."""
_WALLET_WITHIN_S = 0.5
_CATCH_UP_WITHIN_S = 3.0


class Historian:
    def __init__(self, context: Context, projection: Projection) -> None:
        self._context = context
        self._projection = projection
        self._ledger = layout.ledger(context.link)
        self._wanted_seq = 0
        self._wanted = asyncio.Event()
        self._folded = asyncio.Condition()

    async def run(self) -> None:
        """A replica that is rebuilding takes no calls, and so leaves them to one that is not."""
        await self._check_against_ledger()
        handlers: Handlers = {
            calls.AskMatches: self._up_to_date(queries.matches),
            calls.AskStatement: self._up_to_date(queries.statement),
            calls.AskScores: self._up_to_date(queries.scores),
            calls.AskLeaders: self._up_to_date(queries.leaders),
            calls.AskRating: lambda call: self._projection.ask(queries.rating, call),
        }
        async with asyncio.TaskGroup() as tasks:
            following = tasks.create_task(self._follow())
            await self._reach(await self._ledger.end())
            async with self._context.bus.serving("history", handlers):
                await following

    async def _check_against_ledger(self) -> None:
        """It may have been restored from a backup, or be another hall's."""
        progress = self._projection.progress
        if not progress.n:
            return
        found = None
        if await self._ledger.end() >= progress.seq:
            found = await Chain(self._ledger, ledger.SUBJECT, Batch).find(lambda batch: batch.n >= progress.n)
        if not found or Head().after(found[1].data).hash != progress.hash:
            raise Stale("the ledger does not bear it out")

    async def _follow(self) -> None:
        projection = self._projection
        async with aclosing(follow(self._ledger, ledger.SUBJECT, projection.progress.seq)) as batches:
            async for messages in batches:
                if projection.damage:  # a query found it
                    raise projection.damage
                if not messages:
                    continue
                await projection.fold(messages)
                async with self._folded:
                    self._folded.notify_all()
                if self._wanted_seq <= projection.progress.seq:
                    self._wanted.clear()
                    await nap(_GATHER_S, until=self._wanted)

    def _up_to_date(
        self, query: Callable[[Database, Any], Encodable]
    ) -> Callable[[Any], Awaitable[Encodable]]:
        """The answer includes every match that the caller has seen end."""

        async def answer(call: object) -> Encodable:
            with suppress(Unavailable):  # it answers once every request made so far is in the ledger
                await self._context.bus.call(AskBalance(player=ledger.HOUSE), _WALLET_WITHIN_S)
            try:
                async with asyncio.timeout(_CATCH_UP_WITHIN_S):
                    await self._reach(await self._ledger.end())
            except TimeoutError:
                raise Unavailable("history is catching up; try again") from None
            return await self._projection.ask(query, call)

        return answer

    async def _reach(self, seq: int) -> None:
        if self._projection.progress.seq < seq:
            self._wanted_seq = max(self._wanted_seq, seq)
            self._wanted.set()
            async with self._folded:
                await self._folded.wait_for(lambda: self._projection.progress.seq >= seq)
