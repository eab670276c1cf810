"""Gives the planner its news, runs its errands against the store, and has each notice posted."""

import asyncio
import importlib
from collections.abc import Callable
from contextlib import aclosing, suppress
from functools import partial
from typing import TYPE_CHECKING

import orjson
import structlog

from stakehall.messages.calls.lobby import AskEngagements, FindTable
from stakehall.messages.calls.lobby_news import LobbyNews
from stakehall.messages.calls.table import AskTurn
from stakehall.messages.calls.tournaments import FindTournamentSummary
from stakehall.messages.calls.web_push import AnnounceTurn, PlayersLooking, TurnBegan
from stakehall.messages.errors import describe
from stakehall.messages.names import TOURNAMENT_ID, token
from stakehall.messages.records.web_push import PushMark, PushSubscription
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.service.context import now_ms
from stakehall.settings.push_services import allowed_origin
from stakehall.store.layout import gateway_bucket
from stakehall.store.streams import Conflict
from stakehall.texts import FALLBACK
from stakehall_gateway.web_push.planner import Errand, NoticePlanner, PushVerdict, is_open
from stakehall_gateway.web_push.reports import PushReports
from stakehall_gateway.web_push.wording import (
    PushPayload,
    invitation_payload,
    low_time_payload,
    tournament_payload,
    turn_payload,
)

if TYPE_CHECKING:
    from stakehall_gateway.gateway import Gateway
    from stakehall_gateway.web_push.courier import PushCourier

ERRANDS_AT_ONCE = 16
"""Each asks the store and a service."""
NOTICES_AT_ONCE = 256
RETRY_AFTER_S = (5, 30)
LONGEST_TTL_S = 14 * 86_400

_TICK_S = 0.25
_INVITATIONS = (
    '{"type":"invited"',
    '{"type":"rematch_offered"',
    '{"type":"tournament_news","event":"invited"',
)
_log = structlog.get_logger()

Wording = Callable[[str], PushPayload]
"""Takes a language."""


class PushNotifier:
    def __init__(self, hall: "Gateway") -> None:
        self._hall = hall
        self._subscriptions = hall.subscriptions
        self._planner = NoticePlanner(hall.context.settings.away_after)
        self._marks = gateway_bucket(hall.context.connection, "PUSH_MARKS", PushMark)
        self._judging = asyncio.Semaphore(ERRANDS_AT_ONCE)
        self._in_hand = asyncio.Semaphore(NOTICES_AT_ONCE)
        self._newcomers: asyncio.Queue[str] = asyncio.Queue()
        self._courier: PushCourier | None = None

    def welcome(self, player: str) -> None:
        """A new subscriber is also reminded of the turns that began before they asked."""
        self._newcomers.put_nowait(player)

    async def run(self) -> None:
        """Call it once the registry is loaded."""
        hall, planner = self._hall, self._planner
        hall.context.connection.on_connect.append(lambda: planner.keep_quiet(now_ms()))
        try:
            with (
                hall.bus.hearing(TurnBegan, lambda news: planner.hear_turn(news, now_ms())),
                hall.bus.hearing(PlayersLooking, lambda news: planner.hear_looking(news, now_ms())),
                hall.bus.hearing(LobbyNews, self._on_lobby_news),
            ):
                async with asyncio.TaskGroup() as tasks:
                    if self._subscriptions.by_player:
                        planner.keep_quiet(now_ms())
                        tasks.create_task(self._recall())
                    tasks.create_task(PushReports(hall.context, hall.sockets, self._subscriptions).run())
                    tasks.create_task(self._subscriptions.run())
                    tasks.create_task(self._take_newcomers())
                    tasks.create_task(self._forget_lapsed())
                    while True:
                        await asyncio.sleep(_TICK_S)
                        while errand := planner.take_due(now_ms()):
                            await self._in_hand.acquire()
                            tasks.create_task(self._run_errand(errand))
        finally:
            if self._courier:
                await self._courier.close()

    def _on_lobby_news(self, news: LobbyNews) -> None:
        if self._subscriptions.by_player and news.frame.startswith(_INVITATIONS):
            frame = orjson.loads(news.frame)
            about = (frame.get("table") or frame["tournament"])["id"]
            for player in filter(self._subscriptions.by_player.__contains__, news.players):
                self._planner.hear_invitation(player, about, now_ms())

    async def _recall(self) -> None:
        read_to = 0
        while True:
            with suppress(Unavailable):
                async with aclosing(self._marks.stream.read(read_to)) as batches:
                    async for messages in batches:
                        for stored in messages:
                            if mark := self._marks.item_in(stored)[1]:
                                self._planner.recall(mark, now_ms())
                            read_to = stored.seq
                return
            await asyncio.sleep(1)

    async def _take_newcomers(self) -> None:
        call = self._hall.bus.call
        while player := await self._newcomers.get():
            with suppress(Refusal):
                for live in (await call(AskEngagements(player=player))).matches:
                    with suppress(Refusal):
                        await call(AnnounceTurn(match=live.match, player=player))

    async def _forget_lapsed(self) -> None:
        while True:
            await asyncio.sleep(60)
            self._planner.forget_lapsed(now_ms())

    async def _run_errand(self, errand: Errand) -> None:
        try:
            async with self._judging:
                claimed = await self._claim(errand)
            if claimed:
                await self._hall.limits.notices.count(f"{errand.occasion} {errand.player}")
                devices = self._subscriptions.of(errand.player).items()
                await asyncio.gather(*(self._deliver(*device, *claimed) for device in devices))
        except Unavailable:
            self._planner.retry(errand, now_ms())
        except Refusal:
            pass  # the match or table is gone, or the player has had their share
        except Exception as error:
            _log.error("a notice failed", error=describe(error))
        finally:
            self._in_hand.release()

    async def _claim(self, errand: Errand) -> tuple[Wording, int | None] | None:
        """The notice and when it runs out, if this gateway is the one to send it."""
        key = f"{token(errand.player)}.{token(errand.about)}"
        while self._subscriptions.of(errand.player):
            mark, revision = await self._marks.entry(key)
            if not is_open(errand, mark):
                break
            verdict, wording = await self._judge(errand, mark)
            with suppress(Conflict):
                if verdict.mark:
                    await self._marks.put(key, verdict.mark, revision)
                return (wording, verdict.until) if wording and verdict.sends else None
        return None

    async def _judge(self, errand: Errand, mark: PushMark | None) -> tuple[PushVerdict, Wording | None]:
        hall, library = self._hall, self._hall.context.library
        if TOURNAMENT_ID.fullmatch(errand.about):
            event = await hall.bus.call(FindTournamentSummary(tournament=errand.about, viewer=errand.player))
            blocked = (await hall.accounts.current(errand.player)).blocked
            verdict = self._planner.judge_tournament(errand, event, blocked, now_ms())
            return verdict, partial(
                tournament_payload, library, event=event, host=hall.names.of(event.organiser)
            )
        if errand.occasion == "invitation":
            table = await hall.bus.call(FindTable(table=errand.about, viewer=errand.player))
            blocked = (await hall.accounts.current(errand.player)).blocked
            verdict = self._planner.judge_invitation(errand, table, blocked, now_ms())
            host = hall.names.of(table.host or "")
            return verdict, partial(invitation_payload, library, table=table, host=host)
        present = await hall.bus.call(AskTurn(match=errand.about))
        verdict = self._planner.judge_turn(errand, mark, present, now_ms())
        if not (verdict.mark and (turn := verdict.mark.turn)):
            return verdict, None
        if errand.occasion == "turn":
            return verdict, partial(turn_payload, library, turn=turn)
        return verdict, partial(low_time_payload, library, turn=turn, left_ms=(verdict.until or 0) - now_ms())

    async def _deliver(self, login: str, to: PushSubscription, wording: Wording, until: int | None) -> None:
        hall = self._hall
        courier, key = await self._loaded_courier(), await self._subscriptions.key()
        for wait_s in (0, *RETRY_AFTER_S):
            await asyncio.sleep(wait_s)
            ttl_s = min(LONGEST_TTL_S, (until - now_ms()) // 1000) if until else LONGEST_TTL_S
            origin = allowed_origin(to.endpoint, hall.context.settings.push_services)
            is_wanted = self._subscriptions.of(to.player).get(login) == to
            if not (origin and is_wanted and ttl_s > 0) or self._planner.is_looking(to.player, now_ms()):
                return
            language = hall.accounts.by_id[to.player].language or to.language or FALLBACK
            delivery = await courier.post(to, origin, key, orjson.dumps(wording(language)), ttl_s)
            if delivery == "gone":
                await self._subscriptions.remove(login, only=to)
            if delivery != "busy":
                return

    async def _loaded_courier(self) -> "PushCourier":
        if not self._courier:
            module = await asyncio.to_thread(importlib.import_module, f"{__package__}.courier")
            self._courier = self._courier or module.PushCourier()
        return self._courier
