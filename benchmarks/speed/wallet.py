"""The wallet alone, as its own process: how many requests it books a second.

The requests are proposals and endings of staked matches, sent as the partitions send theirs. The time runs
from the first request until the last receipt, and so includes the ledger's synced pages.
"""

import asyncio
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from benchmarks.speed.processes import serving
from benchmarks.speed.store import bare_store
from stakehall.bench.hall import environment
from stakehall.messages.calls.wallet import MAX_UNBOOKED, Book, BookOnce, SentRequest
from stakehall.messages.names import MIN_PARTITIONS
from stakehall.messages.records.pages import table_journal
from stakehall.messages.records.stakes import (
    Granted,
    MatchEnded,
    MatchProposed,
    WalletRequest,
    account_subject,
    match_subject,
)
from stakehall.service.context import now_ms
from stakehall.transport.bus import Bus

PLAYERS = [f"player{number}" for number in range(1000)]
PATIENCE_S = 120


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("--requests", type=int, default=20_000, help="in all")


async def run(options: Namespace) -> None:
    matches = max(1, options.requests // 2 // MIN_PARTITIONS)
    senders = {table_journal(each): list(_requests(each, matches)) for each in range(MIN_PARTITIONS)}
    async with (
        bare_store() as (connection, url, folder),
        serving("wallet", folder, environment(nats=url, log_level="error")),
    ):
        bus = Bus(connection)
        for player in PLAYERS:
            grant = BookOnce(subject=account_subject(player), request=Granted(player=player, chips=10**6))
            await bus.call(grant, PATIENCE_S)
        began = time.perf_counter()
        await asyncio.gather(*(_send(bus, *sender) for sender in senders.items()))
        whole_s, count = time.perf_counter() - began, sum(map(len, senders.values()))
    print(f"{count / whole_s:,.0f} requests a second ({count:,} in {whole_s:.2f} s)")


def _requests(partition: int, matches: int) -> Iterator[SentRequest]:
    for number in range(matches):
        players = (PLAYERS[number % len(PLAYERS)], PLAYERS[(number + 1) % len(PLAYERS)])
        terms = MatchProposed(
            game="four_in_a_row", table=f"{number:016x}", players=players, stake=10, fee_bps=500, options={}
        )
        result = MatchEnded(players=players, winners=(0,), reason="line", called_off=False)
        for request in (
            WalletRequest(n=1, at=now_ms(), request=terms),
            WalletRequest(n=2, at=now_ms(), request=result, commit="0" * 64),
        ):
            yield SentRequest(match_subject(f"{partition}-{number:016x}"), request.encode().decode(), 0)


async def _send(bus: Bus, sender: str, requests: list[SentRequest]) -> None:
    for booked in range(0, len(requests), MAX_UNBOOKED):
        some = requests[booked : booked + MAX_UNBOOKED]
        call = Book(sender=sender, first=booked + 1, booked=booked, batch=0, requests=some)
        for receipt in (await bus.call(call, PATIENCE_S)).receipts:
            if receipt.declined:
                raise SystemExit(f"the wallet declined a request as {receipt.declined}")
