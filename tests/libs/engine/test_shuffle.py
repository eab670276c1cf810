"""The phase in which players reveal their entropy, before anything is dealt."""

import copy
import hashlib

import pytest

from stakehall.engine import CannotJoinYet, Catalog, IllegalMove, Match
from stakehall.engine.shuffle import REVEAL_AFTER_OUTAGE_MS, REVEAL_MS, hash_of, mix

SEED = bytes(range(32))
ENTROPY = [f"{seat + 1:02x}" * 32 for seat in range(4)]
PLEDGES = [hash_of(each) for each in ENTROPY]
DAY_MS = 86_400_000


def opened(game="twenty_one", seats=2, pledges=None, **options):
    return Match.start(game, seats, seed=SEED, options=options, pledges=pledges or PLEDGES[:seats])


def reveal(match, *seats, at=None):
    for seat in seats:
        match.play(seat, f"reveal {ENTROPY[seat]}", at)
    return match


def shown(match):
    return match.game.shuffler.round.shown(is_live=not match.result)


def types(match):
    return [event["type"] for event in match.seen(None)]


def test_the_mixed_seed_is_laid_out_as_the_manual_says():
    data = b"stakehall mix\0" + SEED + b"\0" + b"\1" * 32 + b"\2" + b"\3" * 32
    assert mix(SEED, [ENTROPY[0], None, ENTROPY[2]]) == hashlib.sha256(data).digest()
    assert mix(SEED, [None, None]) == SEED


@pytest.mark.parametrize("game", [m.id for m in Catalog.bundled() if m.game.has_chance and not m.is_room])
def test_nothing_is_dealt_until_the_last_reveal(game):
    match = opened(game)
    assert (match.view(0), match.view(None), match.to_act, match.legal(0)) == ({}, {}, (), [])
    assert (match.deadline, shown(match)["awaiting"]) == (REVEAL_MS, [0, 1])
    assert (reveal(match, 1).view(1), shown(match)["awaiting"]) == ({}, [0])
    assert reveal(match, 0).view(0)
    assert types(match)[:2] == ["entropy_revealed", "entropy_mixed"]
    assert (match.moves, shown(match)["awaiting"], shown(match)["left_out"]) == (0, [], [])


def test_the_deal_is_that_of_the_mixed_seed_whoever_reveals_first():
    plain = Match.start("escoba", seed=mix(SEED, ENTROPY[:2]))
    for order in ((0, 1), (1, 0)):
        assert reveal(opened("escoba"), *order).view(0) == plain.view(0)
    assert plain.view(0) != Match.start("escoba", seed=SEED).view(0)


def test_there_is_no_phase_without_a_pledge_or_without_chance():
    for match in (opened(pledges=[None, None]), opened("chess")):
        assert match.view(0)
        assert match.game.shuffler.round is None


@pytest.mark.parametrize(
    ("seat", "move", "cause"),
    [
        (0, f"reveal {ENTROPY[1]}", "is not your pledge"),
        (0, "reveal", "64 hex digits"),
        (0, f"reveal {ENTROPY[0]}00", "64 hex digits"),
        (0, f"reveal {ENTROPY[0]} xyz", "64 hex digits"),
        (0, f"reveal {ENTROPY[0]} {PLEDGES[0]}", "must be of new bytes"),
        (1, f"reveal {ENTROPY[1]}", "revealed already"),
        (2, f"reveal {ENTROPY[2]}", "made no pledge"),
        (0, "draw", "not your turn"),
    ],
)
def test_a_bad_reveal_is_refused_and_changes_nothing(seat, move, cause):
    match = reveal(opened("uno", 3, [*PLEDGES[:2], None]), 1)
    with pytest.raises(IllegalMove, match=cause):
        match.play(seat, move)
    assert reveal(match, 0).view(0)


def test_a_seat_that_does_not_reveal_is_left_out_for_good():
    match = reveal(opened("escoba"), 1)
    match.expire()
    assert (match.at, shown(match)["left_out"]) == (REVEAL_MS, [0])
    assert match.view(0) == Match.start("escoba", seed=mix(SEED, [None, ENTROPY[1]])).view(0)
    with pytest.raises(IllegalMove, match="too late"):
        reveal(match, 0)


def test_nobody_waits_for_a_seat_that_has_lost_its_secret():
    match = opened("uno", 3, turn_time="3d")
    match.play(0, "reveal none")
    assert match.game.shuffler.summoned == [1, 2]
    with pytest.raises(IllegalMove, match="no deal is waiting"):
        match.play(0, "reveal none")
    assert (reveal(match, 1, 2).at, shown(match)["left_out"]) == (0, [0])


def test_a_reveal_leaves_its_next_pledge_and_one_left_out_has_none():
    match = opened("uno", 3)
    match.play(0, f"REVEAL {ENTROPY[0]} {PLEDGES[3].upper()}")
    assert reveal(match, 1).game.shuffler.pledges == [PLEDGES[3], None, PLEDGES[2]]
    match.expire()
    assert match.game.shuffler.pledges == [PLEDGES[3], None, None]


@pytest.mark.parametrize("options", [{"turn_time": "3d"}, {"clock": "72h"}])
def test_a_game_over_days_waits_a_whole_turn_and_loses_nobody_on_time(options):
    match = reveal(opened("ludo", **options), 0)
    assert (match.due, match.game.shuffler.summoned) == (3 * DAY_MS, [1])
    match.expire()
    assert (match.result, match.deadline) == (None, 6 * DAY_MS)


def test_banks_stand_still_during_the_shuffle():
    match = reveal(opened("ludo", clock="10s"), 0, 1, at=2000)
    assert (match.clocks, match.deadline) == ([10_000, 10_000], 12_000)


@pytest.mark.parametrize("game", ["truco", "poker"])
def test_waiting_days_for_reveals_between_hands_does_not_call_a_match_off(game):
    match = opened(game, clock="1d")
    while not match.result and match.at < 5 * DAY_MS:
        if match.to_act:
            match.play(0, f"pledge {PLEDGES[0]}")
            match.play(match.to_act[0], "deck" if game == "truco" else "fold")
        else:
            match.expire()
    assert (match.result, match.clocks) == (None, [DAY_MS, DAY_MS])


def test_after_an_outage_there_is_time_to_connect_again():
    match = opened()
    match.resume(60_000, lost_ms=58_000)
    assert match.due == 60_000 + REVEAL_AFTER_OUTAGE_MS
    assert shown(reveal(match, 0, 1, at=match.due - 1))["left_out"] == []


def test_resigning_against_one_rival_ends_the_match_at_once():
    match = reveal(opened(), 1)
    match.play(0, "resign")
    assert (match.result.winners, match.result.reason, shown(match)["left_out"]) == ((1,), "resigned", [0])


def test_a_resignation_among_three_leaves_the_others_their_time_to_reveal():
    match = reveal(opened("uno", 3), 1)
    match.play(0, "resign")
    assert (match.view(1), match.game.out) == ({}, {0})
    reveal(match, 2)
    assert (shown(match)["left_out"], match.game.out, match.result) == ([0], {0}, None)
    assert match.to_act in ((1,), (2,))


def test_only_a_game_that_starts_undealt_can_be_aborted_in_the_shuffle():
    assert "abort" not in opened("uno").may(0)
    match = opened("ludo")
    match.play(0, "abort")
    assert (match.result.reason, match.view(0)) == ("aborted", {})
    assert (shown(match)["awaiting"], shown(match)["left_out"]) == ([], [])


def test_a_late_player_waits_for_the_deal():
    with pytest.raises(CannotJoinYet, match="not dealt yet"):
        opened("uno").join()


def test_a_copy_of_a_match_shuffles_by_itself():
    match = opened()
    assert reveal(copy.deepcopy(match), 0, 1).view(0)
    assert (match.view(0), shown(match)["awaiting"]) == ({}, [0, 1])
