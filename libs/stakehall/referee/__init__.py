"""A match and its log, kept in step. Pure: the table service plays with it, and auditors replay with it."""

from stakehall.referee.base import Mismatch, Owed, Referee, Unplayable
from stakehall.referee.matches import MatchReferee
from stakehall.referee.replay import Replayer, referee_for, replayed
from stakehall.referee.rooms import RoomReferee

__all__ = [
    "MatchReferee",
    "Mismatch",
    "Owed",
    "Referee",
    "Replayer",
    "RoomReferee",
    "Unplayable",
    "referee_for",
    "replayed",
]
