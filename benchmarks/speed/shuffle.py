"""What the shuffle adds to the start of a match.

Each time runs from the second player's join until both players have a dealt snapshot on their sockets.
Matches with and without pledges take turns, one at a time, between two `stakehall.client` players.
"""

import asyncio
import time
from argparse import ArgumentParser, Namespace
from contextlib import AsyncExitStack, aclosing

from stakehall.bench.hall import own_hall
from stakehall.bench.measure import percentiles
from stakehall.client import Client, Live, Snapshot


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("--matches", type=int, default=200, help="of each kind")
    parser.add_argument("--game", default="liars_dice")


async def run(options: Namespace) -> None:
    times: dict[bool, list[float]] = {False: [], True: []}
    async with own_hall() as hall, AsyncExitStack() as stack:
        admin = await stack.enter_async_context(Client(hall.url, hall.admin_token))
        players: dict[bool, list[tuple[Client, Live]]] = {False: [], True: []}
        for number, pledges in enumerate((False, False, True, True)):
            account = await admin.request("POST", "/v1/admin/accounts", {"username": f"player{number}x"})
            client = await stack.enter_async_context(Client(hall.url, account["token"], pledges=pledges))
            players[pledges].append((client, await stack.enter_async_context(client.live())))
        for _ in range(options.matches):
            for pledges, pair in players.items():
                times[pledges].append(await _start_ms(options.game, pair))
    for pledges, each in times.items():
        spread = ", ".join(f"{name} {ms:.1f}" for name, ms in percentiles(sorted(each)).items())
        print(f"{'With' if pledges else 'Without'} pledges, in ms: {spread}")
    without, with_pledges = (sorted(each)[len(each) // 2] for each in times.values())
    print(f"The shuffle adds {with_pledges - without:.1f} ms to the median start of {options.game}")


async def _start_ms(game: str, pair: list[tuple[Client, Live]]) -> float:
    (host, _), (rival, _) = pair
    table = await host.open_table(game)
    began = time.perf_counter()
    match = (await rival.join(table.id)).match
    assert match
    dealt = await asyncio.gather(*(_dealt(live, match) for _, live in pair))
    took_ms = 1000 * (time.perf_counter() - began)
    if dealt[0].shuffle and dealt[0].shuffle.left_out:
        raise RuntimeError("a player was left out of the shuffle")
    await host.move(match, "resign")
    return took_ms


async def _dealt(live: Live, match: str) -> Snapshot:
    async with aclosing(live.watch(match)) as snapshots:
        async for snapshot in snapshots:
            if snapshot.view:
                return snapshot
    raise RuntimeError("the match ended undealt")
