"""The next round's pairings, in each format."""

from stakehall.tournaments.progress import TournamentProgress
from stakehall.tournaments.schedule import Pairings, is_complete, pair_knockout, pair_round_robin


def next_round(progress: TournamentProgress) -> Pairings:
    """Empty once the tournament is over. A large Swiss takes seconds."""
    if is_complete(progress):
        return []
    if progress.format == "swiss":
        from stakehall.tournaments.swiss import pair_swiss  # py4swiss is slow to import

        return pair_swiss(progress)
    return pair_round_robin(progress) if progress.format == "round_robin" else pair_knockout(progress)
