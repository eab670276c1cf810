from collections import Counter
from random import Random

import pytest

from stakehall.messages.records.commits import Commit, Expired, Moved, Opened
from stakehall.messages.records.stakes import MatchEnded
from stakehall.tournaments import TRIES, MatchOutcome, next_round, standings
from stakehall.tournaments.lots import draw, lot_share
from tests.support.tournament_play import (
    all_drawn,
    begun,
    by_chance,
    by_seed,
    play_round,
    played,
    withdrawing,
)


@pytest.mark.parametrize("seats", [2, 3, 4, 6, 9, 10])
def test_only_winners_go_on_and_the_top_two_seeds_meet_no_sooner_than_the_final(seats):
    for count in range(2, 65):
        random = Random(count * 100 + seats)
        progress = begun("knockout", count, seats)
        played(progress, by_chance(random), withdrawing(progress, random))

        going_on = set(progress.players)
        for number, row in enumerate(progress.rounds, 1):
            assert sorted(player for each in row for player in each.players) == sorted(going_on)
            assert all(len(each.players) <= seats and len(each.outcomes) <= TRIES for each in row)
            assert number == progress.planned_rounds or not any(
                {"p1", "p2"} <= {*each.players} for each in row
            )
            going_on = {each.winner for each in row} - {None}
        assert len(going_on) <= 1
        if going_on:
            assert {row.player for row in standings(progress) if row.place == 1} == going_on


@pytest.mark.parametrize("seats", [2, 3, 4, 9])
def test_where_the_better_seed_always_wins_the_top_two_come_first_and_second(seats):
    for count in range(2, 65):
        progress = played(begun("knockout", count, seats), by_seed)

        assert [(row.player, row.place) for row in standings(progress)[:2]] == [("p1", 1), ("p2", 2)]
        with_byes = progress.rounds[1:] if seats == 2 else progress.rounds
        assert all(len(each.players) > 1 for row in with_byes for each in row)


def test_the_best_seeds_get_the_byes_and_neighbours_meet_next():
    assert next_round(begun("knockout", 6)) == [("p1",), ("p4", "p5"), ("p2",), ("p3", "p6")]


def test_those_who_lose_in_the_same_round_are_level():
    assert [row.place for row in standings(played(begun("knockout", 8), by_seed))] == [1, 2, 3, 3, 5, 5, 5, 5]


def test_a_shootout_has_even_tables_and_places_follow_the_place_at_the_last_table():
    progress = played(begun("knockout", 12, seats=4), by_seed)

    assert [[len(each.players) for each in row] for row in progress.rounds] == [[4, 4, 4], [3]]
    assert [row.place for row in standings(progress)] == [1, 2, 3, 4, 4, 4, 7, 7, 7, 10, 10, 10]
    assert [len(players) for players in next_round(begun("knockout", 40, seats=9))] == [8] * 5


def test_a_draw_is_replayed_with_the_start_swapped_and_at_last_decided_by_lot():
    [[pairing]] = played(begun("knockout", 2), all_drawn).rounds

    assert [outcome.players for outcome in pairing.outcomes] == [("p1", "p2"), ("p2", "p1")] * 2
    assert (pairing.decided_by, pairing.winner) == ("lot", draw(pairing.lot, ("p2", "p1")))


def test_those_who_share_first_place_at_a_table_play_again_without_the_rest():
    progress = begun("knockout", 4, seats=4)
    results = iter([(3, 1, 4, 1), (1, 2)])
    play_round(progress, next_round(progress), lambda players: MatchOutcome("m", players, next(results)))

    assert progress.rounds[0][0].outcomes[1].players == ("p4", "p2")
    assert [row.player for row in standings(progress)] == ["p4", "p2", "p1", "p3"]


def outcome_of(winners, reason, idle=None, called_off=False):
    ended = MatchEnded(players=("p1", "p2"), winners=winners, reason=reason, called_off=called_off, idle=idle)
    return MatchOutcome.of("m", ended)


@pytest.mark.parametrize(
    ("outcome", "winner", "no_shows"),
    [
        (outcome_of((0,), "line", idle=(0,)), "p2", ["p1"]),
        (outcome_of((0,), "resigned", idle=(0, 1)), "p1", []),
        (outcome_of((), "abandoned", called_off=True), None, ["p1", "p2"]),
    ],
)
def test_a_no_show_loses_whatever_the_automatic_moves_did(outcome, winner, no_shows):
    progress = played(begun("knockout", 2), lambda _: outcome)

    ((final,),) = progress.rounds
    assert (final.winner, [*final.outcomes[0].absent]) == (winner, no_shows)


def test_an_outcome_with_other_players_is_not_taken():
    progress = begun("knockout", 2)
    progress.begin_round(next_round(progress))

    with pytest.raises(ValueError, match="due to play"):
        progress.record(0, by_seed(("p2", "p1")))


def share_of(seed, moves, at=0):
    terms = dict(match="m", game="g", rules_version=1, rules={}, players=(), stake=0, fee_bps=0, batch=at)
    inputs = [
        Opened(seed=seed, **terms),
        Expired(),
        *(Moved(player="p", id=str(at), move=move) for move in moves),
    ]
    return lot_share(Commit(n=1, at=at, prev=str(at), input=given, events=[]) for given in inputs)


def test_a_lot_follows_from_the_seed_and_the_moves_and_from_nothing_that_the_hall_can_vary_later():
    assert share_of("00", ["a1", "b2"]) == share_of("00", ["a1", "b2"], at=5)
    assert (
        len({share_of("00", ["a1", "b2"]), share_of("01", ["a1", "b2"]), share_of("00", ["a1", "b3"])}) == 3
    )
    winners = Counter(draw(share_of(f"{seed:04x}", []), ("p1", "p2")) for seed in range(400))
    assert 160 < winners["p1"] < 240
