"""What the tests of many games ask: loaded dice, refusals, config ranges and a bot's record."""

import random

import pytest

from stakehall.engine import ConfigError, IllegalMove
from stakehall.engine.selfplay import at_random, play_out
from tests.support.matches import code, everything, start


def load_dice(match, faces):
    """Makes the next dice fall as these digits. Throwing more than that fails."""
    waiting = [int(face) for face in faces if face != " "]
    match.game.random.dice = lambda count: [waiting.pop(0) for _ in range(count)]
    match.game.random_for = lambda seat: match.game.random
    return match


def kinds(match, seat=None):
    """The types of the last step's events, as a seat or a spectator learns of them."""
    return [event["type"] for event in match.seen(seat)]


def assert_refused(match, seat, move, at=None):
    before = everything(match)
    with pytest.raises(IllegalMove):
        match.play(seat, move, at)
    assert everything(match) == before


def assert_range(game, key, least, most):
    for value in least, most:
        assert getattr(start(game, **{key: value}).game.rules, key) == value
    for value in least - 1, most + 1:
        with pytest.raises(ConfigError, match=key):
            start(game, **{key: value})


def wins_against_random(game, matches):
    """How many of these seeded duels the game's bot wins."""
    wins = 0
    for number in range(matches):
        match = start(game, number=number)
        play_out(match, [code(game, "bot").choose, at_random], random.Random(number))
        wins += match.result.winners == (0,)
    return wins
