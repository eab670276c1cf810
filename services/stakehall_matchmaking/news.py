"""Tells players what has happened in the lobby. Each frame is written once here, for every socket."""

from collections.abc import Iterable, Mapping, Sequence

import orjson

from stakehall.log import Bus
from stakehall.messages.base import Message
from stakehall.messages.calls.lobby import LiveMatch, Waiting
from stakehall.messages.calls.lobby_news import LobbyNews
from stakehall.messages.records.ledger import FEES, HOUSE, Entry
from stakehall.messages.records.lobby import Table, TableChange
from stakehall.messages.records.stakes import Granted, MatchEnded, MatchProposed, MatchReversed
from stakehall.messages.records.tickets import Ticket


class News:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus

    def of_change(self, record: TableChange, before: Table | None) -> None:
        table = record.table
        if record.change == "opened" and table.awaited:
            kind = "rematch_offered" if table.rematch_of else "invited"
            self._send(kind, table.awaited, is_public=False, table=table)
        if table.state != "starting":
            self.of_table(table, before.players if before else ())
        if record.change == "started":
            self.of_start(table, record.at, table.players)

    def of_table(self, table: Table, also: Sequence[str] = ()) -> None:
        players = {*table.players, *table.invited, *also}
        self._send("table", players, is_public=table.is_public, table=table)

    def of_start(self, table: Table, at: int, players: Sequence[str]) -> None:
        live = LiveMatch(
            match=table.match or "",
            game=table.game,
            table=table.id,
            stake=table.stake,
            players=table.players,
            started_at=at,
        )
        self._send("match_started", players, is_public=True, **vars(live))

    def of_entry(self, entry: Entry) -> None:
        if entry.declined or isinstance(entry.request, MatchProposed | Granted):
            return
        if isinstance(reversal := entry.request, MatchReversed):
            # A finished match has no watch, so nobody knows which sockets are showing it.
            frame = orjson.dumps({"type": "match_reversed", "match": reversal.match}).decode()
            self._bus.announce(LobbyNews(frame=frame, players=(), is_public=False, is_for_every_socket=True))
        if isinstance(ended := entry.request, MatchEnded):
            self._send(
                "match_ended",
                ended.players,
                is_public=True,
                match=entry.match,
                players=ended.players,
                winners=ended.winners,
                reason=ended.reason,
                called_off=ended.called_off,
            )
        elif players := [name for name, _ in entry.postings if "/" not in name and name not in (HOUSE, FEES)]:
            self._send("wallet", players, is_public=False)

    def of_tickets(self, changed: Sequence[Ticket], waiting: Mapping[tuple[str, int, int], int]) -> None:
        for ticket in changed:
            self._send("ticket", [ticket.player], is_public=False, ticket=ticket)
        for line in {ticket.line for ticket in changed}:
            self._send("queue", (), is_public=True, **vars(waiting_in(line, waiting.get(line, 0))))

    def _send(self, kind: str, to: Iterable[str], *, is_public: bool, **fields: object) -> None:
        frame = orjson.dumps({"type": kind, **fields}, _embedded).decode()
        self._bus.announce(LobbyNews(frame=frame, players=tuple(to), is_public=is_public))


def waiting_in(line: tuple[str, int, int], tickets: int) -> Waiting:
    game, stake, seats = line
    return Waiting(game=game, stake=stake, seats=seats, tickets=tickets)


def _embedded(message: Message) -> orjson.Fragment:
    return orjson.Fragment(message.encode())
