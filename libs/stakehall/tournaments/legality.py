"""Whether a round's pairings kept their format's rules. It pairs nothing, so no pairing library is needed."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from random import Random

from stakehall.tournaments.progress import TournamentProgress
from stakehall.tournaments.schedule import is_complete, pair_knockout

_PRIME = 2**61 - 1


def fault_in_round(progress: TournamentProgress, pairings: Sequence[Sequence[str]]) -> str | None:
    """The first rule that these pairings would break as the next round."""
    if not progress.is_round_over:
        return "the round before it was not over"
    if len(progress.rounds) >= progress.planned_rounds:
        return f"only {progress.planned_rounds} rounds were planned"
    if progress.format == "knockout":
        is_right = sorted(map(sorted, pairings)) == sorted(map(sorted, pair_knockout(progress)))
        return None if is_right else "its tables are not those of the bracket"
    if any(len(players) not in (1, 2) for players in pairings):
        return "a pairing must have two players, or one for a bye"
    if sum(len(players) == 1 for players in pairings) > 1:
        return "it has more than one bye"
    met = _met(progress)
    if again := next((players for players in pairings if frozenset(players) in met), None):
        return f"{' and '.join(again)} {'meet again' if len(again) == 2 else 'has a second bye'}"
    return _fault_in_players(progress, Counter(player for players in pairings for player in players))


def has_another_round(progress: TournamentProgress) -> bool:
    """Whether the rules call for one. A Swiss ends early only if no legal pairing is left."""
    if is_complete(progress):
        return False
    if progress.format != "swiss":
        return True
    # The round was paired at some moment of the pause, before or after each of these withdrawals.
    late = [player for player, over in progress.withdrawn.items() if over == len(progress.rounds)]
    return all(_can_pair(progress, [*progress.remaining, *late[gone:]]) for gone in range(len(late) + 1))


def _can_pair(progress: TournamentProgress, players: list[str]) -> bool:
    sides = [{player} for player in players] + [set()] * (len(players) % 2)  # a bye is a match against nobody
    if len(sides) > 2 * len(progress.rounds):  # Dirac's theorem: each may still meet half of them
        return True
    met, pairs = _met(progress), combinations(range(len(sides)), 2)
    return _has_perfect_matching(len(sides), [(a, b) for a, b in pairs if sides[a] | sides[b] not in met])


def _met(progress: TournamentProgress) -> set[frozenset[str]]:
    return {frozenset(pairing.players) for pairings in progress.rounds for pairing in pairings}


def _fault_in_players(progress: TournamentProgress, paired: Counter[str]) -> str | None:
    """A round is paired during the pause before it, so it may hold those who withdrew in that pause."""
    is_swiss, played = progress.format == "swiss", len(progress.rounds)
    for player, times in paired.items():
        if times > 1:
            return f"{player} is paired twice"
        if player not in progress.players or (is_swiss and progress.withdrawn.get(player, played) < played):
            return f"{player} is not in the tournament"
    due = progress.remaining if is_swiss else progress.players
    return next((f"{player} is left out" for player in due if player not in paired), None)


def _has_perfect_matching(size: int, edges: list[tuple[int, int]]) -> bool:
    """Tutte's test: the graph's matrix, with random weights, has full rank. A yes is always right."""
    random, rows = Random(0), [[0] * size for _ in range(size)]
    for one, other in edges:
        rows[one][other] = random.randrange(1, _PRIME)
        rows[other][one] = _PRIME - rows[one][other]
    while rows:
        if not (pivot := next((row for row in rows if row[0]), None)):
            return False
        rows = [
            [
                (mine * pivot[0] - theirs * row[0]) % _PRIME
                for mine, theirs in zip(row[1:], pivot[1:], strict=True)
            ]
            for row in rows
            if row is not pivot
        ]
    return True
