"""A room in which players sit, stand, drop out and rebuy at random, checked after each hand."""

import random
from collections import Counter
from contextlib import suppress

from stakehall.messages.records.commits import Commit, OutageEnded, Stopped
from stakehall.messages.records.ledger import HOUSE
from stakehall.messages.records.room_inputs import Checkpoint, Evicted, Kicked
from stakehall.messages.records.room_stakes import StackBought
from stakehall.messages.refusals import Refusal
from stakehall.referee import Replayer
from tests.support.rooms import CATALOG, NAMES, Cardroom

PEOPLE = (*NAMES, "jon", "kim", "lee")
COMMANDS = ("sit", "sit", "sit", "stand", "away", "back post", "back wait", "addbot")
COMMANDS += ("pre check_fold", "pre call_any", "pre none")


class Soak:
    def __init__(self, seed, **config):
        self.random = random.Random(seed)
        self.room = Cardroom(seed=seed, away_limit="90s", reconnect_time="40s", kick_block="30s", **config)
        self.room.watched = True
        self.happened = Counter()
        self._replayer = None
        for player in PEOPLE:
            self.room.grant(player, self.random.choice([0, 3, 300, 1000, 2500]))

    def run(self, hands):
        room, checked = self.room, 0
        while checked < hands:
            self.step()
            if room.referee.hands > checked and not room.referee.room.in_hand:
                checked = room.referee.hands
                self.check()
        return self.happened

    def step(self):
        room, chance = self.room, self.random
        roll, player = chance.random(), chance.choice(PEOPLE)
        if room.actor and roll < 0.72:
            legal = room.referee.room.legal(0)
            room.play(chance.choices(legal, [5, 8, 2, 0.6][: len(legal)])[0])
        elif roll < 0.92:
            seat, big = chance.randrange(9), chance.randrange(2, 40)
            others = (f"sit {seat} {chance.randrange(1500)}", f"removebot {seat}", f"blinds {big // 2} {big}")
            with suppress(Refusal):
                room.do(None if roll > 0.91 else player, chance.choice(COMMANDS + others))
        elif roll < 0.95 and player in (connections := room.referee.room.connections):
            room.connect(player, not connections[player])
        elif roll > 0.99:
            self._mishap(player)
        else:
            room.wait(chance.choice([2000, 5000, 31_000]))

    def check(self):
        """Chips are conserved, the wallet holds just what the room shows, and the log replays."""
        room, position = self.room, self.room.books.position
        held = room.holds if room.match in position.escrows else {}
        assert sum(position.balances.values()) + sum(held.values()) == 0
        assert all(chips >= 0 for account, chips in (position.balances | held).items() if account != HOUSE)
        if not room.referee.owed:
            assert held == room.referee.room.stacks
        for entry in room.entries:
            assert sum(chips for _, chips in entry.postings) == 0
            assert not entry.declined or (entry.short and isinstance(entry.request, StackBought)), entry
        self._replay()
        self.happened.update(event["type"] for event in room.events)
        room.entries, room.events, room.log = [], [], []

    def _replay(self):
        for data in self.room.log:
            commit = Commit.decode(data)
            # Now and then from a checkpoint alone, as a table that takes the room over does.
            if not self._replayer or (isinstance(commit.input, Checkpoint) and commit.n % 2):
                self._replayer = Replayer(CATALOG)
            mismatch = self._replayer.take(commit, data).mismatch
            assert not mismatch, mismatch

    def _mishap(self, player):
        room = self.room
        match self.random.randrange(8):
            case 0:
                room.give(Kicked(player=player))
            case 1:
                room.give(Evicted(player=player))
            case 2:
                room.now += 60_000
                room.give(OutageEnded())
            case 3 if room.referee.room.in_hand:
                room.give(Stopped(reason="outage"))
            case 4:
                room.wallet_is_up = False
            case 5 if self.random.random() < 0.3:
                room.listed = False
            case _:
                room.listed = room.wallet_is_up = True
        room.catch_up()
