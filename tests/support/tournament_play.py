"""Plays tournaments on the pure rules, with made-up results."""

import hashlib

from stakehall.tournaments import MatchOutcome, TournamentProgress, next_round, rounds_for
from stakehall.tournaments.legality import fault_in_round, has_another_round


def begun(format, count, seats=2, rounds=None):
    """The players are p1, p2, ... in seed order."""
    players = tuple(f"p{seed}" for seed in range(1, count + 1))
    return TournamentProgress(format, players, seats, rounds_for(format, count, seats, rounds))


def seed_of(player):
    return int(player[1:])


def by_seed(players):
    """The better seed always wins."""
    order = sorted(players, key=seed_of)
    return MatchOutcome("m", players, tuple(order.index(player) + 1 for player in players))


def all_drawn(players):
    return MatchOutcome("m", players, (1,) * len(players))


def by_chance(random):
    """Wins, draws, no-shows and matches that are called off."""

    def decide(players):
        luck = random.random()
        if luck < 0.05:
            return MatchOutcome("m", players, None, players if luck < 0.02 else ())
        scores = [random.randrange(len(players) + 2) for _ in players]
        places = tuple(1 + sum(other > score for other in scores) for score in scores)
        return MatchOutcome("m", players, places, (random.choice(players),) if luck < 0.1 else ())

    return decide


def play_round(progress, pairings, decide, meanwhile=lambda: None):
    progress.begin_round(pairings)
    for index, pairing in enumerate(progress.rounds[-1]):
        while pairing.playing:
            meanwhile()
            progress.record(index, decide(pairing.playing))
        if pairing.needs_lot:
            progress.draw_lot(index, hashlib.sha256(str(pairing.players).encode()).hexdigest())


def played(progress, decide, meanwhile=lambda: None):
    """The audit must agree with every round, and with the end."""
    while pairings := next_round(progress):
        assert fault_in_round(progress, pairings) is None
        play_round(progress, pairings, decide, meanwhile)
    assert not has_another_round(progress)
    return progress


def withdrawing(progress, random):
    """What happens meanwhile when about a fifth of the players leave during a tournament."""
    chance = 0.4 / progress.planned_rounds

    def maybe_withdraw():
        if random.random() < chance:
            progress.withdraw(random.choice(progress.players))

    return maybe_withdraw
