"""Quick match: takes tickets, pairs them, and seats each party at a table of its own.

A party's tickets, its table and its proposal go into one page. So no crash matches a ticket twice.
"""

from contextlib import suppress

from stakehall.core.base import Core
from stakehall.core.flows import Flow
from stakehall.messages.calls.history import FIRST_RATING, AskRating
from stakehall.messages.calls.lobby import TakeTicket
from stakehall.messages.records.lobby import Table
from stakehall.messages.records.notes import Receipt
from stakehall.messages.records.tickets import TICKETS_KEY, Ticket, TicketChanges
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall_matchmaking import seating
from stakehall_matchmaking.lobby import derived_id
from stakehall_matchmaking.news import News
from stakehall_matchmaking.pace import pace_of
from stakehall_matchmaking.pairing import held_back
from stakehall_matchmaking.state import LobbyState
from stakehall_matchmaking.tables import Tables
from stakehall_matchmaking.terms import check_terms, ticket_options
from stakehall_matchmaking.tickets import MAX_CHANGES

_RATING_WITHIN_MS = 1000


class QuickMatch:
    def __init__(self, core: Core, state: LobbyState, tables: Tables, news: News) -> None:
        self.is_pairing_due = False
        self._core = core
        self._state = state
        self._tickets = state.tickets
        self._tables = tables
        self._news = news

    def take(self, call: TakeTicket) -> Flow[Ticket]:
        core, ticket_id = self._core, derived_id(call.player, call.id)
        self._tables.presence.note_request(call.player, core.steady)
        if self._tickets.knows(ticket_id):
            return self._tickets.find(ticket_id, call.player)
        check_terms(core.hall, call.game, call.stake, call.seats, call.options)
        options = ticket_options(core.hall, call.game, call.options)
        yield from self._tables.funds.check(call.player, call.stake)
        rating = FIRST_RATING
        with suppress(Unavailable):  # while history is away, everyone counts as a newcomer
            rating = (
                yield from core.ask(AskRating(player=call.player, game=call.game), _RATING_WITHIN_MS)
            ).rating
        settings, pace = core.hall.settings, pace_of(core.hall, call.game, options)
        ticket = Ticket(
            id=ticket_id,
            state="waiting",
            player=call.player,
            game=call.game,
            stake=call.stake,
            seats=call.seats,
            options=options,
            pledge=self._tables.pledge_for(call.game, call.pledge),
            rating=rating,
            queued_at=core.now,
            expires_at=core.now + pace.lifetime_ms(settings.quick_match.ticket_lifetime),
        )
        self.is_pairing_due = True
        return self._tickets.add(ticket, settings.limits.tickets if settings.rate_limits else None)

    def conclude(self, table: Table, receipt: Receipt, proposed: tuple[str, ...]) -> None:
        """Follows the wallet's answer to any full table. A match in one sitting ends the wait for another."""
        if not (table.host or table.standing):
            party = [
                ticket
                for player in proposed
                for ticket in self._tickets.of(player)
                if ticket.table == table.id
            ]
            self._tickets.conclude(party, table)
        elif not (receipt.declined or self._tables.pace(table).is_over_days):
            for player, available in (receipt.available or {}).items():
                self._tickets.withdraw(player, "other_match", available, but_over_days=True)

    def store_changes(self) -> None:
        """Call it as each page closes. Tickets that came together are paired in one pass."""
        if self.is_pairing_due:
            self.is_pairing_due = False
            self._pair()
        if changes := self._tickets.take_changes():
            self._core.write(TICKETS_KEY, TicketChanges(tickets=changes).encode())
            self._news.of_tickets(changes, self._tickets.waiting())

    def is_page_full(self) -> bool:
        return self._tickets.changes >= MAX_CHANGES

    def _pair(self) -> None:
        core, live = self._core, self._tickets.live.values()
        away = self._tables.presence.away((ticket.player for ticket in live), core.steady)
        starting = {
            player
            for each in self._state.waiting.values()
            if each.state == "starting"
            for player in each.players
        }
        policy, excluded = core.hall.settings.quick_match, held_back(live, away, starting, self._tables.pace)
        self._tickets.pass_time(core.now, policy, lambda: core.random.randbytes(8).hex(), excluded)
        for table_id, party in self._tickets.paired().items():
            if table_id not in self._state.waiting:
                self._seat(table_id, party)

    def _seat(self, table_id: str, party: list[Ticket]) -> None:
        (game, stake, seats, _), options = party[0].line, party[0].options
        try:
            check_terms(self._core.hall, game, stake, seats, options)
        except Refusal:  # the game or its terms have been withdrawn
            self._tickets.conclude(party, None)
            return
        table = Table(
            id=table_id,
            state="open",
            game=game,
            stake=stake,
            seats=seats,
            players=(),
            options=options,
            opened_at=self._core.now,
        )
        pledges = {ticket.player: ticket.pledge for ticket in party}
        self._tables.commit(seating.offer(table, list(pledges), self._tables.context(table), pledges))
