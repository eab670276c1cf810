"""The rules of tournaments: formats, pairings, standings and prizes. The hall and the audit both use them."""

from stakehall.tournaments.pairing import TRIES, MatchOutcome, Pairing
from stakehall.tournaments.prizes import split
from stakehall.tournaments.progress import TournamentProgress
from stakehall.tournaments.rounds import next_round
from stakehall.tournaments.standings import PlayerStanding, standings
from stakehall.tournaments.terms import (
    LEAST_PLAYERS,
    MOST_PLAYERS,
    MOST_ROUNDS,
    Format,
    check_terms,
    formats_of,
    most_rounds,
    most_seats,
    rounds_for,
)

__all__ = [
    "LEAST_PLAYERS",
    "MOST_PLAYERS",
    "MOST_ROUNDS",
    "TRIES",
    "Format",
    "MatchOutcome",
    "Pairing",
    "PlayerStanding",
    "TournamentProgress",
    "check_terms",
    "formats_of",
    "most_rounds",
    "most_seats",
    "next_round",
    "rounds_for",
    "split",
    "standings",
]
