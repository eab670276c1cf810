"""Matches and rooms with sealed decks and no server, whose players pledge, reveal and keep what they see."""

import itertools
from collections import defaultdict
from random import Random

from stakehall.audit.fairness import verify
from stakehall.audit.verdict import Kept
from stakehall.conformance.recordings import START_MS, opening
from stakehall.engine import Catalog
from stakehall.engine.shuffle import hash_of
from stakehall.exports.download import Download
from stakehall.messages.calls.table import Move
from stakehall.messages.records.commits import Expired
from stakehall.messages.snapshots import Snapshot
from stakehall.referee import MatchReferee
from tests.support.rooms import NAMES, Cardroom

CATALOG = Catalog.bundled()


class Pledger:
    """An honest player's part in each shuffle."""

    def __init__(self, seed):
        self.kept = []
        """(deck, seal, pledge) for each reveal."""
        self._chance = Random(seed)
        self.secrets = {}

    def pledge(self):
        secret = self._chance.randbytes(32).hex()
        self.secrets[hash_of(secret)] = secret
        return hash_of(secret)

    def reveal(self, shuffle, seat):
        """None unless that seat is awaited for a secret that has not been spent."""
        if not shuffle or seat not in shuffle.awaiting or shuffle.pledges[seat] not in self.secrets:
            return None
        self.kept.append((shuffle.deck, shuffle.seal, shuffle.pledges[seat]))
        return f"reveal {self.secrets.pop(shuffle.pledges[seat])} {self.pledge()}"

    def kept_for(self, hand=None):
        kept = [each for each in self.kept if hand in (None, each[0])]
        return Kept(tuple(seal for _, seal, _ in kept), tuple(pledge for *_, pledge in kept))

    def judge(self, download, hand=None):
        return verify(download, CATALOG, self.kept_for(hand))


class SealedMatch:
    """Everybody pledges, unless `pledging` names some. All that `watchers` are shown is kept."""

    def __init__(self, game, seats=2, *, pledging=None, seed=0, catalog=CATALOG, watchers=None, **options):
        self.chance, self.players = Random(seed), NAMES[:seats]
        self.pledgers = {
            name: Pledger(f"{seed} {name}") for name in (self.players if pledging is None else pledging)
        }
        self.seen = {name: [] for name in (watchers or (*self.players, ""))}
        self.log, self._ids = [], itertools.count()
        module = catalog.module(game)
        opened = opening(module, module.rules_with(options), self.players, self.chance.randbytes(32))
        pledges = [self.pledgers[name].pledge() if name in self.pledgers else None for name in self.players]
        self.opened = opened.model_copy(update={"pledges": tuple(pledges) if self.pledgers else None})
        self.referee = MatchReferee(catalog, self.opened)
        self.give(self.opened, START_MS)

    @property
    def game(self):
        return self.referee.match.game

    @property
    def shuffle(self):
        return Snapshot.decode(self.referee.shown("").json).shuffle

    def give(self, given, at=None):
        self.log.append(self.referee.step(given, at or self.referee.at)[1])
        for viewer, steps in self.seen.items():
            steps.append(Snapshot.decode(self.referee.shown(viewer).json))

    def do(self, player, move):
        call = Move(match=self.referee.match_id, player=player, id=str(next(self._ids)), move=move)
        self.give(self.referee.vet(call))

    def expire(self):
        self.give(Expired(), self.referee.due)

    def reveal(self, *players):
        for name in players or self.pledgers:
            if move := self.pledgers[name].reveal(self.game.shuffler.round, self.players.index(name)):
                self.do(name, move)

    def finish_hand(self):
        """Plays cards, checks and calls, and stops in the pause after the hand."""
        while not (self.referee.result or self._is_between_hands()):
            if self.game.to_act:
                legal = self.referee.match.legal(seat := self.game.to_act[0])
                self.do(self.players[seat], legal[1] if "fold" in legal else legal[0])
            else:
                self.expire()

    def play(self, hands):
        """From the opening, with prompt reveals. It stops in the pause after the last of these."""
        self.reveal()
        for hand in range(hands):
            if hand:
                self.expire()
            self.finish_hand()
            self.reveal()
        return self

    def download(self, viewer):
        return Download(terms=self.referee.terms, steps=self.seen[viewer])

    def judge(self, player):
        return self.pledgers.get(player, Pledger(0)).judge(self.download(player))

    def _is_between_hands(self):
        game = self.game
        return game.dealer.over if hasattr(game, "dealer") else game.winner is not None


class SealedRoom(Cardroom):
    """Whoever sits with `pledging` reveals at once, unless they are among the `silent`."""

    def __init__(self, *, seed=0, watchers=(*NAMES[:4], ""), **options):
        self.pledgers = {}
        self.silent = set()
        self.steps = defaultdict(list)
        """By viewer and hand, as a download of that hand has them."""
        self._seed, self._watchers, self._ended_hand = seed, watchers, 0
        super().__init__(seed=seed, **options)

    @classmethod
    def begun(cls, count, **options):
        """With that many just dealt in, all of whom have pledged."""
        room = cls(**options)
        room.silent = set(NAMES)
        for name in NAMES[:count]:
            room.pledging(name)
        room.silent = set()
        room.catch_up()
        if count > 2:  # the first hand was sealed for the first two
            room.next_hand()
        return room

    @property
    def shuffle(self):
        return self.referee.room.shuffler.round

    def pledging(self, player, command="sit"):
        pledger = self.pledgers.setdefault(player, Pledger(f"{self._seed} {player}"))
        if player not in self.books.position.balances:
            self.grant(player, 1000)
        self.do(player, command, pledge=pledger.pledge())

    def catch_up(self):
        super().catch_up()
        for seat, name in enumerate(self.players):
            is_prompt = name in self.pledgers and name not in self.silent
            if is_prompt and (move := self.pledgers[name].reveal(self.shuffle, seat)):
                self.do(name, move)

    def download(self, viewer, hand):
        return Download(terms=self.referee.terms, steps=self.steps[viewer, hand])

    def judge(self, player, hand=None):
        hand = hand or self.referee.hands
        return self.pledgers.get(player, Pledger(0)).judge(self.download(player, hand), hand)

    def _commit(self, given):
        super()._commit(given)
        referee = self.referee
        if referee.hands > self._ended_hand and not referee.is_step_hidden:
            for viewer in self._watchers:
                self.steps[viewer, referee.hands].append(Snapshot.decode(referee.shown(viewer).json))
            self._ended_hand += not referee.room.in_hand
