"""Pairs the tickets that their own shards could not. Each line of quick match has one shard that does so.

1. Every shard keeps offering its waiting tickets to the shards of their lines.
2. A line's shard finds a party among the offers, and answers them with the id of a table of its own.
3. Each ticket's shard stores it as paired for that table, and then asks to have it seated.
4. Once all have asked, the table opens. If one does not ask in time, it is stored as closed.

A ticket stays paired until its shard has heard how that table ended. So it is never matched twice.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from stakehall.core.base import Core
from stakehall.core.flows import Flow
from stakehall.messages.calls.lobby import OfferTickets, Parties, PartyOutcome, SeatTicket
from stakehall.messages.names import is_bot_account
from stakehall.messages.records.lobby import Table
from stakehall.messages.records.tickets import Line, Ticket
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall_matchmaking import seating
from stakehall_matchmaking.pairing import parties
from stakehall_matchmaking.shards import Shards
from stakehall_matchmaking.tables import Tables
from stakehall_matchmaking.tickets import count_lines

OFFER_LASTS_MS = 600
GATHER_WITHIN_MS = (1000, 2000)
"""Drawn at random, or two parties that each hold a player whom the other needs would give up together."""


@dataclass(frozen=True)
class OfferedTicket:
    ticket: Ticket
    sender: int
    is_held_back: bool
    at: int


@dataclass(frozen=True)
class Party:
    offered: list[Ticket]
    arrived: dict[str, Ticket] = field(default_factory=dict)


class SharedLines:
    """Offers and parties are not stored. After a restart, a party that had not gathered is given up."""

    def __init__(
        self, core: Core, shards: Shards, tables: Tables, open_table: Callable[[str, list[Ticket]], None]
    ) -> None:
        self._core = core
        self._shards = shards
        self._tables = tables
        self._open_table = open_table
        self._offers: dict[str, OfferedTicket] = {}
        self._parties: dict[str, Party] = {}
        self._table_of: dict[str, str] = {}
        """For each ticket in a party."""

    def waiting(self) -> Counter[Line]:
        return count_lines(offer.ticket for offer in self._offers.values())

    def take_offer(self, call: OfferTickets) -> Parties:
        held_back, table_of = set(call.held_back), self._table_of
        for ticket in call.tickets:
            self._offers[ticket.id] = OfferedTicket(
                ticket, call.sender, ticket.id in held_back, self._core.steady
            )
        return Parties(tables={each.id: table_of[each.id] for each in call.tickets if each.id in table_of})

    def pair(self) -> None:
        core = self._core
        since = core.steady - OFFER_LASTS_MS
        self._offers = offers = {key: offer for key, offer in self._offers.items() if offer.at > since}
        lines: dict[tuple[Line, bool], dict[str, Ticket]] = defaultdict(dict)
        for offer in offers.values():
            if not (offer.is_held_back or (ticket := offer.ticket).id in self._table_of):
                # By player, since one whose home has changed may have a ticket in each.
                lines[ticket.line, is_bot_account(ticket.player)][ticket.player] = ticket
        for line in lines.values():
            for party in parties(line.values(), core.now, core.hall.settings.quick_match):
                if len({offers[ticket.id].sender for ticket in party}) > 1:  # or that shard pairs them itself
                    self._gather(party)

    def seat(self, call: SeatTicket) -> Flow[PartyOutcome]:
        core, tables, table_id = self._core, self._tables, call.ticket.table or ""
        if party := self._parties.get(table_id):
            party.arrived[call.ticket.id] = call.ticket
            if len(party.arrived) == len(party.offered):
                self._end(table_id)
            else:
                yield from core.wait_for(table_id, "another shard of the lobby")
        try:
            table = yield from tables.find(table_id)
        except Unavailable:
            raise
        except Refusal:  # once that is stored, a replica that still has the party can no longer open it
            table = self._close(table_id, call.ticket)
        table = yield from tables.settled(table)
        return PartyOutcome(table=table, batch=core.batch)

    def _gather(self, party: list[Ticket]) -> None:
        self._parties[table_id := self._shards.new_id()] = Party(party)
        self._table_of |= {ticket.id: table_id for ticket in party}
        self._core.after(self._core.random.randint(*GATHER_WITHIN_MS), partial(self._end, table_id))

    def _end(self, table_id: str) -> None:
        if not (party := self._parties.pop(table_id, None)):
            return
        for ticket in party.offered:
            del self._table_of[ticket.id]
            self._offers.pop(ticket.id, None)
        if len(party.arrived) == len(party.offered):
            self._open_table(table_id, list(party.arrived.values()))
        else:
            self._close(table_id, party.offered[0])
        self._core.signal(table_id)

    def _close(self, table_id: str, ticket: Ticket) -> Table:
        step = seating.close("expired", seating.table_for(ticket, table_id, self._core.now), "expired")
        self._tables.commit(step)
        return step.table
