"""One match and its log. Everything here is done under `lock`."""

import asyncio
from contextlib import aclosing

import structlog
from prometheus_client import Counter, Histogram

from stakehall.log import Chain, Lease, Stream, describe, layout
from stakehall.log.metrics import SECONDS
from stakehall.log.wire import MAX_MESSAGE_BYTES
from stakehall.messages.calls.table import DueSooner
from stakehall.messages.records.commits import Commit, Expired, Input, OutageEnded, Stopped, commit_subject
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.messages.snapshots import EncodedSnapshot, pack_views, view_subject
from stakehall.referee import Referee, referee_for
from stakehall.referee.matches import RULES_ERROR
from stakehall.service import Context, now_ms
from stakehall_table.cashier import Cashier

LATE_MS = 2000
"""A deadline found later than this was missed by the hall, and not by the player."""

_RELOAD_MS = 250
_LATENESS = Histogram("stakehall_tick_lateness_seconds", "From a deadline until it is met", buckets=SECONDS)
_RESUMES = Counter("stakehall_resumes", "Matches taken up again after a hand-over or an outage")
_log = structlog.get_logger()


class Table:
    is_endless = False

    def __init__(self, context: Context, stream: Stream, match: str, lease: Lease, loads: asyncio.Semaphore):
        self.match = match
        self.lock = asyncio.Lock()
        self.referee: Referee | None = None
        """None until loaded, and again whenever it may differ from the log."""
        self.cashier = Cashier(context.bus, layout.stakes(context.link), match, lease)
        self.clock_knows: int | None = None
        """The time of the next tick, as the clock was last told it."""
        self._context = context
        self._lease = lease
        self._loads = loads
        self._log = Chain(stream, commit_subject(match), Commit)

    @property
    def is_in_play(self) -> bool:
        return self.referee is not None and not self.referee.result

    @property
    def is_unread(self) -> bool:
        """If so, an append is stored only if the log is empty."""
        return not self._log.seq

    async def current(self) -> Referee:
        if referee := self.referee or await self.load():
            return referee
        raise Refusal("not_found", "there is no such match", cause="no_such_match")

    async def load(self) -> Referee | None:
        """None if nothing is stored. A match that has to be loaded has been through an outage."""
        referee = await self._read()
        if referee and not referee.result:
            if referee.mismatch:
                _log.error("a log does not replay", match=self.match, commit=referee.mismatch.n)
                return await self.commit(referee, Stopped(reason="replay_mismatch"))
            return await self._resume(referee)
        self.referee = referee
        return referee

    async def catch_up(self) -> tuple[Referee, int]:
        """Does all that is due. Gives the time as of which nothing is, for the next input to carry."""
        referee = self.referee or await self.current()
        while True:
            now = max(now_ms(), referee.at)
            if referee.due is None or referee.due > now:
                return referee, now
            _LATENESS.observe((now - referee.due) / 1000)
            if now - referee.due > LATE_MS:
                referee = await self._resume(referee)
            else:
                referee = await self.commit(referee, Expired(), now)

    async def commit(self, referee: Referee, given: Input, at: int | None = None) -> Referee:
        """Stores a step, and only then tells of it. Go on with the referee that it gives back."""
        self.referee = None
        try:
            data = referee.step(given, at or now_ms())
            if len(data) > MAX_MESSAGE_BYTES:  # or it would be tried, and the match resumed, for ever
                raise OverflowError("a step's events are more than the log can hold")
            views = referee.views()
        except Exception as error:
            return await self.fail(error, given)
        try:
            await self._log.append(data, self._lease.is_held)
        except Unavailable:
            self._ask_for_a_tick()
            raise
        self.referee = referee
        if referee.result or self.is_endless:
            await self._before_telling(referee)
        self.tell(views)
        if referee.due is not None and (self.clock_knows is None or referee.due < self.clock_knows):
            self.clock_knows = referee.due
            self._context.bus.announce(DueSooner(match=self.match, in_ms=referee.due - now_ms()))
        return referee

    def tell(self, views: dict[str, EncodedSnapshot]) -> None:
        if views:
            self._context.link.send(view_subject(self.match), pack_views(views))

    async def fail(self, error: Exception, given: Input | None = None) -> Referee:
        """The rules raised, and may have left anything half done: go back to the log, and call it off."""
        if isinstance(given, Stopped):
            raise error
        _log.error("a game's rules failed", match=self.match, error=describe(error))
        self.referee = None
        if not (referee := await self._read()):
            raise error
        if not referee.result:
            return await self.commit(referee, Stopped(reason=RULES_ERROR))
        self.referee = referee
        return referee

    async def _before_telling(self, referee: Referee) -> None:
        """Whoever hears of a result must find their wallet paid. A tick makes up for a failure."""
        try:
            await self.cashier.send(referee.owed)
        except Unavailable:
            self._ask_for_a_tick()

    def _ask_for_a_tick(self) -> None:
        self._context.bus.announce(DueSooner(match=self.match, in_ms=_RELOAD_MS))

    async def _resume(self, referee: Referee) -> Referee:
        _RESUMES.inc()
        _log.debug("a match is resumed", match=self.match)
        too_long = now_ms() - referee.at > self._context.settings.max_outage
        return await self.commit(referee, Stopped(reason="outage") if too_long else OutageEnded())

    async def _read(self) -> Referee | None:
        self._log = Chain(self._log.stream, self._log.subject, Commit)
        referee = None
        async with self._loads, aclosing(self._log.records()) as records:
            async for commit, data in records:
                referee = referee or referee_for(self._context.catalog, commit)
                referee.replay(commit, data)
        return referee
