"""kill -9 of the hall and its nats-server, under load, again and again."""

import asyncio
import random
from collections import Counter

from stakehall.client import Balance, Refusal
from tests.support.hall import HallProcess, Visitors, eventually, stakehall, start_match

TABLES = 12
CRASHES = 3
STAKE = 20


class Load:
    """Pairs that play match after match through clients that retry, and note all that they are told."""

    def __init__(self):
        self.acknowledged = {}
        self.results = {}
        self.is_wanted = True
        self._chance = random.Random(1)

    async def keep_playing(self, players):
        async with players[0].live() as first, players[1].live() as second:
            while self.is_wanted:
                match = await start_match(players, stake=STAKE)
                await asyncio.gather(self._play(first, match), self._play(second, match))

    async def _play(self, live, match):
        async for snapshot in live.watch(match):
            if snapshot.legal and (match, snapshot.moves) not in self.acknowledged:
                column = self._chance.choice(snapshot.legal)
                try:
                    await live.move(match, column, turn=snapshot.turn)
                except Refusal as refusal:
                    raise AssertionError(f"a move in its turn was refused: {refusal.code}") from None
                self.acknowledged[match, snapshot.moves] = column
        self.results[match] = snapshot


async def test_no_acknowledged_move_and_no_chip_is_lost_and_every_match_goes_on(tmp_path):
    load = Load()
    with HallProcess(tmp_path) as process:
        hall = Visitors(process.url)
        pairs = [await hall.players(2) for _ in range(TABLES)]
        async with asyncio.TaskGroup() as tasks:
            for pair in pairs:
                tasks.create_task(load.keep_playing(pair))
            for _ in range(CRASHES):
                enough = len(load.acknowledged) + 30 * TABLES
                await eventually(lambda enough=enough: len(load.acknowledged) > enough)
                await asyncio.to_thread(process.kill)
                await asyncio.to_thread(process.start)
            load.is_wanted = False

        stored, net = {}, Counter()
        for match, ending in load.results.items():
            events = [event for step in await hall.spectator.history(match) for event in step.events]
            drops = [event["square"][0] for event in events if event["type"] == "dropped"]
            stored |= {(match, index): column for index, column in enumerate(drops)}
            assert ending.state == "ended"
            net.update(
                {name: paid - STAKE for name, paid in zip(ending.players, ending.result.payouts, strict=True)}
            )
        assert stored == load.acknowledged
        for player in (player for pair in pairs for player in pair):
            assert await player.wallet() == Balance(available=1000 + net[player.username], held=0)
        await hall.close()

    audit = stakehall("audit", "--data", process.data, "--json")
    assert audit.returncode == 0, audit.stdout + audit.stderr
