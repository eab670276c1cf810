"""Stands in for the table service and the gateways, so that the other services can be given a full load."""

import asyncio
import itertools
import secrets
from collections import Counter, deque
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from random import Random

from stakehall.messages.base import A, Call, Done
from stakehall.messages.calls import lobby, tournaments
from stakehall.messages.calls.history import AskScores, AskStatement
from stakehall.messages.calls.lobby_news import SocketsSeen
from stakehall.messages.calls.replicas import Alive
from stakehall.messages.calls.table import Begin, Tick, Ticked
from stakehall.messages.calls.wallet import MAX_UNBOOKED, Book, SentRequest
from stakehall.messages.names import ID_PREFIX
from stakehall.messages.records import stakes
from stakehall.messages.records.pages import table_journal
from stakehall.messages.refusals import Unavailable
from stakehall.service.context import now_ms
from stakehall.service.roster import Roster
from stakehall.transport.bus import Bus

TERMS = {"game": "four_in_a_row", "stake": 10, "options": {}}
TICKS_IN_A_MATCH = 5
REPORTS_IN_A_MATCH = 86
"""A match lasts 214 s. The clock ticks it every 45 s or so, and a gateway reports each player every 5 s."""
WAVE = 500
"""Matches that start together, so that pages are full."""
ENTRANTS = 16

_MOST_TOURNAMENTS = 50
_QUIET_S = 3
_HOUR_MS = 3_600_000


class StandIn:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._random = Random(1)
        self._players: list[str] = []
        self._live: deque[tuple[str, tuple[str, ...]]] = deque()
        self._idle: deque[tuple[str, ...]] = deque()
        self._boards: asyncio.Queue[tuple[str, tuple[str, ...]]] = asyncio.Queue()
        self._ticks_left = Counter[str]()
        self._begun = self._ticks = self._booked = 0

    @asynccontextmanager
    async def serving(self, shards: int) -> AsyncIterator[None]:
        """Entered once each replica of matchmaking has one shard."""
        roster = Roster(silence_s=60)
        self._bus.caller.shares = roster.shares
        async with self._bus.answering(table_journal(0), {Begin: self._begin, Tick: self._tick}):
            with self._bus.hearing(Alive, roster.hear):
                while [len(each.serving) for each in roster.replicas("matchmaking")] != [1] * shards:  # noqa: ASYNC110
                    await asyncio.sleep(0.1)
            await self._until_quiet()
            yield

    async def fill(self, matches: int) -> None:
        """Books players and their matches straight into the ledger. A tenth as many are between matches."""
        idle = matches // 10
        self._players = players = [ID_PREFIX + secrets.token_hex(8) for _ in range(2 * (matches + idle))]
        await self._book(
            (stakes.account_subject(each), 1, stakes.Granted(player=each, chips=1000)) for each in players
        )
        pairs = list(zip(players[::2], players[1::2], strict=True))
        self._idle += pairs[:idle]
        live = await self._propose(pairs[idle:])
        self._report(players)
        self._live += self._random.sample(live, matches)
        await self._until_quiet()

    async def matches_from_elsewhere(self, matches: int) -> int:
        """They go straight into the ledger, as if other shards of the lobby had started them."""

        async def start(pairs: list[tuple[str, ...]]) -> None:
            self._live += await self._propose(pairs)
            self._begun += len(pairs)

        return await self._replace(matches, start)

    async def open_tables(self, matches: int) -> int:
        async def start(host: str, guest: str) -> None:
            terms = TERMS | {"id": secrets.token_hex(8), "is_new": True, "seats": 2, "invite": ()}
            table = await self._call(lobby.OpenTable(host=host, **terms))
            await self._call(lobby.JoinTable(table=table.id, player=guest))

        return await self._replace_in_lobby(matches, start)

    async def quick_matches(self, matches: int) -> int:
        """Everybody asks for the same game and terms."""

        async def start(*players: str) -> None:
            for player in players:
                await self._call(
                    lobby.TakeTicket(player=player, id=secrets.token_hex(8), is_new=True, seats=2, **TERMS)
                )

        return await self._replace_in_lobby(matches, start)

    async def tournaments(self, matches: int) -> int:
        """Round robins, all at once."""

        async def hold(players: list[str]) -> None:
            terms = {"id": "cup", "name": "Cup", "game": TERMS["game"], "format": "round_robin"}
            made = await self._call(
                tournaments.CreateTournament(organiser=players[0], round_pause_ms=0, **terms)
            )
            for player in players:
                await self._call(tournaments.JoinTournament(tournament=made.id, player=player))
            await self._call(tournaments.StartTournament(tournament=made.id, by=players[0]))

        in_each = ENTRANTS * (ENTRANTS - 1) // 2
        count = min(max(1, matches // in_each), _MOST_TOURNAMENTS)
        await asyncio.gather(*(hold(self._players[n * ENTRANTS :][:ENTRANTS]) for n in range(count)))
        ended = 0
        while ended < count * in_each:
            boards = [await self._boards.get()]
            boards += [self._boards.get_nowait() for _ in range(self._boards.qsize())]
            await self._end(boards)
            ended += len(boards)
        return ended

    async def _replace_in_lobby(self, matches: int, start: Callable[[str, str], Awaitable[None]]) -> int:
        """Each pair starts its own match, and a wave's pairs do so at once."""
        return await self._replace(matches, lambda pairs: asyncio.gather(*itertools.starmap(start, pairs)))

    async def _replace(
        self, matches: int, start: Callable[[list[tuple[str, ...]]], Awaitable[object]]
    ) -> int:
        """Ends live matches, and has as many others started. Returns how many did start."""
        begun = self._begun
        for _ in range(0, matches, WAVE):
            over = [self._live.popleft() for _ in range(min(WAVE, len(self._live)))]
            await self._end(over)
            self._idle += (pair for _, pair in over)
            free = [player for _ in over for player in self._idle.popleft()]
            self._random.shuffle(free)
            self._report(self._random.choices(self._players, k=REPORTS_IN_A_MATCH * len(over)))
            await start(list(zip(free[::2], free[1::2], strict=True)))
        await self._until_quiet()
        return self._begun - begun

    async def _begin(self, call: Begin) -> Done:
        match = call.match, tuple(call.escrow.holds)
        if call.escrow.tournament:
            self._boards.put_nowait(match)
        else:
            self._live.append(match)
            self._begun += 1
            self._ticks_left[call.match] = TICKS_IN_A_MATCH
        return Done()

    async def _tick(self, call: Tick) -> Ticked:
        self._ticks += 1
        if left := max(0, self._ticks_left.pop(call.match, 0) - 1):
            self._ticks_left[call.match] = left
        return Ticked(again_in_ms=0 if left else _HOUR_MS, is_over=False)

    async def _propose(self, pairs: list[tuple[str, ...]]) -> list[tuple[str, tuple[str, ...]]]:
        matches = [(f"0-{secrets.token_hex(8)}", pair) for pair in pairs]
        await self._book(
            (
                stakes.match_subject(match),
                1,
                stakes.MatchProposed(table=secrets.token_hex(8), players=pair, fee_bps=500, **TERMS),
            )
            for match, pair in matches
        )
        return matches

    async def _end(self, matches: Iterable[tuple[str, tuple[str, ...]]]) -> None:
        result = {"winners": (0,), "places": (1, 2), "reason": "line", "called_off": False}
        await self._book(
            (stakes.match_subject(match), 2, stakes.MatchEnded(players=pair, **result))
            for match, pair in matches
        )

    async def _book(self, requests: Iterable[tuple[str, int, stakes.Request]]) -> None:
        unsent = (
            SentRequest(subject, stakes.WalletRequest(n=n, at=now_ms(), request=request).encode().decode(), 1)
            for subject, n, request in requests
        )
        while some := list(itertools.islice(unsent, MAX_UNBOOKED)):
            numbers = {"first": self._booked + 1, "booked": self._booked, "batch": 0}
            receipts = (await self._call(Book(sender=table_journal(0), requests=some, **numbers))).receipts
            if declined := [receipt.declined for receipt in receipts if receipt.declined]:
                raise SystemExit(f"the wallet declined a request as {declined[0]}")
            self._booked += len(some)

    def _report(self, players: list[str]) -> None:
        for first in range(0, len(players), 2000):
            self._bus.announce(SocketsSeen(players=tuple(players[first : first + 2000])))

    async def _until_quiet(self) -> None:
        """Until no match starts, the clock has ticked them all, and history has caught up."""
        before = None
        while before != (self._begun, self._ticks):
            before = self._begun, self._ticks
            await asyncio.sleep(_QUIET_S)
        await self._call(AskStatement(player="nobody", before=None, limit=1))
        await self._call(AskScores(player="nobody"))

    async def _call(self, call: Call[A]) -> A:
        while True:
            with suppress(Unavailable):
                return await self._bus.call(call, 60)
