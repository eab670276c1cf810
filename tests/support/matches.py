"""Starting and playing matches on the bare engine."""

from stakehall.conformance.walks import everything, random_step, random_walk, seed, sent_to
from stakehall.engine import Catalog, Match

__all__ = [
    "code",
    "everything",
    "play",
    "random_step",
    "random_walk",
    "seed",
    "sent_to",
    "start",
    "start_where",
]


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
