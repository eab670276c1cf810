"""The calls about one match, taken one at a time."""

import asyncio
from contextlib import suppress

import structlog

from stakehall.log import Conflict, describe
from stakehall.messages.base import Unreadable
from stakehall.messages.calls.table import (
    AskTerms,
    Begin,
    Begun,
    CallOff,
    JoinLate,
    Look,
    MatchTerms,
    Move,
    Tick,
    Ticked,
)
from stakehall.messages.calls.wallet import Receipt
from stakehall.messages.records.commits import Stopped
from stakehall.messages.records.stakes import MatchProposed
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.messages.snapshots import SPECTATOR, EncodedSnapshot
from stakehall.referee import MatchReferee, Referee
from stakehall.referee.answers import answer_in
from stakehall.service import Context, now_ms
from stakehall_table.opening import opening
from stakehall_table.table import Table

LONGEST_WAIT_MS = 30_000
"""Between two ticks, in case the clock misses a notice."""
WALLET_RETRY_MS = 1000

_log = structlog.get_logger()


class Dealer:
    def __init__(self, context: Context, table: Table) -> None:
        self.table = table
        self.callers = 0
        self._context = context
        self._settling: asyncio.Task[None] | None = None

    def close(self) -> None:
        if self._settling:
            self._settling.cancel()

    async def look(self, call: Look) -> EncodedSnapshot:
        async with self.table.lock:
            return (await self.table.current()).shown(call.viewer)

    async def terms(self, _: AskTerms) -> MatchTerms:
        async with self.table.lock:
            return (await self.table.current()).terms

    async def move(self, call: Move) -> EncodedSnapshot:
        table = self.table
        async with table.lock:
            referee, now = await table.catch_up()
            if not referee.has_played(call.player, call.id):
                try:
                    given = referee.vet(call)
                except Refusal:
                    raise
                except Exception as error:
                    referee = await table.fail(error)
                else:
                    referee = await table.commit(referee, given, now)
                self._settle_if_owed(referee)
                if not referee.has_played(call.player, call.id):
                    raise Refusal("match_over", "the game's rules failed, so the match is called off")
            return referee.shown(call.player)

    async def tick(self, _: Tick) -> Ticked:
        table = self.table
        async with table.lock:
            if not (table.referee or await table.load()):
                await self._open()
            referee, now = await table.catch_up()
            if referee.result:
                await table.cashier.send(referee.owed)
                table.tell(referee.views())  # a failure may have come between the last commit and its views
            self._settle_if_owed(referee)
            wait_ms = WALLET_RETRY_MS if referee.owed else LONGEST_WAIT_MS
            table.clock_knows = min(referee.due or now + wait_ms, now + wait_ms)
            return Ticked(again_in_ms=table.clock_knows - now_ms())

    async def begin(self, call: Begin) -> Begun:
        table = self.table
        async with table.lock:
            if call.proposed_seq and table.is_unread:
                with suppress(Conflict):  # it was opened after all, by a tick or by this call's first copy
                    return await self._open(call.proposed_seq)
            referee = table.referee or await table.load()
            return Begun(batch=_of_match(referee).opened.batch) if referee else await self._open()

    async def join(self, call: JoinLate) -> EncodedSnapshot:
        table = self.table
        async with table.lock:
            referee, now = await table.catch_up()
            if asked := _of_match(referee).vet_join(call.player, call.seats):
                referee = await table.commit(referee, asked, now)
        await self._settled(referee)
        async with table.lock:
            referee, _ = await table.catch_up()
            if call.player in referee.viewers:
                return referee.shown(call.player)
            if _of_match(referee).vet_join(call.player, call.seats):
                raise Refusal("insufficient_funds", "you do not have the stake")
            raise Unavailable("the wallet has not answered yet; try again")

    async def call_off(self, call: CallOff) -> EncodedSnapshot:
        table = self.table
        async with table.lock:
            referee = await table.current()
            if not _of_match(referee).result:
                referee = await table.commit(referee, Stopped(reason=call.reason, note=call.note))
            if not referee.result or referee.result.reason != call.reason:
                raise Refusal("match_over", "the match is over")
            return referee.shown(SPECTATOR)

    async def _open(self, proposed_seq: int | None = None) -> Begun:
        table = self.table
        receipt = await table.cashier.proposal(proposed_seq)
        if not receipt or not isinstance(proposal := receipt.entry.request, MatchProposed):
            raise Refusal("not_found", "there is no such match", cause="no_such_match")
        if declined := receipt.entry.declined:
            return Begun(batch=receipt.batch, declined=declined, short=receipt.entry.short or ())
        opened = opening(self._context, table.match, proposal, receipt.batch)
        referee = MatchReferee(self._context.catalog, opened)
        await table.commit(referee, opened)
        if referee.start_error:
            _log.error("a game's rules failed", match=table.match, error=describe(referee.start_error))
        return Begun(batch=receipt.batch)

    async def _settled(self, referee: Referee) -> None:
        """Waits for the wallet's answers, or for one attempt at them. The lock must not be held."""
        self._settle_if_owed(referee)
        if self._settling:
            await asyncio.wait([self._settling])

    def _settle_if_owed(self, referee: Referee) -> None:
        if referee.owed and not referee.result and (not self._settling or self._settling.done()):
            self._settling = asyncio.create_task(self._settle())

    async def _settle(self) -> None:
        """Outside the lock, so that play goes on while the wallet is away. The next tick tries again."""
        table = self.table
        try:
            while True:
                async with table.lock:
                    referee = await table.current()
                    owed = dict(referee.owed)  # under the lock, every one of these is in a stored commit
                if not owed or referee.result:
                    return
                await table.cashier.send(owed)
                await self._record(await table.cashier.receipt(min(owed)))
        except (Refusal, Unreadable) as error:
            _log.warning("a request to the wallet is unanswered", match=table.match, error=describe(error))

    async def _record(self, receipt: Receipt) -> None:
        table, entry = self.table, receipt.entry
        answer = answer_in(entry, receipt.batch)
        async with table.lock:
            referee, now = await table.catch_up()
            if entry.n in referee.owed and not referee.result:
                await table.commit(referee, answer, now)


def _of_match(referee: Referee) -> MatchReferee:
    if not isinstance(referee, MatchReferee):
        raise Refusal("invalid", "that is a room, not a match")
    return referee
