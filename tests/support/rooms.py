"""A room with no server: the table's referee and the wallet's books, on a clock that the test moves."""

import itertools
import json
import random

from stakehall.books import Books, free_stack_in
from stakehall.engine import Catalog
from stakehall.messages.base import Head
from stakehall.messages.calls.table import Move
from stakehall.messages.names import room_id
from stakehall.messages.records.commits import Answered, Commit, Expired
from stakehall.messages.records.room_inputs import ConnectionChanged, Directed, Seeded
from stakehall.messages.records.stakes import Granted, WalletRequest, account_subject, match_subject
from stakehall.messages.refusals import Refusal
from stakehall.referee import RoomReferee
from stakehall.referee.checkpoints import RoomConditions

GAME = "poker_room"
CATALOG = Catalog.bundled()
MODULE = CATALOG.module(GAME)
NAMES = ("ann", "bob", "cat", "dan", "eve", "fay", "gus", "hal", "ivy")


class Cardroom:
    def __init__(
        self,
        name="MonteCarlo",
        *,
        seed=0,
        books=None,
        at=1_000_000,
        version=MODULE.game.latest_version,
        **config,
    ):
        self.name, self.match = name, room_id(name)
        self.books = books or Books()
        self.now, self.version = at, version
        self.listed, self.watched, self.wallet_is_up = True, False, True
        self.log = []
        """Each commit's stored bytes."""
        self.events = []
        self.entries = []
        self.on_commit = lambda: None
        self._random = random.Random(seed)
        self._ids = itertools.count()
        self._config = {"equity_samples": 100}
        self.configure(**config)
        opening = self._circumstances().checkpoint(None, self._random.randbytes(32))
        self.referee = RoomReferee(CATALOG, opening, Head())
        self.give(opening)

    @classmethod
    def dealt(cls, count, stacks=(), **options):
        """With a hand between that many just begun, and the button on seat 0."""
        for seed in itertools.count():
            room = cls(seed=seed, **options)
            room.wallet_is_up = False
            for seat, player in enumerate(NAMES[:count]):
                room.grant(player, 1000)
                room.do(player, f"sit {seat} {stacks[seat]}" if stacks else "sit")
            room.wallet_is_up = True
            room.catch_up()
            if room.hand["positions"]["button"] == 0:
                break
        return room

    def configure(self, **config):
        self._config |= config
        self.rules = MODULE.rules_with(self._config).model_dump(mode="json")

    def grant(self, player, chips):
        stake = WalletRequest(n=1, at=self.now, prev="", request=Granted(player=player, chips=chips))
        self.books.enter(0, account_subject(player), stake.encode())

    def join(self, player, command="sit", chips=1000):
        self.grant(player, chips)
        self.do(player, command)

    def do(self, player, move, *, turn=None, id=None, pledge=None):
        """None is the admin."""
        move_id = id or str(next(self._ids))
        if player is None:
            self.give(self.referee.vet_admin(Directed(id=move_id, move=move)))
        else:
            call = Move(match=self.match, player=player, id=move_id, move=move, turn=turn, pledge=pledge)
            self.give(self.referee.vet(call, self.now))

    def refusal(self, player, move, **options):
        length = len(self.log)
        try:
            self.do(player, move, **options)
        except Refusal as refusal:
            assert len(self.log) == length
            return refusal
        raise AssertionError(f"{move} was not refused")

    def play(self, *moves):
        for move in moves:
            self.do(self.actor, move)

    def connect(self, player, connected=True):
        self.give(ConnectionChanged(player=player, connected=connected))

    def give(self, given):
        self._commit(given)
        self.catch_up()

    def start_afresh(self):
        """As the table service does when the rules fail between hands."""
        self.give(self._circumstances().checkpoint(self.referee, self._random.randbytes(32), afresh=True))

    def wait(self, length_ms):
        end = self.now + length_ms
        while (due := self.referee.due) is not None and due <= end:
            self.now = due
            self.catch_up()
        self.now = end
        self.catch_up()

    def expire(self):
        self.wait(self.referee.due - self.now)

    def finish_hand(self):
        """Checks and calls to the end of the hand, and stops in the pause after it."""
        while self.referee.room.in_hand:
            self.play(self.seen(self.actor)["legal"][1]) if self.actor else self.expire()

    def next_hand(self):
        self.finish_hand()
        self.wait(self.seen()["deadline"] - self.now)

    def catch_up(self):
        referee = self.referee
        while True:
            circumstances = self._circumstances()
            if referee.due is not None and referee.due <= self.now:
                is_over = circumstances.call_for_checkpoint(referee, self.now)
                self._commit(self._checkpoint() if is_over else Expired())
            elif referee.room.wants_seed and self.listed:
                self._commit(Seeded(seed=self._random.randbytes(32).hex()))
            elif referee.owed and self.wallet_is_up:
                self._answer(referee.owed[min(referee.owed)])
            elif circumstances.call_for_checkpoint(referee, self.now):
                self._commit(self._checkpoint())
            else:
                return

    def seen(self, viewer=""):
        return json.loads(self.referee.shown(viewer).json)

    def view(self, viewer=""):
        return self.seen(viewer)["view"]

    def said(self, kind):
        return [event for event in self.events if event["type"] == kind]

    def wallet(self, player):
        return self.books.position.balances.get(player, 0)

    @property
    def holds(self):
        return self.books.position.escrows[self.match].holds

    @property
    def hand(self):
        return self.view()["hand"]

    @property
    def players(self):
        return self.referee.room.players

    @property
    def dealt_in(self):
        return [player for player in self.view()["dealt"] if player]

    @property
    def actor(self):
        to_act = self.referee.room.to_act
        return self.players[to_act[0]] if to_act else None

    @property
    def commits(self):
        return [Commit.decode(data) for data in self.log]

    def _circumstances(self):
        return RoomConditions(
            self.match, GAME, self.name, self.version, self.rules, self.listed, self.watched
        )

    def _checkpoint(self):
        return self._circumstances().checkpoint(self.referee, self._random.randbytes(32))

    def _commit(self, given):
        self.log.append(self.referee.step(given, self.now)[1])
        self.events += [event.data for event in self.referee.room.events]
        self.on_commit()

    def _answer(self, owed):
        stake = WalletRequest(n=owed.n, at=owed.at, prev="", request=owed.request, commit=owed.commit)
        entry = self.books.enter(0, match_subject(self.match), stake.encode())
        self.entries.append(entry)
        chips = sum(chips for account, chips in entry.postings if "/" in account)
        told = {"declined": entry.declined, "chips": chips, "free": free_stack_in(entry)}
        self._commit(Answered(request=owed.n, batch=len(self.entries), **told))
