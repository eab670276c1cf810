"""Simulated players and an admin. Each is a generator, which yields a call to make or a time to wait."""

import itertools
from contextlib import suppress
from functools import partial
from random import Random

import orjson

from stakehall.books.refunds import reversal_of
from stakehall.client.pledges import PledgeBook
from stakehall.messages.calls import lobby, room, table, wallet
from stakehall.messages.calls.history import FindEndedMatch
from stakehall.messages.names import is_bot
from stakehall.messages.records import stakes
from stakehall.messages.records.lobby import StandingTerms
from stakehall.messages.records.privacy import ADMIN
from stakehall.messages.records.room_inputs import Kicked
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.messages.snapshots import Snapshot

SLOW_GAME = "gomoku"
"""Its turns last a day."""
GAMES = (
    SLOW_GAME,
    "tictactoe",
    "uno",
    "uno",
    "liars_dice",
    "rock_paper_scissors",
    "twenty_one",
    "hot_potato",
)
STAKES = (0, 10, 10, 100, 400)
OPTIONS = ({}, {}, {}, {"clock": "2s+200ms"}, {"turn_time": "1d"})
STANDING = ("corner", "window")
QUEUERS = ("quin", "ravi", "tess", "ugo")


class Crowd:
    def __init__(self, hall, observer, seed):
        self.hall = hall
        self.observer = observer
        self.random = Random(f"crowd {seed}")
        self.is_closing = False
        """Once it is set, everybody gives up their seats and matches, and leaves."""
        self.present = 0
        self.matches = []
        """Every match that somebody has played in."""
        self.names = ["ann", "bob", "cat", "dan", "eve", "fay"][: self.random.randint(4, 6)]
        (self.room,) = hall.configuration.rooms
        for name in self.names:
            self.start(name, SimulatedPlayer(self, name).live())
        self.start("admin", SimulatedAdmin(self, "admin").live())

    def start(self, caller, life):
        self.present += 1
        self._resume(caller, life, None, None)

    def _resume(self, caller, life, call, outcome):
        """Like a client, it repeats a call until the hall has an answer."""
        after = self.hall.scheduler.after
        if isinstance(outcome, Unavailable):
            after(300, self._call, caller, life, call)
            return
        try:
            wanted = life.throw(outcome) if isinstance(outcome, Refusal) else life.send(outcome)
        except StopIteration:
            self.present -= 1
            return
        if isinstance(wanted, int):
            after(wanted, self._resume, caller, life, None, None)
        else:
            self._call(caller, life, wanted)

    def _call(self, caller, life, call):
        if isinstance(call, table.Look) and call.watch:
            self.observer.note_watch(caller, call)
        self.hall.network.call(caller, call, partial(self._resume, caller, life, call), 1500)


class SimulatedPerson:
    def __init__(self, crowd, name):
        self.crowd = crowd
        self.name = name
        self.random = crowd.random
        self._ids = (f"{name}-{number}" for number in itertools.count())

    def new_id(self):
        return next(self._ids)

    def do_until_closing(self, deeds, most_pause_ms):
        """`deeds` has a weight for each."""
        while not self.crowd.is_closing:
            with suppress(Refusal):
                yield from self.random.choices(list(deeds), list(deeds.values()))[0]()
            yield self.random.randint(1, most_pause_ms)

    def look(self, match, viewer, **fields):
        return orjson.loads((yield table.Look(match=match, viewer=viewer, **fields)).json)


class SimulatedPlayer(SimulatedPerson):
    def __init__(self, crowd, name):
        super().__init__(crowd, name)
        self._played = []
        self._book = PledgeBook(self.random.randbytes)

    def live(self):
        granted = stakes.Granted(player=self.name, chips=self.random.choice([0, 100, 1000, 1000]))
        yield wallet.BookOnce(subject=stakes.account_subject(self.name), request=granted)
        deeds = {self.host: 3, self.join: 6, self.queue: 2, self.rematch: 2, self.visit_room: 1.5}
        yield from self.do_until_closing(
            deeds | {self.top_up: 1, self.look_back: 1.5, self.log_out: 0.3}, 300
        )
        yield from self.go_home()

    def go_home(self):
        yield lobby.Withdraw(player=self.name)
        while (own := (yield lobby.AskEngagements(player=self.name))).matches or own.tables or own.tickets:
            for live in own.matches:
                with suppress(Refusal):
                    yield self._move(live.match, self.name, "resign")
            yield 500
            yield lobby.Withdraw(player=self.name)

    def log_out(self):
        """What they wait for over days stays, and may start while they are gone."""
        yield lobby.Withdraw(player=self.name, but_over_days=True)
        yield self.random.randint(1, 1000)

    def host(self):
        chance, game = self.random, self.random.choice(GAMES)
        seats = chance.choice([3, 4]) if game in ("uno", "liars_dice") else 2
        rivals = [name for name in self.crowd.names if name != self.name]
        opened = yield lobby.OpenTable(
            host=self.name,
            id=self.new_id(),
            is_new=chance.random() < 0.5,
            game=game,
            stake=chance.choice(STAKES),
            seats=seats,
            invite=(chance.choice(rivals),) if chance.random() < 0.15 else (),
            private=chance.random() < 0.2,
            options=chance.choice(OPTIONS) if game != "hot_potato" else {},
            pledge=self._pledge(),
        )
        yield chance.randint(1, 1500)
        with suppress(Refusal):
            if chance.random() < 0.5:
                yield lobby.SeatBot(table=opened.id, player=self.name, count=1)
            if seats > 2:
                yield lobby.StartTable(table=opened.id, player=self.name)
                self.crowd.start(self.name, self._invite_late(opened.id, chance.choice(rivals)))
        if opened.private:  # it is in no list, so a friend is sent its link
            self.crowd.start(self.name, self._invite_late(opened.id, chance.choice(rivals)))
        yield from self._wait_and_play()

    def join(self):
        own = yield lobby.AskEngagements(player=self.name)
        if own.invitations and self.random.random() < 0.2:
            yield lobby.DeclineTable(table=own.invitations[0].id, player=self.name)
        elif tables := own.invitations or (yield lobby.ListTables(limit=10)).tables:
            chosen = self.random.choice(tables)
            yield lobby.JoinTable(
                table=chosen.id, player=self.name, revision=chosen.revision, pledge=self._pledge()
            )
            yield from self._wait_and_play()

    def queue(self):
        game, stake = self.random.choice([("twenty_one", 10), ("twenty_one", 10), ("tictactoe", 100)])
        options = self.random.choice([{"clock": "3s"}, {"turn_time": "1d"}]) if game == "tictactoe" else {}
        ticket = yield lobby.TakeTicket(
            player=self.name,
            id=self.new_id(),
            game=game,
            stake=stake,
            seats=2,
            options=options,
            pledge=self._pledge(),
        )
        if self.random.random() < 0.15:
            yield lobby.CancelTicket(ticket=ticket.id, player=self.name)
        yield from self._wait_and_play()

    def rematch(self):
        if self._played:
            yield lobby.Rematch(match=self._played[-1], player=self.name, pledge=self._pledge())
            yield from self._wait_and_play()

    def top_up(self):
        yield wallet.AskBalance(player=self.name)
        request = stakes.ToppedUp(player=self.name, chips=200)
        yield wallet.BookOnce(subject=stakes.account_subject(self.name), request=request)

    def look_back(self):
        if self.crowd.matches:
            match = self.random.choice(self.crowd.matches)
            with suppress(Refusal):  # it may be private, and then the next must be refused too
                yield table.Look(match=match, viewer=self.name, watch=True)
            yield table.Steps(match=match, viewer=self.name)

    def visit_room(self):
        match, chance = self.crowd.room, self.random
        attend = partial(room.Attend, match=match, gateway=self.name, watched=True)
        try:
            yield self._move(match, self.name, "sit", pledge=self._pledge())
            if chance.random() < 0.6:
                yield self._move(match, self.name, "addbot")
            for _ in range(chance.randint(3, 14)):
                yield attend(players=(self.name,))
                seen = yield from self._look_and_reveal(match)
                if self.crowd.is_closing:
                    break
                for seat in seen["to_act"]:
                    if (actor := seen["players"][seat]) == self.name or is_bot(actor):
                        yield from self._take_turn(match, actor)
                if chance.random() < 0.1:
                    with suppress(Refusal):
                        yield self._move(
                            match, self.name, chance.choice(["pre check_fold", "away", "back post"])
                        )
                yield chance.randint(50, 400)
            if hands := (yield room.AskHands(match=match, player=self.name)).hands:
                yield room.ReplayHand(match=match, viewer=self.name, hand=chance.choice(hands).hand)
        except Refusal:
            pass
        yield attend(players=(), watched=False)
        yield self._move(match, self.name, "stand")

    def _invite_late(self, table_id, friend):
        """The friend plays it when they next ask what they have going on."""
        yield self.random.randint(1, 1000)
        with suppress(Refusal):
            if not self.crowd.is_closing:
                yield lobby.JoinTable(table=table_id, player=friend)

    def _wait_and_play(self):
        for _ in range(self.random.randint(2, 6)):
            own = yield lobby.AskEngagements(player=self.name)
            if fresh := [each.match for each in own.matches if each.match not in self._played]:
                self._played.append(fresh[0])
                self.crowd.matches.append(fresh[0])
                yield from self._play(fresh[0])
                return
            yield 400
        for waiting in own.tables:
            if "turn_time" not in waiting.options:  # a table for a game over days is left to wait
                yield lobby.LeaveTable(table=waiting.id, player=self.name)

    def _play(self, match):
        """Plays for the bots too. It then resigns, or walks away and lets its turns run out."""
        for _ in range(self.random.randint(1, 12)):
            seen = yield from self._look_and_reveal(match)
            if seen["result"] or self.crowd.is_closing:
                return
            for seat in seen["to_act"]:
                if (actor := seen["players"][seat]) == self.name or is_bot(actor):
                    yield from self._take_turn(match, actor)
            yield self.random.randint(1, 250)
        if seen["game"] != SLOW_GAME and self.random.random() < 0.7:
            yield self._move(match, self.name, "resign")

    def _pledge(self):
        return self._book.pledge() if self.random.random() < 0.4 else None

    def _look_and_reveal(self, match):
        seen = yield from self.look(match, self.name, watch=True)
        if seen["shuffle"] and (move := self._book.answer(Snapshot.model_validate(seen))):
            with suppress(Refusal):
                yield self._move(match, self.name, move)
        return seen

    def _take_turn(self, match, player):
        own = yield from self.look(match, player)
        if own["legal"]:
            with suppress(Refusal):
                yield self._move(match, player, self.random.choice(own["legal"]), own["turn"])

    def _move(self, match, player, move, turn=None, pledge=None):
        return table.Move(match=match, player=player, id=self.new_id(), move=move, turn=turn, pledge=pledge)


class Queuer(SimulatedPlayer):
    """Plays only quick matches and gives each up at once, so that many parties meet the faults."""

    def live(self):
        granted = stakes.Granted(player=self.name, chips=self.random.choice([20, 1000, 1000]))
        yield wallet.BookOnce(subject=stakes.account_subject(self.name), request=granted)
        yield from self.do_until_closing({self.queue: 6, self.resign: 4, self.log_out: 0.5}, 1200)
        yield from self.go_home()

    def queue(self):
        game, seats = self.random.choice([("twenty_one", 2), ("tictactoe", 2), ("liars_dice", 3)])
        yield lobby.TakeTicket(player=self.name, id=self.new_id(), game=game, stake=10, seats=seats)

    def resign(self):
        for live in (yield lobby.AskEngagements(player=self.name)).matches:
            yield self._move(live.match, self.name, "resign")


class SimulatedAdmin(SimulatedPerson):
    def live(self):
        deeds = {self.place_standing: 2, self.remove_standing: 0.5, self.call_off: 1, self.kick: 0.5}
        deeds |= {self.reverse: 1.5, self.adjust: 1.5, self.erase: 1, self.watch: 6}
        yield from self.do_until_closing(deeds, 1500)

    def place_standing(self):
        terms = StandingTerms(game="tictactoe", stake=self.random.choice([10, 10, 20]), seats=2, options={})
        yield lobby.PlaceStanding(name=self.random.choice(STANDING), terms=terms)

    def remove_standing(self):
        yield lobby.RemoveStanding(name=self.random.choice(STANDING))

    def watch(self):
        for live in (yield lobby.ListMatches(limit=1)).matches:
            for _ in range(5):
                yield table.Look(match=live.match, viewer="")

    def call_off(self):
        for live in (yield lobby.ListMatches(viewer=ADMIN, limit=1)).matches:
            yield table.CallOff(match=live.match, reason="admin", note="a test")

    def kick(self):
        sanction = Kicked(player=self.random.choice(self.crowd.names))
        yield room.Impose(match=self.crowd.room, sanction=sanction, message="a test")

    def reverse(self):
        if self.crowd.matches:
            past = yield FindEndedMatch(match=self.random.choice(self.crowd.matches))
            if reversal := reversal_of(past.settlement, "a test"):
                yield wallet.BookOnce(subject=stakes.reversal_subject(reversal.match), request=reversal)

    def erase(self):
        """Always the last player, so that enough are left. They go on trying to play."""
        if self.crowd.matches:
            player = self.crowd.names[-1]
            request = stakes.AccountClosed(player=player)
            yield wallet.BookOnce(subject=stakes.account_subject(player), request=request)

    def adjust(self):
        player = self.random.choice(self.crowd.names)
        balance = yield wallet.AskBalance(player=player)
        if balance.available:  # and so the account has had its grant
            chips = self.random.choice([50, -balance.available])
            adjusted = stakes.Adjusted(player=player, chips=chips, reason="a test")
            yield wallet.BookOnce(subject=stakes.adjustment_subject(self.new_id()), request=adjusted)
