"""The rules engine: pure, seeded and free of I/O once a game's folder is loaded."""

from stakehall.config import ConfigError, Duration, Flag, Seconds, Whole, Word, listed, one_of
from stakehall.engine.bot import Choice, Sight
from stakehall.engine.catalog import Catalog, Module, UnknownGame
from stakehall.engine.errors import CannotJoinYet, IllegalMove, MatchOver, NotYourTurn
from stakehall.engine.events import Event, Json, since
from stakehall.engine.game import Game, Result
from stakehall.engine.match import Match
from stakehall.engine.random import RandomStream
from stakehall.engine.room import Room, RoomRules
from stakehall.engine.rules import Rules
from stakehall.engine.terms.play_terms import Allows

__all__ = [
    "Allows",
    "CannotJoinYet",
    "Catalog",
    "Choice",
    "ConfigError",
    "Duration",
    "Event",
    "Flag",
    "Game",
    "IllegalMove",
    "Json",
    "Match",
    "MatchOver",
    "Module",
    "NotYourTurn",
    "RandomStream",
    "Result",
    "Room",
    "RoomRules",
    "Rules",
    "Seconds",
    "Sight",
    "UnknownGame",
    "Whole",
    "Word",
    "listed",
    "one_of",
    "since",
]
