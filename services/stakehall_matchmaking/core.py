"""Matchmaking's core: the lobby's journal, and the parts that take each call."""

from random import Random

from stakehall.core.base import Core
from stakehall.core.configuration import Configuration
from stakehall.messages.base import Done
from stakehall.messages.calls import lobby as calls
from stakehall.messages.calls.lobby_news import SocketsSeen
from stakehall.messages.calls.replicas import Alive
from stakehall.messages.calls.wallet import EscrowNews
from stakehall.messages.records.lobby import PRESENCE_KEY
from stakehall.messages.records.pages import LOBBY, Page
from stakehall_matchmaking.listing import LobbyLists
from stakehall_matchmaking.lobby import Lobby
from stakehall_matchmaking.news import News
from stakehall_matchmaking.quick_match import QuickMatch
from stakehall_matchmaking.standing import Standing
from stakehall_matchmaking.state import LobbyState, SavedLobby
from stakehall_matchmaking.tables import Tables

SWEEP_MS = 250
SAVE_PRESENCE_MS = 1000


class MatchmakingCore(Core):
    journal = LOBBY
    addresses = ("matchmaking",)

    def __init__(self, hall: Configuration, random: Random, share: int = 0) -> None:
        super().__init__(hall, random)
        self.state = state = LobbyState()
        self._news = news = News(self)
        self._tables = tables = Tables(self, state, news)
        self._lobby = lobby = Lobby(self, state, tables, news)
        self._quick = quick = QuickMatch(self, state, tables, news)
        self._standing = standing = Standing(self, state, tables, lobby)
        lists = LobbyLists(self, tables, state.tickets)
        tables.on_concluded = quick.conclude
        self.calls = {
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
            calls.Withdraw: self._withdraw,
            calls.ListStanding: standing.list_all,
            calls.PlaceStanding: standing.place,
            calls.RemoveStanding: standing.remove,
        }
        self.notices = {
            EscrowNews: tables.escrows.hear,
            Alive: lambda alive: tables.partitions.hear(alive, self.steady),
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
        self._tables.wallet.unbooked = self.state.unbooked
        self._tables.presence.restore(self.state.presence, self.steady)
        self._tables.escrows.fetch()
        if self.now < served_until:
            self.on_clock_step(self.now - served_until)
        self._news.of_doubt()
        self.every(SWEEP_MS, self._sweep)
        self.every(SAVE_PRESENCE_MS, self._save_presence)

    def close_page(self) -> None:
        self._quick.store_changes()
        self._tables.wallet.flush()

    def turn_page_if_full(self) -> None:
        if self._quick.is_page_full():
            self.turn_page()
        super().turn_page_if_full()

    def on_clock_step(self, step_ms: int) -> None:
        self._lobby.shift_times(step_ms)
        for ticket in list(self.state.tickets.live.values()):
            self.state.tickets.shift_times(ticket, step_ms)
            self.turn_page_if_full()

    def _sweep(self) -> None:
        self._standing.sweep()
        self._lobby.pass_time()
        self._quick.is_pairing_due = True

    def _withdraw(self, call: calls.Withdraw) -> Done:
        self.state.tickets.withdraw(call.player, "logged_out", but_over_days=call.but_over_days)
        self._lobby.leave_all(call.player, but_over_days=call.but_over_days)
        return Done()

    def _save_presence(self) -> None:
        """Stores who is away, of those whom a start would wait for, so that a restart does not forget it."""
        state, presence = self.state, self._tables.presence
        needs_presence = self._tables.needs_presence
        waiting = {
            player
            for each in state.waiting.values()
            if each.state == "open" and needs_presence(each)
            for player in each.players
        }
        waiting |= {ticket.player for ticket in state.tickets.live.values() if needs_presence(ticket)}
        presence.forget_all_but(waiting, self.steady)
        if (saved := presence.saved(waiting, self.steady)) != state.presence:
            state.presence = saved
            self.write(PRESENCE_KEY, saved.encode())
