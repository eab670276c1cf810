from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from stakehall.tournaments import TRIES, MatchOutcome, most_rounds, next_round, standings
from stakehall.tournaments.legality import fault_in_round, has_another_round
from tests.support.tournament_play import begun, by_chance, by_seed, play_round, played, withdrawing


def can_be_paired(players, met, had_bye):
    """By trying every way."""
    if len(players) % 2:
        return any(can_be_paired(players - {bye}, met, had_bye) for bye in players - had_bye)
    if not players:
        return True
    one = min(players)
    return any(
        can_be_paired(players - {one, other}, met, had_bye)
        for other in players - {one}
        if frozenset((one, other)) not in met
    )


@pytest.mark.parametrize("count", [*range(2, 18), 23, 32, 41, 64])
def test_nobody_meets_twice_or_gets_two_byes_and_it_ends_early_only_with_no_pairing_left(count):
    for seed in range(6 if count < 10 else 1):
        random = Random(count * 100 + seed)
        progress = begun("swiss", count, rounds=most_rounds(count) if count < 13 else None)
        met, had_bye = set(), set()
        while pairings := next_round(progress):
            assert sorted(player for each in pairings for player in each) == sorted(progress.remaining)
            byes = {each[0] for each in pairings if len(each) == 1}
            pairs = {frozenset(each) for each in pairings if len(each) == 2}
            assert len(byes) <= 1
            assert not byes & had_bye
            assert not pairs & met
            assert fault_in_round(progress, pairings) is None and has_another_round(progress)
            met |= pairs
            had_bye |= byes
            play_round(progress, pairings, by_chance(random), withdrawing(progress, random))

        assert not has_another_round(progress)
        if len(progress.rounds) < progress.planned_rounds and len(progress.remaining) > 1:
            assert not can_be_paired(set(progress.remaining), met, had_bye)


def test_the_first_round_sets_the_top_half_against_the_bottom_half_and_the_last_seed_has_the_bye():
    assert next_round(begun("swiss", 7)) == [("p1", "p4"), ("p5", "p2"), ("p3", "p6"), ("p7",)]


def test_starts_alternate():
    progress = played(begun("swiss", 20, rounds=7), by_seed)

    for player in progress.players:
        seats = [
            each.players.index(player)
            for row in progress.rounds[:-1]
            for each in row
            if player in each.players
        ]
        assert abs(seats.count(0) - seats.count(1)) <= 2
        assert sum(one != other for one, other in pairwise(seats)) >= 3


def test_buchholz_parts_players_with_the_same_score():
    progress = begun("swiss", 5, rounds=2)
    play_round(progress, [("p1", "p3"), ("p4", "p2"), ("p5",)], by_seed)
    play_round(progress, [("p2", "p1"), ("p3", "p5"), ("p4",)], by_seed)

    assert [(row.player, row.place, row.score, row.tie_break) for row in standings(progress)] == [
        ("p1", 1, 2, 2),
        ("p2", 2, 1, 3),
        ("p3", 2, 1, 3),
        ("p4", 4, 1, 1),
        ("p5", 4, 1, 1),
    ]


def test_the_rules_on_colours_give_way_before_a_round_is_lost():
    progress = begun("swiss", 4, rounds=3)
    play_round(progress, [("p3", "p1"), ("p4", "p2")], by_seed)
    play_round(progress, [("p4", "p1"), ("p3", "p2")], by_seed)

    assert {frozenset(each) for each in next_round(progress)} == {
        frozenset(("p1", "p2")),
        frozenset(("p3", "p4")),
    }


def test_a_player_who_withdrew_after_the_round_was_paired_forfeits_without_a_match():
    progress = begun("swiss", 2)
    pairings = next_round(progress)
    progress.withdraw("p1")
    progress.begin_round(pairings)

    [pairing] = progress.rounds[0]
    assert (pairing.playing, pairing.decided_by, pairing.points) == ((), "forfeit", (0, 1))


def test_a_match_that_is_called_off_is_played_again_and_at_last_counts_half_a_point_each():
    progress = played(begun("swiss", 2), lambda players: MatchOutcome("m", players, None))

    [[pairing]] = progress.rounds
    assert Counter(outcome.players for outcome in pairing.outcomes) == {("p1", "p2"): TRIES}
    assert (pairing.decided_by, pairing.points) == ("called_off", (0.5, 0.5))


def test_a_swiss_with_no_legal_pairing_left_ends_early():
    progress = begun("swiss", 6, rounds=5)
    for shift in range(3):  # the odd seeds meet all the even ones, which leaves two triangles
        pairings = [(f"p{2 * n + 1}", f"p{2 * ((n + shift) % 3) + 2}") for n in range(3)]
        assert has_another_round(progress)
        play_round(progress, pairings, by_seed)

    assert next_round(progress) == []
    assert not has_another_round(progress)
