"""What is secret in this game. `stakehall test-game` changes it, and checks that the viewer cannot tell."""

from random import Random

from .rules import HighestDie


def scramble(game: HighestDie, viewer: int | None, chance: Random) -> None:
    """Changes all that `viewer` may not know: the other seats' dice, until they are shown."""
    for seat in range(game.seats):
        if seat != viewer and not game.best:
            game.faces[seat] = chance.randint(1, 6)
