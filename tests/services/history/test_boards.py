"""What counts on a leaderboard, and who is on it."""

from itertools import pairwise
from random import Random

import pytest

from stakehall.messages.records import stakes
from stakehall_history import rating_order
from tests.support.ledger import DAY, HOUR, MINUTE, NAMES, Ledger


def changes_of(answers, name):
    """Oldest first."""
    return [each.rating_change for each in reversed(answers.matches[name]) if not each.reversed]


@pytest.mark.parametrize("seed", range(4))
def test_reversed_matches_leave_every_score_as_if_they_had_not_been_played(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(rating_order, "MATCHES_AT_A_TIME", 7)
    chance, whole, without, doomed = Random(seed), Ledger(), Ledger(), []
    for _ in range(120):
        whole.now = without.now = whole.now + chance.choice([-MINUTE, MINUTE, MINUTE, 3 * HOUR])
        players = chance.sample([*NAMES, *NAMES[:2], "bot:Cog"], chance.choice([2, 2, 2, 3, 4]))
        players = list(dict.fromkeys([*players, "ann", "bob"]))[: len(players)]
        winners = tuple(chance.sample(range(len(players)), chance.randrange(len(players))))
        match = (players, winners, chance.choice(["truco", "truco", "ludo"]), chance.choice([0, 40]))
        idle = (0,) if chance.random() < 0.1 else None
        settlement = whole.play(*match, idle=idle)
        if chance.random() < 0.25:
            doomed.append(settlement)
        else:
            without.play(*match, idle=idle)
        if doomed and chance.random() < 0.2:
            whole.reverse(doomed.pop(chance.randrange(len(doomed))))
    for settlement in doomed:
        whole.reverse(settlement)

    expected = without.project(tmp_path / "without", 1000)
    assert len(expected.leaders) == len(NAMES)
    for size in (2, 25, 1000):
        found = whole.project(tmp_path / str(size), size)
        assert (found.scores, found.leaders) == (expected.scores, expected.leaders)
        assert [changes_of(found, name) for name in NAMES] == [changes_of(expected, name) for name in NAMES]


def test_wins_over_one_rival_in_a_day_count_for_less_and_less_and_then_for_nothing(ledger, history):
    for _ in range(30):
        ledger.now += MINUTE
        ledger.play(["ann", "bob"])
        ledger.play(["cat", *ledger.sign_up([f"rival{ledger.now}"])])
    answers = history.answers()
    gains, (ann,), (cat,) = changes_of(answers, "ann"), answers.scores["ann"], answers.scores["cat"]

    assert all(earlier > later for earlier, later in pairwise(gains[:8])) and gains[20:] == [0] * 10
    assert (ann.wins, ann.provisional, cat.provisional) == (30, True, False)
    assert 1000 < ann.rating < 1400 < 2000 < cat.rating

    ledger.play(["ann", "dan"])
    ledger.now += DAY
    ledger.play(["ann", "bob"])
    assert min(changes_of(history.answers(), "ann")[-2:]) > 20


def test_other_matches_in_between_do_not_make_a_rival_fresh(ledger, history):
    for _ in range(20):
        ledger.play(["ann", "bob"])
    for _ in range(20):
        ledger.play(["ann", "cat"])
    ledger.play(["ann", "bob"])
    assert changes_of(history.answers(), "ann")[-1] == 0


def test_a_rating_is_provisional_until_its_tenth_whole_match(ledger, history):
    for count in range(1, 12):
        ledger.now += DAY
        ledger.play(["ann", "bob"])
        assert [each.provisional for each in history.leaders()] == [count < 10] * 2


def test_banned_and_erased_players_take_no_place_and_the_rest_move_up(ledger, history):
    for winner, loser in [("ann", "bob"), ("ann", "cat"), ("bob", "cat"), ("bob", "dan"), ("cat", "dan")]:
        ledger.play([winner, loser])

    def places(banned=()):
        own = {name: history.scores(name, banned)[0].rank for name in NAMES}
        listed = {each.player: each.rank for each in history.leaders(banned)}
        assert listed == {name: rank for name, rank in own.items() if rank}
        return listed

    assert places(banned=("ann",)) == {"bob": 1, "cat": 2, "dan": 3}
    assert places() == {"ann": 1, "bob": 2, "cat": 3, "dan": 4}
    unfinished = ledger.propose(["bob", "dan"], "ludo", stake=0)
    ledger.ask(stakes.account_subject("bob"), stakes.AccountClosed(player="bob"))
    assert places() == {"ann": 1, "cat": 2, "dan": 3}
    ledger.end(unfinished, (0,))
    assert [each.rank for each in history.scores("bob")] == [None, None]


def test_a_guests_match_and_an_unrated_table_count_as_wins_alone(ledger, history):
    as_a_guest = ledger.propose(["ann", "guest"], stake=0)
    ledger.sign_up(["guest"])
    ledger.end(as_a_guest, (0,))
    ledger.end(ledger.propose(["ann", "bob"], rated=False), (0,))
    assert [(each.wins, each.rated) for each in history.scores("ann")] == [(2, 0)]
    ledger.play(["ann", "guest"])
    assert [each.player for each in history.leaders()] == ["ann", "guest"]
