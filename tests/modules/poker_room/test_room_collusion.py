"""Accounts that work together against the house, through three rooms, duels and top-ups."""

import itertools
import random
from collections import Counter, defaultdict
from contextlib import suppress

import pytest

from stakehall.books import Books
from stakehall.books.free_stacks import DAY_MS
from stakehall.messages.names import is_bot
from stakehall.messages.records.ledger import HOUSE
from stakehall.messages.records.stakes import (
    Granted,
    MatchEnded,
    MatchProposed,
    ToppedUp,
    WalletRequest,
    account_subject,
    match_subject,
)
from stakehall.messages.refusals import Refusal
from tests.support.rooms import Cardroom

RING = ("ann", "bob", "cat", "dan", "eve")
STARTING_CHIPS, TOP_UP, FREE_STACKS, STACK, SEATS = 1000, 200, 3, 1000, 4


class RecordedBooks(Books):
    def __init__(self):
        super().__init__()
        self.entries = []

    def enter(self, seq, subject, data):
        self.entries.append(entry := super().enter(seq, subject, data))
        return entry


class Ring:
    def __init__(self, seed, *, with_bots):
        self.random, self.books = random.Random(seed), RecordedBooks()
        self.rooms = [Cardroom(name, seed=seed, books=self.books, seats=SEATS) for name in ("Aa", "Bb", "Cc")]
        self.commands = ["sit", "sit", "sit", "stand", "stand", "away", "back post", "back wait"]
        self.commands += ["addbot"] * 5 * with_bots
        self.seats_taken = Counter()
        self._numbers = itertools.count(2)
        for player in RING:
            self.ask(account_subject(player), Granted(player=player, chips=STARTING_CHIPS), 1)

    def ask(self, subject, request, n):
        return self.books.enter(
            0, subject, WalletRequest(n=n, at=self.rooms[0].now, prev="", request=request).encode()
        )

    def step(self):
        chance = self.random
        room, player, roll = chance.choice(self.rooms), chance.choice(RING), chance.random()
        seat, big = chance.randrange(SEATS), chance.randrange(2, 201)
        others = [f"sit {seat} {chance.randrange(1200)}", f"blinds {big - 1} {big}", f"removebot {seat}"]
        with suppress(Refusal):
            if room.actor and roll < 0.4:
                room.play(chance.choice(["allin", "allin", "fold"]))
            elif roll < 0.72:
                room.do(player, chance.choice(self.commands + others))
            elif roll < 0.82:
                self.resign_to("ann", player)
            elif roll < 0.88:
                self.ask(account_subject(player), ToppedUp(player=player, chips=TOP_UP), next(self._numbers))
            elif roll < 0.9 and player in (connections := room.referee.room.connections):
                room.connect(player, not connections[player])
            elif roll < 0.99:
                self.wait(5000)
            else:
                self.wait(DAY_MS // 8 if "addbot" not in self.commands else 60_000)

    def wait(self, length_ms):
        for room in self.rooms:
            room.wait(length_ms)

    def resign_to(self, winner, loser):
        """A duel for as much as both have, which empties a wallet."""
        subject, players = match_subject(f"0-{next(self._numbers):016x}"), (winner, loser)
        stake = min(map(self.rooms[0].wallet, players))
        duel = MatchProposed(game="chess", table="", players=players, stake=stake, fee_bps=500, options={})
        if not self.ask(subject, duel, 1).declined:
            self.ask(
                subject, MatchEnded(players=players, winners=(0,), reason="resigned", called_off=False), 2
            )

    def seat_a_newcomer(self):
        room, newcomer = self.random.choice(self.rooms), f"new{next(self._numbers)}"
        if seats := [seat for seat, player in enumerate(room.players) if not player or is_bot(player)]:
            seat = self.random.choice(seats)
            if (room.view()["seats"][seat] or {}).get("claimed_by"):
                return
            self.seats_taken["a bot's" if room.players[seat] else "free"] += 1
            room.join(newcomer, f"sit {seat}")
            room.finish_hand()
            assert room.players[seat] == newcomer
            room.do(newcomer, "stand")

    def run(self, steps):
        for step in range(steps):
            self.step()
            if step % 40 == 0:
                self.seat_a_newcomer()


def most_in_a_day(gifts):
    return max(sum(chips for at, chips in gifts if start <= at < start + DAY_MS) for start, _ in gifts)


@pytest.mark.parametrize("seed", [1, 2])
def test_the_house_never_gives_more_than_the_daily_allowances(seed):
    ring = Ring(seed, with_bots=False)
    ring.run(1500)
    gifts = defaultdict(list)
    for entry in ring.books.entries:
        for account, chips in entry.postings:
            if account == HOUSE and chips < 0:
                gifts[entry.request.type, entry.request.player].append((entry.at, -chips))
    most = Counter()
    for (kind, _), given in gifts.items():
        most[kind] = max(most[kind], most_in_a_day(given))
    assert most == {"granted": STARTING_CHIPS, "topped_up": TOP_UP, "stack_bought": FREE_STACKS * STACK}
    assert any(entry.request.type == "match_ended" and entry.postings for entry in ring.books.entries)
    assert ring.seats_taken["free"] > 20


def test_a_newcomer_can_take_any_seat_that_no_person_holds_however_many_bots_are_added():
    ring = Ring(3, with_bots=True)
    ring.run(1500)
    assert set(ring.seats_taken) == {"free", "a bot's"}
    assert all(room.holds == room.referee.room.stacks for room in ring.rooms)


def test_the_books_are_the_same_when_folded_from_the_ledger_or_saved_and_loaded():
    ring, folded = Ring(4, with_bots=False), Books()
    while not ring.books.position.lent:
        ring.run(100)
    for entry in ring.books.entries:
        folded.fold(entry)
    assert folded.position == ring.books.position
