"""Starting and playing matches on the bare engine."""

import hashlib
import itertools
import random

from stakehall.engine import Catalog, Match


def seed(number):
    return hashlib.sha256(str(number).encode()).digest()


def start(game, seats=2, number=0, **options):
    return Match.start(game, seats, seed=seed(number), options=options)


def start_where(wanted, game, seats=2, **options):
    """The first seeded match for which `wanted(match)` holds."""
    matches = (start(game, seats, number, **options) for number in range(20_000))
    return next(match for match in matches if wanted(match))


def code(game, name="rules"):
    """One of a game's files, as the engine loaded it."""
    return Catalog.bundled().module(game).code(name)


def play(match, moves):
    """Plays each move for the lowest seat that is to act."""
    for move in moves:
        match.play(match.to_act[0], move)
    return match


def random_step(match, chance):
    """Mostly a random legal move, and now and then a time-out. Returns (seat, move), or None."""
    if not match.to_act or chance.random() < 0.1:
        match.expire()
        return None
    seat = chance.choice(match.to_act)
    return seat, match.play(seat, chance.choice(match.legal(seat)))


def random_walk(match, number, steps=None):
    """Yields the match before its first step and after each."""
    chance = random.Random(number)
    yield match
    for _ in itertools.islice(itertools.count(), steps):
        if match.result:
            return
        random_step(match, chance)
        yield match


def sent_to(match, seat):
    """Everything about the present position that the hall sends to a seat, or to a spectator."""
    own = None if seat is None else (match.legal(seat), match.turn(seat))
    return match.view(seat), own, match.to_act, match.deadline, match.moves, match.result


def everything(match):
    """The position from every side, with the secret deadline and events."""
    return [sent_to(match, seat) for seat in (None, *range(match.seats))], match.due, match.events
