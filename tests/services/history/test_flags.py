"""What is flagged as farming, and what is not."""

from random import Random

import pytest

from stakehall.messages.calls.flags import MAX_MATCHES_IN_A_FLAG
from stakehall_history.flags import lent_in
from tests.support.honest_club import FRIENDS, HonestClub
from tests.support.ledger import DAY, HOUR, MINUTE, NAMES, ROOM

THROWAWAYS = [f"new{n}" for n in range(10)]


def seen(history):
    return [(flag.kind, flag.players[0], flag.total) for flag in history.flags()]


def grow_old(ledger):
    """Everybody has played everybody, a while ago."""
    for winner in NAMES:
        for loser in set(NAMES) - {winner}:
            ledger.play([winner, loser], stake=10)
    ledger.now += 8 * DAY


@pytest.mark.parametrize(("stake", "age"), [(0, 0), (100, 0), (1000, 0), (100, 60 * DAY)])
def test_ten_new_accounts_that_lose_to_one_member_are_flagged(ledger, history, stake, age):
    grow_old(ledger)
    ledger.sign_up(THROWAWAYS)
    ledger.now += age
    lost = [ledger.play(["ann", name], stake=stake).match for name in THROWAWAYS]

    (flag,) = history.flags()

    assert (flag.kind, flag.players, flag.chips) == ("new_accounts", ["ann", *THROWAWAYS[::-1]], 10 * stake)
    assert [each.match for each in flag.matches] == lost[::-1]
    assert (flag.matches[0].winners, flag.matches[0].losers) == (["ann"], ["new9"])


def test_one_big_table_is_flagged_only_if_it_empties_the_new_wallets(ledger, history):
    ledger.sign_up(THROWAWAYS)
    ledger.play(["ann", *THROWAWAYS], stake=100)
    assert seen(history) == []
    ledger.play(["ann", *THROWAWAYS], stake=800)
    assert seen(history) == [("new_accounts", "ann", 2)]


def test_newcomers_who_play_others_too_and_games_with_nothing_at_stake_are_not_flagged(ledger, history):
    for name in ledger.sign_up(THROWAWAYS):
        ledger.play(["ann", name])
        ledger.play([name, "bob"])
    for name in THROWAWAYS:
        ledger.play(["cat", f"guest-{name}"], stake=0, moves=1)
    assert seen(history) == []


def test_a_regular_who_also_loses_to_one_time_visitors_is_not_flagged(ledger, history):
    for n, name in enumerate(ledger.sign_up([f"visitor{n}" for n in range(30)])):
        ledger.play(["ann", name], winners=(int(n % 3 == 0),))
    assert seen(history) == []


@pytest.mark.parametrize("how", [{"moves": 3}, {"idle": (1,)}])
def test_five_quick_resignations_in_a_day_are_flagged(ledger, history, how):
    grow_old(ledger)
    for _ in range(6):
        ledger.play(["ann", "bob"], moves=40)
        ledger.play(["cat", "dan"], **how)
        ledger.now += DAY // 3
    for count in range(1, 6):
        ledger.play(["ann", "bob"], **how)
        ledger.now += HOUR
        assert seen(history) == ([("quick_resignations", "ann", 5)] if count == 5 else [])


def test_all_ins_between_the_same_two_are_flagged_once_whoever_wins(ledger, history):
    grow_old(ledger)
    for _ in range(3):
        ledger.play(["ann", "bob"], stake=ledger.balances["bob"])
        ledger.now += DAY
        ledger.top_up("bob")
    assert seen(history) == []
    ledger.play(["ann", "bob"], stake=190)
    assert seen(history) == [("all_ins", "ann", 4)]

    for player in ("cat", "dan"):
        ledger.sit(player)
    for winner, loser in [("cat", "dan"), *[("dan", "cat")] * 3]:
        ledger.now += MINUTE
        ledger.hand({winner: (chips := ledger.stacks[loser]), loser: -chips})
        ledger.sit(loser)
    assert seen(history) == [("all_ins", "dan", 4), ("all_ins", "ann", 4)]


def test_hands_that_are_reversed_return_the_chips_and_the_houses_free_stacks(ledger, history):
    before = history.scores("ann"), ledger.balances["ann"]
    ledger.sit("ann")
    hands = []
    for name in ledger.sign_up(THROWAWAYS[:3]):
        for _ in range(2):
            ledger.sit(name)
            hands.append(ledger.hand({"ann": 1000, name: -1000}))
        ledger.stand(name)
    ledger.stand("ann")

    (flag,) = history.flags()
    assert (flag.kind, flag.chips) == ("new_accounts", 6000)
    assert [(each.match, each.hand) for each in flag.matches] == [(ROOM, n) for n in range(6, 0, -1)]
    for hand in hands:
        ledger.reverse(hand, lent_in(history.database, hand.seq))

    assert history.flags() == []
    assert [ledger.balances[name] for name in ("ann", *THROWAWAYS[:3])] == [before[1], 1000, 1000, 1000]
    assert [history.scores(name)[0].net for name in ("ann", *THROWAWAYS[:3])] == [0] * 4


def test_a_flag_stays_until_all_of_it_is_reversed_and_one_later_match_does_not_bring_it_back(ledger, history):
    first, *others = [ledger.play(["ann", name]) for name in ledger.sign_up(THROWAWAYS)]
    (flag,) = history.flags()
    for settlement in others:
        ledger.reverse(settlement)
    assert [(each.id, each.total, each.players) for each in history.flags()] == [
        (flag.id, 1, ["ann", "new0"])
    ]

    ledger.reverse(first)
    assert history.flags() == []
    assert [each.matches for each in history.flags(only=flag.id)] == [[]]
    ledger.play(["ann", *ledger.sign_up(["honest"])])
    assert history.flags() == []


def test_a_dismissed_flag_returns_with_its_next_match_and_any_flag_lapses(ledger, history):
    for name in ledger.sign_up(THROWAWAYS):
        ledger.play(["ann", name])
    dismissed = (history.flags()[0].id,)
    assert history.flags(dismissed=dismissed) == []
    ledger.play(["ann", "new0"])
    assert [flag.total for flag in history.flags(dismissed=dismissed)] == [11]
    ledger.now += 90 * DAY
    assert history.flags() == []


def test_a_long_flag_lists_its_newest_matches_and_counts_them_all(ledger, history):
    grow_old(ledger)
    played = [ledger.play(["ann", "bob"], stake=0, moves=2).match for _ in range(MAX_MATCHES_IN_A_FLAG + 5)]
    (flag,) = history.flags()
    assert flag.total == len(played)
    assert [each.match for each in flag.matches] == played[:4:-1]


@pytest.mark.parametrize("seed", range(3))
def test_a_month_of_honest_play_raises_no_flag_on_any_day_and_hides_no_farm(ledger, history, seed):
    for _ in HonestClub(ledger, Random(seed)).month():
        assert history.flags() == []
    assert sum(score.rated for friend in FRIENDS for score in history.scores(friend)) > 400

    for name in ledger.sign_up(THROWAWAYS):
        ledger.play([FRIENDS[0], name], stake=0)
    assert seen(history) == [("new_accounts", FRIENDS[0], 10)]
