"""Matchmaking's core: one shard of the lobby, and the parts that take each call."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from stakehall.core.base import Core
from stakehall.core.configuration import Configuration
from stakehall.core.escrow_mirror import EscrowMirror
from stakehall.core.flows import Flow
from stakehall.messages.base import Call, Done
from stakehall.messages.calls import lobby as calls
from stakehall.messages.calls.lobby_news import SocketsSeen
from stakehall.messages.calls.replicas import Alive
from stakehall.messages.calls.wallet import EscrowNews
from stakehall.messages.records.lobby import PRESENCE_KEY
from stakehall.messages.records.pages import Page, lobby_journal
from stakehall_matchmaking.listing import LobbyLists
from stakehall_matchmaking.lobby import Lobby
from stakehall_matchmaking.news import News
from stakehall_matchmaking.quick_match import QuickMatch
from stakehall_matchmaking.shards import Shards
from stakehall_matchmaking.standing import Standing
from stakehall_matchmaking.state import LobbyState, SavedLobby
from stakehall_matchmaking.tables import Tables

SWEEP_MS = 250
SAVE_PRESENCE_MS = 1000
FORGET_ABSENT_MS = 60_000
"""It goes through everybody who has a socket."""


class MatchmakingCore(Core):
    def __init__(self, hall: Configuration, random: Random, share: int = 0, shares: int = 1) -> None:
        super().__init__(hall, random)
        self.journal = lobby_journal(share)
        self.addresses = (f"{calls.SERVICE}.{share}",)
        self.state = state = LobbyState()
        self._shards = shards = Shards(self, state, share, shares)
        self._news = news = News(self, shards)
        escrows = EscrowMirror(self.call, self._on_escrow_news, self._on_escrows_fetched)
        self._tables = tables = Tables(self, state, share, escrows, news)
        self._lobby = lobby = Lobby(self, state, shards, tables, news)
        self._quick = quick = QuickMatch(self, state, shards, tables, news)
        self._standing = standing = Standing(self, state, tables, lobby)
        lists = LobbyLists(self, state, shards, tables, quick)
        tables.on_concluded = quick.conclude
        takers: dict[type[Call[Any]], Callable[[Any], Any]] = {
            calls.OpenTable: lobby.open,
            calls.FindTable: lambda call: tables.find_for(call.table, call.viewer),
            calls.JoinTable: standing.join,
            calls.LeaveTable: lobby.leave,
            calls.DeclineTable: lobby.decline,
            calls.StartTable: lobby.start,
            calls.SeatBot: lobby.seat_bots,
            calls.Rematch: lobby.rematch,
            calls.ListTables: lists.tables,
            calls.ListMatches: lists.matches,
            calls.AskOverview: lists.overview,
            calls.AskEngagements: lists.engagements,
            calls.TakeTicket: quick.take,
            calls.FindTicket: lambda call: state.tickets.find(call.ticket, call.player),
            calls.CancelTicket: lambda call: state.tickets.cancel(call.ticket, call.player),
            calls.OfferTickets: quick.lines.take_offer,
            calls.SeatTicket: quick.lines.seat,
            calls.Withdraw: self._withdraw,
            calls.ListStanding: standing.list_all,
            calls.PlaceStanding: standing.place,
            calls.RemoveStanding: standing.remove,
        }
        self.calls = {kind: partial(shards.route, take) for kind, take in takers.items()}
        self.notices = {
            EscrowNews: escrows.hear,
            Alive: self._on_alive,
            SocketsSeen: lambda seen: tables.presence.note_sockets(seen.players, self.steady),
        }

    def restore(self, saved: bytes) -> None:
        self.state.restore(SavedLobby.decode(saved))

    def fold(self, page: Page) -> None:
        self.state.fold(page)
        self.batch = page.batch

    def save(self) -> bytes:
        return self.state.saved().encode()

    def size(self) -> int:
        return len(self.state)

    def start(self, served_until: int) -> None:
        self.state.began_at = self.state.began_at or self.now
        self._tables.wallet.unbooked = self.state.unbooked
        self._tables.presence.restore(self.state.presence, self.steady)
        self.state.tickets.keep_all_for_a_while(self.now)
        self._tables.escrows.fetch()
        if self.now < served_until:
            self.on_clock_step(self.now - served_until)
        self._news.of_doubt()
        self.every(SWEEP_MS, self._sweep)
        self.every(SAVE_PRESENCE_MS, self._save_presence)
        self.every(
            FORGET_ABSENT_MS, lambda: self._tables.presence.forget_all_but(self._awaited(), self.steady)
        )

    def close_page(self) -> None:
        self._quick.store_changes()
        self._tables.wallet.flush()

    def turn_page_if_full(self) -> None:
        if self._quick.is_page_full():
            self.turn_page()
        super().turn_page_if_full()

    def on_clock_step(self, step_ms: int) -> None:
        self.state.tickets.keep_all_for_a_while(self.now)
        self._lobby.shift_times(step_ms)
        for ticket in list(self.state.tickets.live.values()):
            self.state.tickets.shift_times(ticket, step_ms)
            self.turn_page_if_full()

    def _on_alive(self, alive: Alive) -> None:
        self._tables.partitions.hear(alive, self.steady)
        self._shards.hear(alive)

    def _on_escrow_news(self, news: EscrowNews) -> None:
        self._tables.on_escrow_news(news)
        self._quick.hear(news)

    def _on_escrows_fetched(self) -> None:
        self._tables.on_escrows_fetched()
        self._quick.make_up_for_lost_news()

    def _sweep(self) -> None:
        if not self._shards.own:
            self._standing.sweep()
        self._lobby.pass_time()
        self._quick.sweep()

    def _withdraw(self, call: calls.Withdraw) -> Flow[Done]:
        self.state.tickets.withdraw(call.player, "logged_out", but_over_days=call.but_over_days)
        self._lobby.leave_all(call.player, but_over_days=call.but_over_days)
        yield from self._shards.ask_others(call)
        return Done()

    def _awaited(self) -> set[str]:
        """The players whom a start would wait for."""
        state, needs_presence = self.state, self._tables.needs_presence
        tables = (each for each in state.waiting.values() if each.state == "open" and needs_presence(each))
        queued = {ticket.player for ticket in state.tickets.live.values() if needs_presence(ticket)}
        return queued.union(*(table.players for table in tables))

    def _save_presence(self) -> None:
        """Stores which of them are away, so that a restart does not forget it."""
        if (saved := self._tables.presence.saved(self._awaited(), self.steady)) != self.state.presence:
            self.state.presence = saved
            self.write(PRESENCE_KEY, saved.encode())
