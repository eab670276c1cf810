"""How quickly history answers over HTTP, with 100,000 finished matches behind it.

    python -m benchmarks.history_pages [--matches N]

The books turn generated requests into a real ledger, and `stakehall up` builds its projection from
that. It exits 1 if any kind of question takes 20 ms or more at the 95th percentile. Then it times the admin's
search for farms, and the reversal of one that has a tenth of the matches after it.
"""

import argparse
import asyncio
import itertools
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from stakehall.client import Client
from stakehall.messages.names import ID_PREFIX
from stakehall.messages.records.ledger import BATCH_KEY, Batch
from stakehall.messages.records.pages import LEDGER, PageRecord
from stakehall.messages.records.stakes import (
    Granted,
    MatchEnded,
    MatchProposed,
    Request,
    WalletRequest,
    account_subject,
    match_subject,
)
from stakehall.service.context import now_ms
from stakehall.store.journal import Journal
from stakehall.transport.connection import Connection
from stakehall_wallet.state import LedgerState
from tests.support.hall import ADMIN_TOKEN, HallProcess
from tests.support.nats import nats_server

PLAYERS = 10_000
REGULAR = "regular"
"""Plays one match in ten."""
GAMES = ("chess", "chess", "chess", "four_in_a_row", "checkers")
FARMER, THROWAWAYS = "farmer", [f"throwaway{n}" for n in range(10)]
ASKS = 300
LONG_ASKS = 20
"""For the boards that add up every player, which have no target."""
TARGET_MS = 20

_ENTRIES_IN_A_BATCH = 200
_APART_MS = 10_000
_CHIPS = 10**6


def requests(matches: int, regular: str) -> Iterator[tuple[str, int, Request]]:
    chance, players = random.Random(1), [f"player{n}" for n in range(PLAYERS)]
    for player in (*players, FARMER, *THROWAWAYS):
        yield account_subject(player), 1, Granted(player=player, chips=_CHIPS)
    for n in range(matches):
        one, other = chance.sample(players, 2)
        pair = (one, other if n % 10 else regular)
        yield from a_match(f"0-m{n}", pair, chance.choice(GAMES), chance.randrange(2))
        for throwaway in THROWAWAYS if n == matches * 9 // 10 else ():
            yield from a_match(f"0-{throwaway}", (FARMER, throwaway), "chess", 0)


def a_match(match: str, pair: tuple[str, str], game: str, winner: int) -> Iterator[tuple[str, int, Request]]:
    subject = match_subject(match)
    yield subject, 1, MatchProposed(players=pair, game=game, table="t", stake=10, fee_bps=500, options={})
    yield subject, 2, MatchEnded(players=pair, winners=(winner,), reason="won", called_off=False)


async def fill_ledger(nats_url: str, matches: int) -> None:
    """After the one grant that the ledger has, which is the regular's."""
    connection, state = Connection([nats_url], "benchmark"), LedgerState()
    async with connection.running():
        journal = Journal(connection, LEDGER)
        for page in [page async for pages in journal.read_on() for page in pages]:
            state.fold(page)
        (regular,) = (player for player in state.books.position.balances if player.startswith(ID_PREFIX))
        made, head = enumerate(requests(matches, regular), state.cursor + 1), state.head
        began = now_ms() - (2 * matches + PLAYERS) * _APART_MS
        while some := tuple(itertools.islice(made, _ENTRIES_IN_A_BATCH)):
            records, entries = [], []
            for seq, (subject, n, request) in some:
                stored = WalletRequest(n=n, at=began + seq * _APART_MS, request=request)
                records.append(PageRecord(subject, 0, stored.encode()))
                entries.append(state.books.enter(seq, subject, records[-1].data))
            batch = Batch(n=head.n + 1, at=0, prev=head.hash, cursor=entries[-1].seq, entries=tuple(entries))
            records.append(PageRecord(BATCH_KEY, 0, batch.encode()))
            await journal.append(journal.chain.at, [record.encode() for record in records], batch.n)
            head = head.after(records[-1].data)


async def sign_up(url: str) -> str:
    async with Client(url, ADMIN_TOKEN) as admin:
        return str((await admin.request("POST", "/v1/admin/accounts", {"username": REGULAR}))["token"])


async def measure(url: str, token: str, matches: int, started: float) -> bool:
    async with Client(url, token, patience_s=600) as client:
        scores = (await client.scores(REGULAR)).scores
        print(f"from the hall's start to the first answer: {time.perf_counter() - started:.1f} s")
        assert sum(score.wins + score.losses for score in scores) == len(range(0, matches, 10))
        halfway = PLAYERS + len(THROWAWAYS) + 2 + 2 * (matches // 20 * 10 + 1)  # the end of one of theirs
        questions = {
            "matches, first page": f"/v1/players/{REGULAR}/matches?limit=50",
            "matches, halfway back": f"/v1/players/{REGULAR}/matches?limit=50&before={halfway}",
            "matches of one game": f"/v1/players/{REGULAR}/matches?limit=50&game=checkers",
            "statement": "/v1/wallet/statement?limit=50",
            "scores and ranks": f"/v1/players/{REGULAR}/scores",
            "leaderboard": "/v1/leaderboards/chess?limit=50",
            "the last six hours": f"/v1/leaderboards/chess?limit=50&since={now_ms() - 6 * 3_600_000}",
        }
        await report(client, "all games", "/v1/leaderboards?limit=50", LONG_ASKS)
        await report(client, "a period of every match", "/v1/leaderboards?limit=50&since=0", LONG_ASKS)
        return all([await report(client, name, path) for name, path in questions.items()])


async def report(client: Client, name: str, path: str, asks: int = ASKS) -> bool:
    times_ms = []
    for _ in range(asks):
        began = time.perf_counter()
        answer = await client.request("GET", path)
        times_ms.append(1000 * (time.perf_counter() - began))
    median, high = statistics.median(times_ms), statistics.quantiles(times_ms, n=20)[-1]
    rows = len(next(iter(answer.values())))
    print(f"{name:24} {rows:3} rows   median {median:5.1f} ms   95th percentile {high:5.1f} ms")
    return high < TARGET_MS


async def undo_the_farm(url: str) -> None:
    async with Client(url, ADMIN_TOKEN, patience_s=600) as admin:
        began = time.perf_counter()
        flags = (await admin.flags()).flags
        found = time.perf_counter()
        print(f"{len(flags)} flagged in {found - began:.2f} s")
        (farm,) = (flag for flag in flags if flag.matches[0].match == f"0-{THROWAWAYS[-1]}")
        done = await admin.reverse_flag(farm.id, "farming")
        undone = time.perf_counter()
        await admin.leaderboard("chess")
        print(f"{done.reversed} matches reversed in {undone - found:.2f} s", end=", ")
        print(f"and the board rated again {time.perf_counter() - undone:.2f} s later")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--matches", type=int, default=100_000)
    matches = parser.parse_args().matches
    with tempfile.TemporaryDirectory() as folder, nats_server(Path(folder)) as nats_url:
        hall = HallProcess(Path(folder) / "hall", "--nats", nats_url, starting_chips=_CHIPS)
        with hall:
            token = asyncio.run(sign_up(hall.url))
        asyncio.run(fill_ledger(nats_url, matches))
        started = time.perf_counter()
        with hall:
            is_quick = asyncio.run(measure(hall.url, token, matches, started))
            asyncio.run(undo_the_farm(hall.url))
        print(f"the file: {(hall.data / 'history.sqlite').stat().st_size / 1e6:.0f} MB")
    return 0 if is_quick else 1


if __name__ == "__main__":
    sys.exit(main())
