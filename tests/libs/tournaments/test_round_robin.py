from collections import Counter
from itertools import combinations
from random import Random

import pytest

from stakehall.tournaments import MatchOutcome, standings
from tests.support.tournament_play import begun, by_chance, by_seed, played, withdrawing


@pytest.mark.parametrize("count", range(2, 65))
def test_all_meet_once_and_start_half_of_their_matches(count):
    random = Random(count)
    progress = begun("round_robin", count)
    played(progress, by_chance(random), withdrawing(progress, random))

    pairs = [each.players for row in progress.rounds for each in row if len(each.players) == 2]
    met = Counter(map(frozenset, pairs))
    assert set(met.values()) == {1}
    assert set(map(frozenset, combinations(progress.remaining, 2))) <= set(met)
    for row in progress.rounds:
        assert sorted(player for each in row for player in each.players) == sorted(progress.players)
    if len(progress.remaining) > 1:
        assert len(met) == count * (count - 1) // 2
        starts = Counter(first for first, _ in pairs)
        assert {starts[player] for player in progress.players} <= {(count - 1) // 2, count // 2}


def test_a_bye_gives_no_point():
    assert [row.score for row in standings(played(begun("round_robin", 3), by_seed))] == [2, 1, 0]


def test_sonneborn_berger_favours_who_beat_the_stronger_players():
    wins = {("p1", "p2"), ("p1", "p3"), ("p2", "p3"), ("p2", "p4"), ("p3", "p4"), ("p4", "p1")}
    progress = played(
        begun("round_robin", 4),
        lambda players: MatchOutcome("m", players, (1, 2) if players in wins else (2, 1)),
    )

    assert [(row.player, row.place, row.score, row.tie_break) for row in standings(progress)] == [
        ("p1", 1, 2, 3),
        ("p2", 2, 2, 2),
        ("p4", 3, 1, 2),
        ("p3", 4, 1, 1),
    ]


def test_a_player_who_withdraws_forfeits_the_rest():
    progress = begun("round_robin", 4)
    played(progress, by_seed, lambda: progress.withdraw("p1"))

    assert {row.player: row.score for row in standings(progress)} == {"p1": 1, "p2": 3, "p3": 2, "p4": 0}
