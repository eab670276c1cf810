"""A player in a test of a virtual hall. Each method makes the call that a gateway would, and waits for it."""

import orjson

from stakehall.messages.calls import lobby
from stakehall.messages.calls.lobby_news import LobbyNews, SocketsSeen
from stakehall.messages.calls.table import Look, Move, Steps
from stakehall.messages.calls.wallet import AskBalance, BookOnce
from stakehall.messages.records.stakes import Adjusted, Granted, account_subject, adjustment_subject
from stakehall.messages.snapshots import History, Snapshot


class VirtualVisitor:
    def __init__(self, hall, name):
        self.name = name
        self.has_socket = False
        self._hall = hall
        self._call = hall.call

    # The wallet.

    def grant(self, chips):
        granted = Granted(player=self.name, chips=chips)
        return self._call(BookOnce(subject=account_subject(self.name), request=granted))

    def adjust(self, chips, id=None):
        adjusted = Adjusted(player=self.name, chips=chips, reason="a test")
        return self._call(BookOnce(subject=adjustment_subject(id or self._hall.new_id()), request=adjusted))

    def wallet(self):
        """The chips available, and those held."""
        balance = self._call(AskBalance(player=self.name))
        return balance.available, balance.held

    # Matches and rooms.

    def look(self, match):
        return Snapshot.decode(self._call(Look(match=match, viewer=self.name)).json)

    def move(self, match, move, id=None, pledge=None):
        call = Move(match=match, player=self.name, id=id or self._hall.new_id(), move=move, pledge=pledge)
        return Snapshot.decode(self._call(call).json)

    def history(self, match, after=0):
        return History.decode(self._call(Steps(match=match, viewer=self.name, after=after)).json).steps

    # The lobby.

    def open_table(self, game, stake=0, *, seats=2, invite=(), id=None, options=None, **terms):
        call = lobby.OpenTable(
            host=self.name,
            id=id or self._hall.new_id(),
            is_new=not id,
            game=game,
            stake=stake,
            seats=seats,
            invite=tuple(each.name for each in invite),
            options=options or {},
            **terms,
        )
        return self._call(call)

    def table(self, table):
        return self._call(lobby.FindTable(table=table, viewer=self.name))

    def tables(self, limit=100, **filters):
        return self._call(lobby.ListTables(limit=limit, **filters))

    def join(self, table, revision=None):
        return self._call(lobby.JoinTable(table=table, player=self.name, revision=revision))

    def leave(self, table):
        return self._call(lobby.LeaveTable(table=table, player=self.name))

    def decline(self, table):
        return self._call(lobby.DeclineTable(table=table, player=self.name))

    def start(self, table):
        return self._call(lobby.StartTable(table=table, player=self.name))

    def seat_bots(self, table, count=1, level="normal"):
        return self._call(lobby.SeatBot(table=table, player=self.name, count=count, level=level))

    def rematch(self, match):
        return self._call(lobby.Rematch(match=match, player=self.name))

    def engagements(self):
        return self._call(lobby.AskEngagements(player=self.name))

    def take_ticket(self, game, stake=0, *, seats=2, id=None, options=None):
        id = id or self._hall.new_id()
        return self._call(
            lobby.TakeTicket(
                player=self.name, id=id, game=game, stake=stake, seats=seats, options=options or {}
            )
        )

    def ticket(self, ticket):
        return self._call(lobby.FindTicket(ticket=ticket, player=self.name))

    def cancel_ticket(self, ticket):
        return self._call(lobby.CancelTicket(ticket=ticket, player=self.name))

    def listen(self):
        """Returns a list, which gets each frame that the lobby addresses to this player."""
        frames = []

        def hear(news):
            if self.name in news.players:
                frames.append(orjson.loads(news.frame))

        self._hall.network.hearers[LobbyNews].append(hear)
        return frames

    def open_socket(self):
        """Has a gateway report this player every second, until `has_socket` is cleared."""
        self.has_socket = True
        self._report_socket()

    def _report_socket(self):
        if self.has_socket:
            self._hall.network.announce(SocketsSeen(players=(self.name,)))
            self._hall.scheduler.after(1000, self._report_socket)
