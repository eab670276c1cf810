"""Short matches, and listening to the lobby."""

import asyncio
from contextlib import asynccontextmanager

from tests.support.hall import eventually, start_match

CORE = ("gateway", "matchmaking", "wallet", "table", "clock", "history")


async def resign(player, match):
    await player.move(match, "resign")


async def move_once_each(match, players):
    """Without this, a resigned match is not rated."""
    for _ in players:
        mover = players[(await players[0].match(match)).to_act[0]]
        await mover.move(match, (await mover.match(match)).legal[0])


async def beat(winner, loser, game="four_in_a_row", stake=0):
    """A finished match's id."""
    match = await start_match([winner, loser], game, stake)
    await move_once_each(match, [winner, loser])
    await resign(loser, match)
    return match


class Heard(list):
    async def frame(self, kind, fits=lambda frame: True):
        """The first such frame, whether it has come yet or not."""
        return await eventually(lambda: next((f for f in self if f["type"] == kind and fits(f)), None))


@asynccontextmanager
async def listening(client, *, to_lobby=False):
    heard = Heard()

    async def gather(live):
        async for frame in live.frames({"type": "watch_lobby" if to_lobby else "ping"}):
            heard.append(frame)

    async with client.live() as live:
        task = asyncio.create_task(gather(live))
        try:
            await heard.frame("lobby" if to_lobby else "pong")
            yield heard
        finally:
            task.cancel()


async def state_is(asking, state):
    """The table or ticket, if it is in that state."""
    answer = await asking
    return answer if answer.state == state else None
