"""A driver for each game, named after it. docs/web.md says what one holds."""

import importlib
import pkgutil


def driver_of(game):
    return importlib.import_module(f"{__name__}.{game}")


async def against_bots(player, game, seats=2):
    """Starts a free match, and gives its id."""
    table = await player.open_table(game, 0, seats=seats)
    return (await player.seat_bots(table.id, seats - 1)).match


GAMES = [found.name for found in pkgutil.iter_modules(__path__)]
