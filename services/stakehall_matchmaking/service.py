"""Matchmaking's life under its lease."""

import asyncio
from functools import partial

from stakehall.log import Handlers, Lease
from stakehall.messages.calls import lobby as calls
from stakehall.messages.calls.lobby_news import LobbyLoaded
from stakehall.messages.records.ledger import Entry
from stakehall.service import Context, Escrows
from stakehall_matchmaking.listing import LobbyLists
from stakehall_matchmaking.lobby import Lobby
from stakehall_matchmaking.news import News
from stakehall_matchmaking.quick_match import QuickMatch
from stakehall_matchmaking.rematch import Rematches
from stakehall_matchmaking.standing import Standing
from stakehall_matchmaking.ticket_log import TicketLog


async def run(context: Context) -> None:
    def on_entry(entry: Entry) -> None:
        if leases.held:  # a replica that stands by follows the ledger too, in silence
            news.of_entry(entry)

    news, escrows = News(context.bus), Escrows.shared(context, on_entry)
    leases = context.leases("matchmaking", partial(_work, context, escrows, news))
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(escrows.run())
        await escrows.loaded.wait()
        await leases.run()


async def _work(context: Context, escrows: Escrows, news: News, lease: Lease) -> None:
    log = TicketLog(context.link, lease)
    lobby = Lobby(context, lease, escrows, news, log)
    standing, quick = Standing(context, lobby), QuickMatch(context, lobby, log, news)
    listing = LobbyLists(lobby, escrows, log)
    await lobby.tables.load()
    await standing.load()
    await log.load()
    await lobby.presence.load()
    handlers: Handlers = {
        calls.OpenTable: lobby.open,
        calls.FindTable: lobby.find,
        calls.JoinTable: standing.join,
        calls.LeaveTable: lobby.leave,
        calls.DeclineTable: lobby.decline,
        calls.StartTable: lobby.start,
        calls.SeatBot: lobby.seat_bots,
        calls.Rematch: Rematches(context, lobby).ask,
        calls.ListTables: listing.tables,
        calls.ListMatches: listing.matches,
        calls.AskOverview: listing.overview,
        calls.AskEngagements: listing.engagements,
        calls.TakeTicket: quick.take,
        calls.FindTicket: quick.find,
        calls.CancelTicket: quick.cancel,
        calls.Withdraw: quick.withdraw,
        calls.ListStanding: standing.list_all,
        calls.PlaceStanding: standing.place,
        calls.RemoveStanding: standing.remove,
    }
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(lobby.presence.run(lobby.waiting_players))
        tasks.create_task(standing.run())
        tasks.create_task(quick.run())
        async with context.bus.serving("matchmaking", handlers):
            context.bus.announce(LobbyLoaded())
            lease.now_serving()
            await lobby.keep_time()
