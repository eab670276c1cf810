"""One bot in one match. It is sent what a person in its seat would be, and moves as they would."""

import asyncio
import math
import time
from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import TypeVar

import structlog

from stakehall.engine import Choice, Json
from stakehall.messages.base import Call, Encodable
from stakehall.messages.calls.table import AskTerms, Move, Steps
from stakehall.messages.errors import describe
from stakehall.messages.names import is_room, level_of
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.messages.snapshots import EncodedSnapshot, History, Snapshot
from stakehall.service.context import Context, now_ms
from stakehall.service.views import ViewFeed, Watch
from stakehall_bots.brains import Brains
from stakehall_bots.memory import Memory
from stakehall_bots.offers import answer_to_offer
from stakehall_bots.pace import allowance_ms, wait_ms
from stakehall_bots.pool import BrainFault

A = TypeVar("A", bound=Encodable)

_FIRST_RETRY_S = 0.02
_RETRY_S = 1.0
_log = structlog.get_logger()
_random = Random()


class BotPlayer:
    _snapshot: Snapshot
    """The latest. The watch passes one on as it starts."""

    def __init__(self, context: Context, feed: ViewFeed, brains: Brains, match: str, bot: str) -> None:
        self._context = context
        self._feed = feed
        self._brains = brains
        self._match = match
        self._bot = bot
        self._is_in_a_room = is_room(match)
        """A room is endless: its rules may change, and its past is too long to fetch."""
        self._version = 0
        self._shown_at = 0.0
        self._changed = asyncio.Event()
        self._memory = Memory()
        self._rules: Json | None = None

    async def play(self) -> None:
        """Until cancelled. Whatever goes wrong stays within this seat."""
        retry_s = _FIRST_RETRY_S
        while True:
            watch = Watch(self._match, self._bot, self._see)
            try:
                await self._feed.start(watch)
                await self._take_turns()
            except Refusal:  # the stakes are held a moment before the match opens
                pass
            except Exception as error:
                _log.error("a bot starts afresh", match=self._match, error=describe(error))
            finally:
                self._feed.stop(watch)
            await asyncio.sleep(retry_s)
            retry_s = min(2 * retry_s, _RETRY_S)

    def _see(self, shown: EncodedSnapshot) -> None:
        if shown.version > self._version:
            self._snapshot = Snapshot.decode(shown.json)
            self._version, self._shown_at = shown.version, time.monotonic()
            self._memory.note(self._snapshot, across_gaps=self._is_in_a_room)
            self._changed.set()
            self._changed = asyncio.Event()

    async def _until_it_changes(self, probe: Callable[[], object], before: object) -> None:
        while probe() == before:
            await self._changed.wait()

    def _question(self) -> object:
        """What the bot is being asked. An answer stands while this does, whatever other seats do."""
        snapshot = self._snapshot
        if answer_to_offer(snapshot):
            return snapshot.version
        is_asked = snapshot.legal and snapshot.seat in snapshot.to_act
        return (snapshot.turn, snapshot.legal, snapshot.deadline) if is_asked else None

    async def _take_turns(self) -> None:
        while True:
            question = self._question()
            async with asyncio.TaskGroup() as tasks:
                answering = tasks.create_task(self._answer()) if question else None
                await self._until_it_changes(self._question, question)
                if answering:
                    answering.cancel()

    async def _answer(self) -> None:
        if reply := answer_to_offer(self._snapshot):
            call = Move(match=self._match, player=self._bot, id=f"offer-{self._version}", move=reply)
            with suppress(Refusal):  # the offer has lapsed meanwhile
                self._see(await self._insist(call))
            return
        while True:
            snapshot, asked_at = self._snapshot, self._shown_at
            most_ms = _allowance_ms(snapshot, asked_at)
            if (answer := await self._think(snapshot, most_ms)) is not None:
                break
            await self._until_it_changes(lambda: self._version, snapshot.version)
        pause_ms = wait_ms(answer, len(snapshot.legal), self._context.settings.bot_pace, most_ms, _random)
        await asyncio.sleep((pause_ms - _ms_since(asked_at)) / 1000)
        try:
            await self._move(snapshot, answer.move if isinstance(answer, Choice) else answer)
        except Refusal as refusal:
            if refusal.code == "illegal_move":
                with suppress(Refusal):
                    await self._move(snapshot, self._instead(snapshot, "it chose an illegal move"))

    async def _think(self, snapshot: Snapshot, most_ms: float) -> str | Choice | None:
        if self._rules is None or self._is_in_a_room:
            terms = await self._insist(AskTerms(match=self._match, viewer=self._bot))
            self._rules = self._context.module(terms.game).stored_keys(terms.rules)
        await self._recall()
        sight = {
            "seat": snapshot.seat,
            "seats": len(snapshot.players),
            "legal": snapshot.legal,
            "view": snapshot.view,
            "rules": self._rules,
            "log": list(self._memory.events),
            "bot": self._bot,
        }
        try:
            return await self._brains.think(snapshot.game, level_of(self._bot), sight, most_ms)
        except BrainFault as fault:
            return self._instead(snapshot, str(fault))

    async def _recall(self) -> None:
        """Fetches the steps that were missed. Failing that, the bot plays on what it remembers."""
        more = self._memory.version < self._version
        with suppress(Refusal):
            while more:
                call = Steps(match=self._match, viewer=self._bot, after=self._memory.version)
                history = History.decode((await self._context.bus.call(call)).json)
                for step in history.steps:
                    self._memory.note(step)
                more = history.more

    def _instead(self, snapshot: Snapshot, cause: str) -> str:
        """A poor move now is kinder to the table than a turn clock run down."""
        _log.warning("a bot.py failed", game=snapshot.game, match=self._match, cause=cause)
        return snapshot.legal[0]

    async def _move(self, snapshot: Snapshot, move: str) -> None:
        # The id comes from the turn, so a retry, a restart or a second replica finds the first one's move.
        # Turns are counted by seat, and a bot may come back to a room in another.
        move_id = f"{snapshot.seat}-{snapshot.turn}"
        call = Move(match=self._match, player=self._bot, id=move_id, move=move, turn=snapshot.turn)
        self._see(await self._insist(call))

    async def _insist(self, call: Call[A]) -> A:
        while True:
            with suppress(Unavailable):
                return await self._context.bus.call(call)
            await asyncio.sleep(_RETRY_S / 4)


def _allowance_ms(snapshot: Snapshot, asked_at: float) -> float:
    if snapshot.deadline is None:
        return math.inf
    left_ms = snapshot.deadline - now_ms() + _ms_since(asked_at)
    return allowance_ms(left_ms, is_a_bank=snapshot.clocks is not None)


def _ms_since(moment: float) -> float:
    return 1000 * (time.monotonic() - moment)
