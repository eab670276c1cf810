"""Matchmaking's life under its lease."""

import asyncio
from functools import partial

from stakehall.events.lobby_calls import FindTable, JoinTable, LeaveTable, OpenTable, SeatBot, StartTable
from stakehall.log import Handlers, Lease
from stakehall.service import Context, Escrows
from stakehall_matchmaking.lobby import Lobby


async def run(context: Context) -> None:
    escrows = Escrows(context)
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(escrows.run())
        await escrows.loaded.wait()
        await context.leases("matchmaking", partial(_work, context, escrows)).run()


async def _work(context: Context, escrows: Escrows, lease: Lease) -> None:
    lobby = Lobby(context, lease, escrows)
    await lobby.tables.load()
    handlers: Handlers = {
        OpenTable: lobby.open,
        FindTable: lobby.find,
        JoinTable: lobby.join,
        LeaveTable: lobby.leave,
        StartTable: lobby.start,
        SeatBot: lobby.seat_bots,
    }
    async with context.bus.serving("matchmaking", handlers):
        lease.now_serving()
        await lobby.keep_time()
