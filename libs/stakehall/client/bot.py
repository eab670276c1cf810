"""Plays a bot account's matches, with one function from a snapshot to a move."""

import asyncio
import inspect
import logging
import math
from collections.abc import Awaitable, Callable, Collection
from contextlib import aclosing, suppress

from stakehall.client.api import Client
from stakehall.client.live import Live
from stakehall.messages.calls.lobby import OwnMatch
from stakehall.messages.errors import first_failure
from stakehall.messages.names import is_room
from stakehall.messages.records.lobby import Table
from stakehall.messages.refusals import Refusal
from stakehall.messages.snapshots import Snapshot
from stakehall.transport.waiting import wait_or_timeout

Choose = Callable[[Snapshot], str | Awaitable[str | None] | None]

MATCHES_AT_ONCE = 8

_LOOK_EVERY_S = 10
"""Frames may be lost."""
_OTHERS_REVEAL_S = 3
_NEWS = frozenset(
    {"welcome", "refresh", "invited", "rematch_offered", "table", "match_started", "match_ended"}
)
_OVERTAKEN = frozenset({"stale_turn", "not_your_turn", "match_over"})

log = logging.getLogger("stakehall.bot")


class Bot:
    """Accepts invitations to `games`, declines the rest, and plays each of its matches at those games.

    `choose` is called whenever the bot has a legal move, and may answer None to wait. If it is not async it
    runs in a thread. Past `matches_at_once`, invitations wait for a match to end.
    """

    def __init__(
        self,
        client: Client,
        choose: Choose,
        games: Collection[str],
        *,
        matches_at_once: int = MATCHES_AT_ONCE,
        max_stake: int | None = None,
    ) -> None:
        self._client = client
        self._choose = choose
        self._games = {games} if isinstance(games, str) else set(games)
        self._matches_at_once = matches_at_once
        self._max_stake = math.inf if max_stake is None else max_stake
        self._playing: set[str] = set()
        self._has_news = asyncio.Event()
        self._live: Live | None = None

    def now_ms(self) -> int:
        """The hall's time, which a snapshot's `at` and `deadline` are in."""
        assert self._live, "the bot is not running"
        return self._live.now_ms()

    async def run(self) -> None:
        """Plays until it is cancelled, and waits out any outage once it has started.

        Raises Refusal for a wrong address, token or game, and when the login ends.
        """
        client, patience_s = self._client, self._client.patience_s
        name = await self._check()
        client.patience_s = math.inf
        try:
            async with client.live() as live, asyncio.TaskGroup() as tasks:
                self._live = live
                tasks.create_task(self._listen(live))
                log.info("%s takes invitations to %s", name, ", ".join(sorted(self._games)))
                while True:
                    await self._look(live, tasks)
                    await wait_or_timeout(self._has_news, _LOOK_EVERY_S)
                    self._has_news.clear()
        except ExceptionGroup as failures:
            raise first_failure(failures) from None
        finally:
            client.patience_s = patience_s

    async def _check(self) -> str:
        """Gives the account's name."""
        try:
            offered = {game["id"] for game in await self._client.games() if not game["is_room"]}
        except (KeyError, TypeError, Refusal) as error:
            if isinstance(error, Refusal) and error.code != "not_found":
                raise
            raise Refusal(
                "invalid", f"{self._client.url} is not a hall's address: it lists no games"
            ) from None
        profile = await self._client.request("GET", "/v1/profile")
        if not profile.get("bot"):
            words = (
                f"{profile['username']} is not a bot account; make one with `stakehall admin add-bot NAME`"
            )
            raise Refusal("forbidden", words, cause="not_a_bot")
        if missing := sorted(self._games - offered):
            raise Refusal(
                "not_found", f"this hall has no matches of {', '.join(missing)}", cause="no_such_game"
            )
        return str(profile["username"])

    async def _listen(self, live: Live) -> None:
        async with aclosing(live.frames()) as frames:
            async for frame in frames:
                if frame["type"] in _NEWS:
                    self._has_news.set()

    async def _look(self, live: Live, tasks: asyncio.TaskGroup) -> None:
        try:
            own = await self._client.engagements()
        except Refusal as refusal:
            if refusal.code != "rate_limited":
                raise
            return
        for match in own.matches:
            if match.game in self._games and match.match not in self._playing and not is_room(match.match):
                self._playing.add(match.match)
                tasks.create_task(self._play(live, match))
        room = self._matches_at_once - len(own.matches) - len(own.tables)
        for table in own.invitations:
            try:
                if table.game not in self._games or table.stake > self._max_stake:
                    await self._client.decline(table.id)
                elif room > 0:
                    await self._accept(table)
                    room -= 1
            except Refusal as refusal:
                log.info("the invitation from %s came to nothing: %s", table.host, refusal)

    async def _accept(self, table: Table) -> None:
        try:
            await self._client.join(table.id, revision=table.revision)
        except Refusal as refusal:
            if refusal.code == "insufficient_funds":
                await self._client.decline(table.id)
            raise

    async def _play(self, live: Live, match: OwnMatch) -> None:
        """After a failure, the next look takes the match up again."""
        log.info("%s: playing, between %s", match.match, " and ".join(match.players))
        answered = 0
        try:
            async with aclosing(live.watch(match.match)) as snapshots:
                async for snapshot in snapshots:
                    if result := snapshot.result:
                        otherwise = "lost" if result.winners else "no winner"
                        fared = "won" if snapshot.seat in result.winners else otherwise
                        log.info("%s: %s (%s)", match.match, fared, result.reason)
                    elif snapshot.legal and snapshot.version >= answered:
                        answered = await self._answer(live, snapshot)
                    elif self._client.shuffles.is_stuck(snapshot):
                        await self._give_up_secret(snapshot.match)
        except Refusal as refusal:
            log.warning("%s: the hall refused: %s", match.match, refusal)
        except Exception:
            log.exception("%s: no move was chosen", match.match)
        finally:
            self._playing.discard(match.match)

    async def _give_up_secret(self, match: str) -> None:
        """It was lost in a restart, unless another of the account's programs reveals it meanwhile."""
        await asyncio.sleep(_OTHERS_REVEAL_S)
        if self._client.shuffles.is_stuck(await self._client.match(match)):
            await self._client.move(match, "reveal none")

    async def _answer(self, live: Live, snapshot: Snapshot) -> int:
        """Gives the version that the move made. Snapshots from before that need no answer."""
        is_async = inspect.iscoroutinefunction(self._choose)
        chosen = self._choose(snapshot) if is_async else await asyncio.to_thread(self._choose, snapshot)
        move = await chosen if inspect.isawaitable(chosen) else chosen
        try:
            return 0 if move is None else (await live.move(snapshot.match, move, turn=snapshot.turn)).version
        except Refusal as refusal:
            if refusal.code not in _OVERTAKEN:
                raise
            return 0


async def _log_in_or_sign_up(client: Client, username: str, password: str) -> None:
    """The hall does not tell a wrong password from an unknown name, so a failure gives both its answers."""
    try:
        await client.log_in(username, password)
    except Refusal as login:
        if login.code != "unauthorized":
            raise
        try:
            await client.sign_up(username, password, bot=True)
        except Refusal as sign_up:
            if sign_up.code in ("unavailable", "rate_limited"):
                raise
            words = f"cannot log in as {username} ({login.detail}), or sign up ({sign_up.detail})"
            raise Refusal("unauthorized", words) from None


def run_bot(
    url: str,
    choose: Choose,
    games: Collection[str],
    *,
    token: str | None = None,
    username: str = "",
    password: str = "",
) -> None:
    """Runs a `Bot` until Ctrl-C. With no token it logs in, and the first time signs up as a bot account."""

    async def run() -> None:
        async with Client(url, token, patience_s=5) as client:
            if not token:
                await _log_in_or_sign_up(client, username, password)
            await Bot(client, choose, games).run()

    with suppress(KeyboardInterrupt):
        asyncio.run(run())
