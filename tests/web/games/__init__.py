"""A driver for each game, named after it. docs/web.md says what one holds."""

import importlib
import pkgutil


def driver_of(game):
    return importlib.import_module(f"{__name__}.{game}")


GAMES = [found.name for found in pkgutil.iter_modules(__path__)]
