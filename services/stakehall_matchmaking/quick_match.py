"""Quick match: takes tickets, pairs them, and seats each party at a table of its own.

A party's tickets, its table and its proposal go into one page. So no crash matches a ticket twice.
lines.py pairs the tickets of different shards.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial

from stakehall.core.base import Core
from stakehall.core.flows import Flow
from stakehall.messages.calls.history import FIRST_RATING, AskRating
from stakehall.messages.calls.lobby import OfferTickets, Parties, PartyOutcome, SeatTicket, TakeTicket
from stakehall.messages.calls.wallet import EscrowNews
from stakehall.messages.names import shard_of
from stakehall.messages.records.ledger import Escrow
from stakehall.messages.records.lobby import Table
from stakehall.messages.records.notes import Receipt
from stakehall.messages.records.tickets import TICKETS_KEY, Line, Ticket, TicketChanges
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall_matchmaking import seating
from stakehall_matchmaking.lines import SharedLines
from stakehall_matchmaking.news import News
from stakehall_matchmaking.pace import pace_of
from stakehall_matchmaking.pairing import held_back
from stakehall_matchmaking.shards import Shards
from stakehall_matchmaking.state import LobbyState
from stakehall_matchmaking.tables import Tables
from stakehall_matchmaking.terms import check_terms, ticket_options
from stakehall_matchmaking.tickets import MAX_CHANGES, count_lines

OWN_SHARD_FIRST_MS = 250
"""In a busy line, a ticket is paired in its own shard before any other has been asked to wait for it."""

_RATING_WITHIN_MS = 1000


class QuickMatch:
    def __init__(self, core: Core, state: LobbyState, shards: Shards, tables: Tables, news: News) -> None:
        self.lines = SharedLines(core, shards, tables, self._open_table)
        self._core = core
        self._state = state
        self._shards = shards
        self._tickets = state.tickets
        self._tables = tables
        self._news = news
        self._is_pairing_due = False
        self._being_seated: set[str] = set()
        self._told: Counter[Line] = Counter()

    def take(self, call: TakeTicket) -> Flow[Ticket]:
        core, ticket_id = self._core, self._shards.id_for(call)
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
        self._is_pairing_due = True
        return self._tickets.add(ticket, settings.limits.tickets if settings.rate_limits else None)

    def waiting(self) -> Counter[Line]:
        """In the lines that this shard keeps."""
        return self.lines.waiting() if self._shards.count > 1 else count_lines(self._tickets.live.values())

    def sweep(self) -> None:
        self._is_pairing_due = True
        if self._shards.count > 1:
            self._offer()
            self.lines.pair()
            waiting, told = self.waiting(), self._told
            self._news.of_lines([line for line in waiting | told if waiting[line] != told[line]], waiting)
            self._told = waiting

    def conclude(self, table: Table, receipt: Receipt, proposed: tuple[str, ...]) -> None:
        """Follows the wallet's answer to any full table. A match in one sitting ends the wait for another."""
        if not (table.host or table.standing):
            self._tickets.conclude(proposed, table)
        elif not receipt.declined:
            self._withdraw(table, proposed, receipt.available or {})

    def hear(self, news: EscrowNews) -> None:
        """A match at a table of another shard ends the wait too."""
        for escrow in news.escrows.values() if self._shards.count > 1 else ():
            if escrow and escrow.batch == news.batch and self._is_elsewhere(escrow):
                self._withdraw(escrow, escrow.holds, news.available, escrow.opened_at)
        for match, player in news.joined:
            if (escrow := news.escrows[match]) and self._is_elsewhere(escrow):
                self._withdraw(escrow, [player], news.available)

    def make_up_for_lost_news(self) -> None:
        for ticket in list(self._tickets.live.values()) if self._shards.count > 1 else ():
            for _, escrow in self._tables.escrows.open.matches_of(ticket.player):
                if self._is_elsewhere(escrow):
                    self._withdraw(escrow, [ticket.player], {}, escrow.opened_at)

    def store_changes(self) -> None:
        """Call it as each page closes. Tickets that came together are paired in one pass."""
        if self._is_pairing_due:
            self._is_pairing_due = False
            self._pair()
        if changes := self._tickets.take_changes():
            self._core.write(TICKETS_KEY, TicketChanges(tickets=changes).encode())
            self._news.of_tickets(changes)
            if self._shards.count == 1:
                self._news.of_lines(dict.fromkeys(ticket.line for ticket in changes), self.waiting())

    def is_page_full(self) -> bool:
        return self._tickets.changes >= MAX_CHANGES

    def _is_elsewhere(self, escrow: Escrow) -> bool:
        return bool(escrow.table) and shard_of(escrow.table) != self._shards.own

    def _withdraw(
        self,
        terms: Table | Escrow,
        players: Iterable[str],
        available: Mapping[str, int],
        at: int | None = None,
    ) -> None:
        for player in players:
            if (
                self._tickets.of(player)
                and not pace_of(self._core.hall, terms.game, terms.options).is_over_days
            ):
                left = available.get(player)
                self._tickets.withdraw(player, "other_match", left, but_over_days=True, queued_by=at)

    def _held_back(self, tickets: list[Ticket]) -> set[str]:
        away = self._tables.presence.away((ticket.player for ticket in tickets), self._core.steady)
        tables = self._state.waiting.values() if tickets else ()
        starting = {player for each in tables if each.state == "starting" for player in each.players}
        starting |= {ticket.player for ticket in self._tickets.live.values() if ticket.state == "paired"}
        return held_back(tickets, away, starting, self._tables.pace)

    def _pair(self) -> None:
        core, tickets = self._core, self._tickets
        excluded = self._held_back(list(tickets.live.values()))
        tickets.pass_time(core.now, core.hall.settings.quick_match, self._shards.new_id, excluded)
        for table_id, party in tickets.paired().items():
            if len(party) < party[0].seats:
                self._ask_for_seats(party)
            elif table_id not in self._state.waiting:
                self._open_table(table_id, party)

    def _open_table(self, table_id: str, party: list[Ticket]) -> None:
        table = seating.table_for(party[0], table_id, self._core.now)
        pledges = {ticket.player: ticket.pledge for ticket in party}
        try:
            check_terms(self._core.hall, table.game, table.stake, table.seats, table.options)
        except Refusal:  # the game or its terms have been withdrawn
            self._tables.commit(step := seating.close("removed", table, "removed"))
            self._tickets.conclude(pledges, step.table)
        else:
            self._tables.commit(seating.offer(table, list(pledges), self._tables.context(table), pledges))

    def _offer(self) -> None:
        core, by_shard = self._core, defaultdict(list)
        waiting = [ticket for ticket in self._tickets.live.values() if ticket.state == "waiting"]
        excluded = self._held_back(waiting)
        excluded |= {ticket.id for ticket in waiting if 0 <= core.now - ticket.queued_at < OWN_SHARD_FIRST_MS}
        for ticket in waiting:
            by_shard[self._shards.home_of(repr(ticket.line))].append(ticket)
        for shard, tickets in by_shard.items():
            for first in range(0, len(tickets), MAX_CHANGES):
                some = tickets[first : first + MAX_CHANGES]
                held = [ticket.id for ticket in some if ticket.id in excluded]
                offer = OfferTickets(shard=shard, sender=self._shards.own, tickets=some, held_back=held)
                core.call_once_stored(offer, self._on_parties)

    def _on_parties(self, answer: Parties | Refusal) -> None:
        if isinstance(answer, Parties) and answer.tables:
            named = [ticket for ticket in map(self._tickets.live.get, answer.tables) if ticket]
            excluded = self._held_back(named)
            for ticket in named:
                if ticket.id not in excluded:
                    self._tickets.pair(ticket, answer.tables[ticket.id])
            self._is_pairing_due = True

    def _ask_for_seats(self, tickets: list[Ticket]) -> None:
        for ticket in tickets:
            if ticket.id not in self._being_seated:
                self._being_seated.add(ticket.id)
                call = SeatTicket(shard=shard_of(ticket.table or ""), ticket=ticket)
                self._core.call_once_stored(call, partial(self._on_outcome, ticket))

    def _on_outcome(self, ticket: Ticket, outcome: PartyOutcome | Refusal) -> None:
        """Until the table has started or closed, each sweep asks again."""
        self._being_seated.remove(ticket.id)
        if isinstance(outcome, PartyOutcome) and (outcome.table.match or outcome.table.state == "closed"):
            self._core.batch = max(self._core.batch, outcome.batch)
            self._tickets.conclude([ticket.player], outcome.table)
