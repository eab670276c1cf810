"""Each player's score, tie-break and place."""

from collections.abc import Iterator
from dataclasses import dataclass

from stakehall.tournaments.pairing import Pairing
from stakehall.tournaments.progress import TournamentProgress


@dataclass(frozen=True)
class PlayerStanding:
    player: str
    place: int
    """Level players have the same one, and the next is skipped: 1, 2, 2, 4."""
    score: float
    """Points. In a knockout, the rounds that the player got through."""
    tie_break: float | None
    """Buchholz in a Swiss, Sonneborn-Berger in a round robin."""
    is_out: bool
    """Withdrawn or knocked out."""


def standings(progress: TournamentProgress) -> list[PlayerStanding]:
    """From the pairings that are settled so far. The best come first, and level players in seed order."""
    scores = dict.fromkeys(progress.players, 0.0)
    for pairing, points in _settled(progress):
        for player, won in zip(pairing.players, points, strict=True):
            scores[player] += won
    out = set(progress.withdrawn)
    is_knockout = progress.format == "knockout"
    if is_knockout:
        last_places = _last_places(progress)
        out.update(last_places)
        seconds = {player: -float(last_places.get(player, 1)) for player in scores}
    else:
        seconds = _tie_breaks(progress, scores)
    merits = {player: (scores[player], seconds[player]) for player in scores}
    places: dict[tuple[float, float], int] = {}
    rows = []
    for rank, player in enumerate(sorted(merits, key=merits.__getitem__, reverse=True), 1):
        place = places.setdefault(merits[player], rank)
        rows.append(
            PlayerStanding(
                player, place, scores[player], None if is_knockout else seconds[player], player in out
            )
        )
    return rows


def _settled(progress: TournamentProgress) -> Iterator[tuple[Pairing, tuple[float, ...]]]:
    return (
        (each, points)
        for pairings in progress.rounds
        for each in pairings
        if (points := progress.points_of(each))
    )


def _tie_breaks(progress: TournamentProgress, scores: dict[str, float]) -> dict[str, float]:
    """The sum of the opponents' scores. A round robin weighs each by the points won against it."""
    sums = dict.fromkeys(scores, 0.0)
    for pairing, points in _settled(progress):
        if len(pairing.players) == 2:
            for player, opponent, won in zip(pairing.players, pairing.players[::-1], points, strict=True):
                sums[player] += scores[opponent] * (1 if progress.format == "swiss" else won)
    return sums


def _last_places(progress: TournamentProgress) -> dict[str, int]:
    """For each player who is knocked out, their place at the table where that happened."""
    return {
        player: pairing.place_of(player)
        for pairing, _ in _settled(progress)
        for player in pairing.players
        if player != pairing.winner
    }
