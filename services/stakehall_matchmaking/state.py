"""All that one shard of the lobby knows, as a fold of its journal."""

from collections import OrderedDict

from stakehall.core.wallet_client import Unbooked
from stakehall.messages.base import Versioned
from stakehall.messages.records import lobby as keys
from stakehall.messages.records.lobby import Placement, SavedPresence, StandingTerms, Table, TableChange
from stakehall.messages.records.pages import Page
from stakehall.messages.records.tickets import TICKETS_KEY, Ticket, TicketChanges
from stakehall_matchmaking.tickets import Tickets

PAST_TABLES_KEPT = 2000
PLAYING_TABLES_KEPT = 1000
"""The tables of older matches are forgotten like past ones, so that games over days take no memory here."""


class SavedLobby(Versioned):
    tables: list[tuple[TableChange, int]]
    forgotten: int
    tickets: list[Ticket]
    placed: dict[str, StandingTerms]
    presence: SavedPresence
    unbooked: Unbooked
    began_at: int


class LobbyState:
    def __init__(self) -> None:
        self.waiting: dict[str, Table] = {}
        """The tables that are open or starting, and the standing ones that are in play."""
        self.by_match: dict[str, str] = {}
        """The id of each table that is starting or playing."""
        self.forgotten = 0
        """Every table that is not in memory was last changed on this page or before."""
        self.tickets = Tickets()
        self.placed: dict[str, StandingTerms] = {}
        """The standing tables that the admin has placed."""
        self.presence = SavedPresence()
        self.unbooked = Unbooked()
        self.began_at = 0
        """When this shard first served."""
        self._live: dict[str, tuple[TableChange, int]] = {}
        self._playing: dict[str, None] = {}
        self._past: OrderedDict[str, tuple[TableChange, int]] = OrderedDict()

    def __len__(self) -> int:
        return len(self._live) + len(self.tickets)

    def last_change(self, table_id: str) -> TableChange | None:
        found = self._live.get(table_id) or self._past.get(table_id)
        return found[0] if found else None

    def note(self, change: TableChange, page: int) -> None:
        table = change.table
        if (before := self._live.pop(table.id, None)) and before[0].table.match:
            self.by_match.pop(before[0].table.match, None)
        self._past.pop(table.id, None)
        self._playing.pop(table.id, None)
        self._live[table.id] = change, page
        if table.match:
            self.by_match[table.match] = table.id
        if table.state in ("open", "starting") or (table.standing and table.state == "playing"):
            self.waiting[table.id] = table
        else:
            self.waiting.pop(table.id, None)
        if table.state in ("closed", "ended"):
            self.retire(table.id)
        elif table.state == "playing" and not table.standing:
            self._playing[table.id] = None
            if len(self._playing) > PLAYING_TABLES_KEPT:
                self.retire(next(iter(self._playing)))

    def retire(self, table_id: str) -> None:
        """Moves a table that has closed, or whose match is over, towards being forgotten."""
        change, _ = self._past[table_id] = self._live.pop(table_id)
        self.by_match.pop(change.table.match or "", None)
        self._playing.pop(table_id, None)
        if len(self._past) > PAST_TABLES_KEPT:
            self.forgotten = max(self.forgotten, self._past.popitem(last=False)[1][1])

    def fold(self, page: Page) -> None:
        self.began_at = self.began_at or page.at
        for record in page.records():
            key, data = record.key, record.data
            if key.startswith(keys.TABLE_KEY):
                self.note(TableChange.decode(data), page.n)
            elif key == TICKETS_KEY:
                for ticket in TicketChanges.decode(data).tickets:
                    self.tickets.put(ticket)
            elif key == keys.PLACEMENT_KEY:
                self.place(Placement.decode(data))
            elif key == keys.PRESENCE_KEY:
                self.presence = SavedPresence.decode(data)
            else:
                self.unbooked.fold(record)

    def place(self, placement: Placement) -> None:
        if placement.terms:
            self.placed[placement.name] = placement.terms
        else:
            self.placed.pop(placement.name, None)

    def saved(self) -> SavedLobby:
        return SavedLobby(
            tables=list(self._live.values()),
            forgotten=max([self.forgotten, *(page for _, page in self._past.values())]),
            tickets=list(self.tickets),
            placed=self.placed,
            presence=self.presence,
            unbooked=self.unbooked,
            began_at=self.began_at,
        )

    def restore(self, saved: SavedLobby) -> None:
        self.forgotten, self.placed, self.began_at = saved.forgotten, saved.placed, saved.began_at
        self.presence, self.unbooked = saved.presence, saved.unbooked
        for change, page in saved.tables:
            self.note(change, page)
        for ticket in saved.tickets:
            self.tickets.put(ticket)
