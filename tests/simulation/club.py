"""A club that holds one tournament after another, with an organiser who also does the admin's part."""

from contextlib import suppress

from stakehall.messages.calls import lobby, wallet
from stakehall.messages.calls import tournaments as calls
from stakehall.messages.records import stakes
from stakehall.messages.records.privacy import ADMIN
from stakehall.messages.refusals import Refusal
from tests.simulation.people import SimulatedPerson, SimulatedPlayer

SECOND_LOOK_MS = 10_000
"""As the faults stop, a deposed replica may still answer, and leave a tournament off the list."""
ORGANISER = "olga"
MEMBERS = ("max", "nia", "pam", "rui", "sol")
EVENTS = (
    ("swiss", "tictactoe", 2),
    ("swiss", "twenty_one", 2),
    ("round_robin", "tictactoe", 2),
    ("knockout", "tictactoe", 2),
    ("knockout", "liars_dice", 3),
)


def open_club(crowd):
    crowd.start(ORGANISER, Organiser(crowd, ORGANISER).live())
    for name in MEMBERS:
        crowd.start(name, Member(crowd, name).live())


def listed(viewer, *states):
    return (yield calls.ListTournaments(viewer=viewer, states=states, limit=10)).tournaments


class Organiser(SimulatedPerson):
    def __init__(self, crowd, name):
        super().__init__(crowd, name)
        self._held = []

    def live(self):
        deeds = {self.hold: 10, self.cancel: 0.5, self.reverse: 4, self.remove: 0.7, self.erase: 0.3}
        yield from self.do_until_closing(deeds, 700)
        for pause_ms in (0, SECOND_LOOK_MS):
            yield pause_ms
            for each in (yield from listed(ADMIN, "open")):
                with suppress(Refusal):
                    yield calls.CancelTournament(tournament=each.id, by=self.name)

    def hold(self):
        if len((yield from listed(ADMIN, "open", "playing"))) > 1:
            return
        chance, (kind, game, seats) = self.random, self.random.choice(EVENTS)
        made = yield calls.CreateTournament(
            organiser=self.name,
            id=self.new_id(),
            name="Peace" if (kind, game) == ("knockout", "tictactoe") else "Cup",
            game=game,
            format=kind,
            seats=seats,
            entry=chance.choice([0, 7, 7, 100]),
            prizes=chance.choice([(100,), (50, 30, 20)]),
            round_pause_ms=chance.choice([0, 300]),
            starts_at=chance.choice([None, self.crowd.hall.now + chance.randint(100, 2000)]),
            **({"invite": MEMBERS[1:], "private": True} if chance.random() < 0.3 else {}),
        )
        self._held.append(made.id)
        yield 1200
        try:
            yield calls.StartTournament(tournament=made.id, by=self.name)
        except Refusal:
            yield calls.CancelTournament(tournament=made.id, by=self.name)

    def cancel(self):
        for each in (yield from listed(ADMIN, "open", "playing"))[:1]:
            yield calls.CancelTournament(tournament=each.id, by=ADMIN, note="a test")

    def reverse(self):
        if self._held:
            yield calls.ReversePrizes(tournament=self.random.choice(self._held), reason="a test")

    def remove(self):
        yield calls.RemoveEntrant(player=self.random.choice(MEMBERS))

    def erase(self):
        """As if the gateway had then crashed: the tournaments are not told."""
        if self._held:
            request = stakes.AccountClosed(player=MEMBERS[-1])
            yield wallet.BookOnce(subject=stakes.account_subject(MEMBERS[-1]), request=request)


class Member(SimulatedPlayer):
    def live(self):
        granted = stakes.Granted(player=self.name, chips=self.random.choice([100, 1000]))
        yield wallet.BookOnce(subject=stakes.account_subject(self.name), request=granted)
        yield from self.do_until_closing({self.enter: 5, self.play: 12, self.leave: 0.3}, 200)
        while (yield from listed(self.name, "open", "playing")):
            yield from self.go_home()
            yield 500
        yield from self.go_home()

    def enter(self):
        for each in (yield from listed(self.name, "open")):
            yield calls.JoinTournament(tournament=each.id, player=self.name)

    def leave(self):
        for each in (yield from listed(self.name, "open", "playing"))[:1]:
            yield calls.LeaveTournament(tournament=each.id, player=self.name)
            if self.name in each.invited:
                yield calls.DeclineTournament(tournament=each.id, player=self.name)

    def play(self):
        """Some knockouts are all draws, so that they come to replays and lots."""
        for live in (yield lobby.AskEngagements(player=self.name)).matches:
            if live.tournament.name == "Peace":
                yield self._move(live.match, self.name, "offer draw")
            elif self.random.random() < 0.4:
                yield self._move(live.match, self.name, "resign")
                yield calls.FindTournament(tournament=live.tournament.id, viewer=self.name)
            else:
                yield from self._take_turn(live.match, self.name)
