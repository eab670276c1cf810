"""Tournaments in a virtual hall. Each method makes the call that a gateway would, and waits for it."""

from stakehall.messages.calls import tournaments as calls
from stakehall.messages.records.privacy import ADMIN
from tests.simulation.visitor import VirtualVisitor

ORGANISER = "olga"


class Club:
    """It follows the tournament that it created last."""

    def __init__(self, hall):
        self.hall = hall
        self.id = None

    def create(self, format="swiss", game="four_in_a_row", **terms):
        terms = (
            dict(organiser=ORGANISER, id=self.hall.new_id(), name="Cup", entry=100, round_pause_ms=0) | terms
        )
        made = self.hall.call(calls.CreateTournament(format=format, game=game, **terms))
        self.id = made.id
        return made

    def gather(self, count, *kind, **terms):
        """Creates one, and returns its new entrants."""
        self.create(*kind, **terms)
        players = self.hall.players(count)
        for player in players:
            self.join(player)
        return players

    def begin(self, count, *kind, **terms):
        players = self.gather(count, *kind, **terms)
        self.start()
        return players

    def join(self, player, **fields):
        return self.hall.call(calls.JoinTournament(tournament=self.id, player=player.name, **fields))

    def decline(self, player):
        return self.hall.call(calls.DeclineTournament(tournament=self.id, player=player.name))

    def leave(self, player):
        return self.hall.call(calls.LeaveTournament(tournament=self.id, player=player.name))

    def start(self, by=ORGANISER, **fields):
        return self.hall.call(calls.StartTournament(tournament=self.id, by=by, **fields))

    def cancel(self, by=ORGANISER):
        return self.hall.call(calls.CancelTournament(tournament=self.id, by=by))

    def reverse(self, reason="a dispute"):
        return self.hall.call(calls.ReversePrizes(tournament=self.id, reason=reason))

    def shown(self, viewer=ADMIN):
        return self.hall.call(calls.FindTournament(tournament=self.id, viewer=viewer))

    def in_play(self):
        return [each for each in self.shown().rounds[-1].pairings if each.state == "playing"]

    def move(self, player, match, move):
        return VirtualVisitor(self.hall, player).move(match, move)

    def play_round(self):
        """The best seed at each table wins: the others resign, the worst first."""
        seeds = self.shown().players
        for pairing in self.in_play():
            for player in sorted(pairing.players, key=seeds.index)[:0:-1]:
                self.move(player, pairing.match, "resign")

    def play_out(self):
        while self.shown().state == "playing":
            assert self.in_play()
            self.play_round()
        return self.shown()
