"""The boards that go by points: a period's, and that of all games together."""

from random import Random

import pytest

from stakehall.engine.places import places_by
from stakehall.messages.records import pools, stakes
from stakehall.messages.records.privacy import Privacy
from stakehall.messages.refusals import Refusal
from stakehall_history import boards, rating_order
from tests.support.ledger import DAY, HOUR, MINUTE, NAMES, History, Ledger


def points(history, **board):
    return [(each.rank, each.player, each.points) for each in history.leaders(**board)]


def test_a_period_has_what_ended_from_its_start_to_just_before_its_end(ledger, history):
    begun_earlier, start = ledger.propose(["bob", "cat"]), ledger.now + 1
    ledger.play(["ann", "bob"])
    ledger.now = start
    ledger.end(begun_earlier, (0,))
    ledger.now += 1
    ledger.play(["dan", "bob"])

    bob, cat = history.leaders(since=start, until=start + 1)
    assert (bob.player, bob.wins, bob.losses, bob.net, bob.points) == ("bob", 1, 0, 90, 1)
    assert (cat.player, cat.rated, cat.rated_losses, cat.rated_net, cat.rank) == ("cat", 1, 1, -100, 2)
    assert bob.rating == history.scores("bob")[0].rating
    assert points(history, until=start) == [(1, "ann", 1), (2, "bob", 0)]
    assert points(history, since=start) == [(1, "dan", 1), (2, "bob", 1), (3, "cat", 0)]
    assert points(history, since=start + 2) == []


def test_no_period_shows_a_private_match_or_a_private_tournaments_prizes(ledger, history):
    subject, order = pools.POOL_SUBJECT + "t-" + "0" * 16, dict(name="Friday", game="truco")
    ledger.play(["ann", "bob"])
    before = history.leaders(game=None, since=0)
    ledger.end(ledger.propose(["cat", "ann"], privacy=Privacy(key="k" * 64)), (0,))
    for name in NAMES:
        ledger.ask(subject, pools.EntryHeld(player=name, chips=100, **order))
    ledger.ask(subject, pools.PoolPaid(prizes={"bob": 400}, fee_bps=0, private=True, **order))

    assert history.leaders(game=None, since=0) == before
    assert "cat" in [each.player for each in history.leaders(game=None)]


@pytest.mark.parametrize(
    ("winners", "places", "expected"),
    [
        ((2,), (2, 4, 1, 3), [0.667, 0, 1, 0.333]),
        ((0,), (1, 2, 2, 4), [1, 0.5, 0.5, 0]),
        ((0, 2), (1, 3, 1, 3), [1, 0, 1, 0]),
        ((), (1, 1, 1, 1), [0.5] * 4),
    ],
)
def test_points_are_the_share_of_rivals_beaten(ledger, history, winners, places, expected):
    ledger.play(NAMES, winners, places=places)
    assert [history.scores(name)[0].points for name in NAMES] == expected
    assert history.answers().matches["ann"][0].places == list(places)


@pytest.mark.parametrize("period", [{}, {"since": 0}])
def test_all_games_add_up_with_the_rooms_chips_and_without_reversed_hands(ledger, history, period):
    ledger.play(["ann", "bob"], game="chess")
    ledger.play(["ann", "bob"], (), game="ludo")
    ledger.play(["ann", "bot:Cog"], (1,))
    ledger.sit("ann"), ledger.sit("bob")
    ledger.hand({"ann": 7, "bob": -7})
    doomed = ledger.hand({"ann": 300, "bob": -300})
    ledger.stand("ann"), ledger.stand("bob")
    ledger.reverse(doomed)
    ann, _ = history.leaders(game=None, **period)
    assert (ann.game, ann.rating, ann.points, ann.wins, ann.draws, ann.losses) == (None, None, 1.5, 1, 1, 1)
    assert (ann.rated, ann.rated_net, ann.net) == (2, 90, -3)


def test_farming_earns_no_points_in_a_period(ledger, history):
    for _ in range(30):
        ledger.now += MINUTE
        ledger.play(["ann", "bob"])
        ledger.play(["cat", "bot:Cog"])
        ledger.play(["cat", "guest"], stake=0)
        ledger.play(["cat", "dan"], idle=(1,))
        ledger.end(ledger.propose(["cat", "dan"], rated=False), (0,))
    ann, _ = history.leaders(since=0)
    assert (ann.player, ann.wins) == ("ann", 30) and 3.9 < ann.points <= 4
    assert history.leaders(since=ledger.now)[0].points == 0


@pytest.mark.parametrize("board", [{"since": 0}, {"game": None}, {"game": None, "since": 0}, {}])
def test_the_banned_and_the_erased_take_no_place_and_one_player_can_be_found_past_the_limit(
    ledger, history, board
):
    ledger.play(NAMES, places=(1, 2, 3, 4))

    def ranks(**more):
        return {each.player: each.rank for each in history.leaders(**board, **more)}

    assert ranks(limit=1, player="cat") == {"ann": 1, "cat": 3}
    assert ranks(limit=1, player="ann") == {"ann": 1}
    ledger.ask(stakes.account_subject("bob"), stakes.AccountClosed(player="bob"))
    assert ranks(banned=("ann",), player="ann") == {"cat": 1, "dan": 2}


@pytest.mark.parametrize("at_a_time", [3, 1000])
def test_reversed_matches_leave_every_period_as_if_they_had_not_been_played(tmp_path, monkeypatch, at_a_time):
    monkeypatch.setattr(rating_order, "MATCHES_AT_A_TIME", 7)
    chance, whole, without, doomed = Random(1), Ledger(), Ledger(), []
    start = whole.now
    for _ in range(80):
        whole.now = without.now = whole.now + chance.choice([MINUTE, 2 * HOUR])
        players = chance.sample(NAMES, chance.randint(2, 4))
        places = places_by([9, *(chance.randrange(3) for _ in players[1:])])
        match = dict(players=players, game=chance.choice(["truco", "ludo"]), places=places)
        settlement = whole.play(**match)
        doomed.append(settlement) if chance.random() < 0.25 else without.play(**match)
        if doomed and chance.random() < 0.15:
            whole.reverse(doomed.pop(0))
    for settlement in doomed:
        whole.reverse(settlement)

    found, expected = History(whole, tmp_path / "a").catch_up(at_a_time), History(without, tmp_path / "b")
    for board in {"game": None}, {"since": start + DAY}, {"game": None, "until": start + 2 * DAY}:
        assert found.leaders(**board) == expected.leaders(**board) != []
    assert found.leaders(game=None, since=0) == found.leaders(game=None)
    found.database.close(), expected.database.close()


def test_a_period_with_too_many_results_is_refused(ledger, history, monkeypatch):
    monkeypatch.setattr(boards, "MAX_RESULTS_IN_A_PERIOD", 2)
    ledger.play(["ann", "bob"])
    ledger.now += 1
    ledger.play(["ann", "bob"])
    assert len(history.leaders(since=ledger.now)) == 2
    with pytest.raises(Refusal, match="choose a shorter one"):
        history.leaders(since=0)


def test_a_prize_less_the_entry_is_net_chips_when_it_is_paid_until_it_is_reversed(ledger, history):
    subject, order = pools.POOL_SUBJECT + "t-" + "0" * 16, dict(name="Friday", game="truco")
    for name in NAMES[:3]:
        ledger.ask(subject, pools.EntryHeld(player=name, chips=100, **order))
    ledger.play(["ann", "bob"], stake=0)
    ledger.now += HOUR
    ledger.ask(subject, pools.PoolPaid(prizes={"ann": 285}, fee_bps=500, **order))

    def nets(**board):
        return [(each.points, each.net, each.rated_net) for each in history.leaders(**board)]

    assert nets() == nets(since=0) == nets(game=None) == [(1, 185, 185), (0, -100, -100)]
    assert nets(until=ledger.now) == [(1, 0, 0), (0, 0, 0)]
    assert [each.net for each in history.scores("cat")] == [-100]
    gains = {"ann": 185, "bob": -100, "cat": -100}
    ledger.ask(subject, pools.PrizesReversed(gains=gains, fee=15, reason="rigged", **order))
    assert nets() == nets(since=0) == [(1, 0, 0), (0, 0, 0)]


@pytest.mark.parametrize("board", [{}, {"since": 0}, {"game": None}])
def test_bot_accounts_are_rated_among_themselves_on_boards_of_their_own(ledger, history, board):
    one, other = ledger.sign_up(["id.bot.0000000000000001", "id.bot.0000000000000002"])
    ledger.play([one, other])
    ledger.play([one, "bob"])
    ledger.play(["bob", "ann"])
    assert points(history, **board, player=one) == [(1, "bob", 1), (2, "ann", 0)]
    assert points(history, **board, player="bob", bots=True) == [(1, one, 1), (2, other, 0)]
    assert [(each.rank, each.wins, each.rated) for each in history.scores(one)] == [(1, 2, 1)]
