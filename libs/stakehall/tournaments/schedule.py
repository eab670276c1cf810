"""What a format fixes in advance: the last round, a round robin's tables and a knockout's bracket."""

from collections import Counter

from stakehall.tournaments.bracket import bracket
from stakehall.tournaments.progress import TournamentProgress

Pairings = list[tuple[str, ...]]


def is_complete(progress: TournamentProgress) -> bool:
    """Whether the last round has been played, or too few players are left for another."""
    if len(progress.rounds) >= progress.planned_rounds:
        return True
    return not _still_in(progress) if progress.format == "knockout" else len(progress.remaining) < 2


def _still_in(progress: TournamentProgress) -> list[str]:
    """Those who have won every round of a knockout so far, in seed order."""
    if not progress.rounds:
        return list(progress.players)
    winners = {pairing.winner for pairing in progress.rounds[-1]}
    return [player for player in progress.players if player in winners]


def pair_round_robin(progress: TournamentProgress) -> Pairings:
    """The Berger tables. They are fixed at the start, so a player who has withdrawn stays in and forfeits."""
    players, played = progress.players, len(progress.rounds)
    circle = progress.planned_rounds
    pivot = played * (circle + 1) // 2 % circle
    pairings: Pairings = [
        (players[(pivot + step) % circle], players[(pivot - step) % circle])
        for step in range(1, circle // 2 + 1)
    ]
    if len(players) == circle:
        return [*pairings, (players[pivot],)]
    return [(players[-1], players[pivot]) if played % 2 else (players[pivot], players[-1]), *pairings]


def pair_knockout(progress: TournamentProgress) -> Pairings:
    """Whoever has started the fewest of their pairings starts, and among those the best seed."""
    players, left = progress.players, set(_still_in(progress))
    starts = Counter(each.players[0] for pairings in progress.rounds for each in pairings if each.outcomes)
    tables = bracket(len(players), progress.seats)[len(progress.rounds)]
    seated = ([players[seed] for seed in table if players[seed] in left] for table in tables)
    return [tuple(sorted(table, key=starts.__getitem__)) for table in seated if table]
