"""The wallet alone, as its own process: draining a backlog, and end to end.

The requests are proposals and endings of staked matches. End to end, the time runs from the first request
sent until the ledger holds the last, and so includes a synced append for each.
"""

import asyncio
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import aclosing, suppress

from benchmarks.speed.store import bare_store
from stakehall.bench.hall import COMMAND, environment
from stakehall.store.streams import Stream
from stakehall.log import follow
from stakehall.store import layout
from stakehall.log import read
from stakehall.messages.base import Head
from stakehall.messages.names import MIN_PARTITIONS, new_match_id
from stakehall.messages.records.ledger import Batch
from stakehall.messages.records.stakes import (
    Granted,
    MatchEnded,
    MatchProposed,
    WalletRequest,
    account_subject,
    match_subject,
)
from stakehall.service.context import now_ms

PLAYERS = [f"player{number}" for number in range(1000)]
SENDERS = 128
PATIENCE_S = 120

Requests = list[tuple[str, bytes]]


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("--requests", type=int, default=20_000, help="in each of the two parts")


async def run(options: Namespace) -> None:
    backlog, live = (list(_matches(options.requests // 2)) for _ in range(2))
    async with bare_store() as (link, url, folder):
        stakes, ledger = layout.stakes(link), layout.ledger(link)
        await asyncio.gather(stakes.ensure(), ledger.ensure())
        await _send(stakes, [[_grant(player)] for player in PLAYERS])
        await _send(stakes, backlog)
        wallet = await asyncio.create_subprocess_exec(
            *COMMAND,
            "serve",
            "wallet",
            "--port",
            "0",
            cwd=folder,
            env=environment(nats=url, log_level="error"),
        )
        try:
            drained = await _reach(ledger, await stakes.end())
            began = time.perf_counter()
            await _send(stakes, live)
            sent_s = time.perf_counter() - began
            await _reach(ledger, await stakes.end())
            whole_s = time.perf_counter() - began
        finally:
            with suppress(ProcessLookupError):
                wallet.terminate()
            await wallet.wait()
        batches = [Batch.decode(each.data) async for some in read(ledger, ledger.subjects) for each in some]
    if declined := [entry.declined for batch in batches for entry in batch.entries if entry.declined]:
        raise SystemExit(f"the wallet declined {len(declined)} requests, the first as {declined[0]}")
    # From the batch that holds the last grant, which leaves out the process's start.
    first = next(batch for batch in batches if batch.cursor >= len(PLAYERS))
    count, drain_s = drained.cursor - first.cursor, max(1, drained.at - first.at) / 1000
    print(f"Draining a backlog  {count / drain_s:8,.0f} requests/s ({count:,} in {drain_s:.2f} s)")
    count = 2 * len(live)
    print(f"End to end          {count / whole_s:8,.0f} requests/s ({count:,} in {whole_s:.2f} s)")
    print(f"  of which appending to STAKES took {sent_s:.2f} s")


def _grant(player: str) -> tuple[str, bytes]:
    stake = WalletRequest(n=1, at=now_ms(), prev="", request=Granted(player=player, chips=10**6))
    return account_subject(player), stake.encode()


def _matches(count: int) -> Iterator[Requests]:
    for number in range(count):
        players = (PLAYERS[number % len(PLAYERS)], PLAYERS[(number + 1) % len(PLAYERS)])
        terms = MatchProposed(
            game="four_in_a_row", table=f"{number:016x}", players=players, stake=10, fee_bps=500, options={}
        )
        proposal = WalletRequest(n=1, at=now_ms(), prev="", request=terms).encode()
        result = MatchEnded(players=players, winners=(0,), reason="line", called_off=False)
        digest = Head().after(proposal).hash
        ending = WalletRequest(n=2, at=now_ms(), prev=digest, request=result, commit=digest).encode()
        subject = match_subject(new_match_id(MIN_PARTITIONS))
        yield [(subject, proposal), (subject, ending)]


async def _send(stakes: Stream, logs: list[Requests]) -> None:
    """By compare-and-set, as the services do."""
    unsent = iter(logs)

    async def sender() -> None:
        for requests in unsent:
            seq = 0
            for subject, data in requests:
                seq = await stakes.append(subject, data, seq)

    await asyncio.gather(*(sender() for _ in range(SENDERS)))


async def _reach(ledger: Stream, cursor: int) -> Batch:
    after = max(0, await ledger.end() - 1)
    async with asyncio.timeout(PATIENCE_S), aclosing(follow(ledger, ledger.subjects, after)) as batches:
        while True:
            messages = await anext(batches)
            if messages and (batch := Batch.decode(messages[-1].data)).cursor >= cursor:
                return batch
