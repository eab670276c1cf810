"""Quick match: takes tickets, pairs them, and seats each party at a table of its own.

A party is paired by one record, which names its table. Seating it may then be repeated by any replica,
since a table is filled only once. So no crash matches a ticket twice.
"""

import asyncio
import secrets
from contextlib import suppress

from stakehall.messages.base import Done
from stakehall.messages.calls.history import FIRST_RATING, AskRating
from stakehall.messages.calls.lobby import CancelTicket, FindTicket, TakeTicket, Withdraw
from stakehall.messages.records.tickets import Ticket
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.service import Context, now_ms
from stakehall_matchmaking.lobby import Lobby, derived_id
from stakehall_matchmaking.news import News
from stakehall_matchmaking.pairing import held_back
from stakehall_matchmaking.terms import check_funds, check_terms
from stakehall_matchmaking.ticket_log import TicketLog
from stakehall_matchmaking.tickets import Tickets

_RATING_WITHIN_S = 1.0
_SEATING_AT_ONCE = 64


class QuickMatch:
    def __init__(self, context: Context, lobby: Lobby, log: TicketLog, news: News) -> None:
        self._context = context
        self._lobby = lobby
        self._log = log
        self._news = news
        self._seating: set[str] = set()
        self._tasks = asyncio.TaskGroup()

    async def run(self) -> None:
        async with self._tasks:
            await self._log.run(self._pass_time, self._on_stored)

    async def take(self, call: TakeTicket) -> Ticket:
        self._lobby.presence.note_request(call.player)
        ticket_id = derived_id(call.player, call.id)
        if self._log.tickets.knows(ticket_id):
            return await self._log.do(lambda tickets: tickets.find(ticket_id, call.player))
        check_terms(self._context, call.game, call.stake, call.seats, {})
        await check_funds(self._context, call.player, call.stake)
        rating = await self._rating(call.player, call.game)
        settings, now = self._context.settings, now_ms()
        ticket = Ticket(
            id=ticket_id,
            state="waiting",
            player=call.player,
            game=call.game,
            stake=call.stake,
            seats=call.seats,
            rating=rating,
            queued_at=now,
            expires_at=now + settings.quick_match.ticket_lifetime,
        )
        most = settings.limits.tickets if settings.rate_limits else None
        return await self._log.do(lambda tickets: tickets.add(ticket, most))

    async def find(self, call: FindTicket) -> Ticket:
        return await self._log.do(lambda tickets: tickets.find(call.ticket, call.player))

    async def cancel(self, call: CancelTicket) -> Ticket:
        return await self._log.do(lambda tickets: tickets.cancel(call.ticket, call.player))

    async def withdraw(self, call: Withdraw) -> Done:
        await self._log.do(lambda tickets: tickets.withdraw(call.player, "logged_out"))
        await self._lobby.leave_all(call.player)
        return Done()

    async def _rating(self, player: str, game: str) -> int:
        """While history is away, everyone counts as a newcomer."""
        with suppress(Unavailable):
            answer = await self._context.bus.call(AskRating(player=player, game=game), _RATING_WITHIN_S)
            return answer.rating
        return FIRST_RATING

    def _pass_time(self, tickets: Tickets) -> None:
        tickets.pass_time(
            now_ms(),
            self._context.settings.quick_match,
            lambda: secrets.token_hex(8),
            self._held_back(tickets),
        )

    def _held_back(self, tickets: Tickets) -> set[str]:
        if not (live := tickets.live.values()):
            return set()
        away = self._lobby.presence.away(ticket.player for ticket in live)
        games = {ticket.game for ticket in live if ticket.player in away}
        rules = {game: self._context.config(game).rules for game in games if game in self._context.catalog}
        return held_back(live, away, self._lobby.starting_players(), rules)

    def _on_stored(self, changed: tuple[Ticket, ...]) -> None:
        if changed:
            self._news.of_tickets(changed, self._log.tickets.waiting())
        for table, party in self._log.tickets.paired().items():
            if table not in self._seating and len(self._seating) < _SEATING_AT_ONCE:
                self._seating.add(table)
                self._tasks.create_task(self._seat(table, party))

    async def _seat(self, table_id: str, party: list[Ticket]) -> None:
        try:
            with suppress(Unavailable):  # they stay paired, and are seated again
                try:
                    table = await self._lobby.seat_party(table_id, party)
                except Unavailable:
                    raise
                except Refusal:  # the game or its terms have been withdrawn
                    table = None
                await self._log.do(lambda tickets: tickets.conclude(party, table))
        finally:
            self._seating.discard(table_id)
