import pytest

from stakehall.engine import IllegalMove
from stakehall.rules.decks import SPANISH
from tests.support.matches import code, play, random_walk, start
from tests.support.trials import assert_range, wins_against_random

GAME = "escoba"
PILES = code(GAME, "piles")


def table(cards, *hands, last_deal=False, scores=None):
    """Seat 0 leads, with these cards on the table."""
    match = start(GAME, len(hands))
    game = match.game
    game.table, game.hands = cards.split(), [hand.split() for hand in hands]
    game.leader, game.piles, game.scores = 0, [PILES.Pile()] * len(hands), scores or game.scores
    if last_deal:
        game.stock = []
    game.ask(0, game.rules.turn_time)
    return match


def scoring(*piles):
    return [(scored.seat, scored.points, scored.cause) for scored in PILES.score(piles)]


def test_a_card_that_can_capture_must_and_another_may_be_left():
    match = table("3c 5e 10b", "1e 7o", "4b 6b")
    assert match.legal(0) == ["play 1e", "capture 7o 3c 5e", "capture 7o 10b"]
    for move in "play 7o", "capture 7o 5e 3c", "capture 7o 3c 5e 10b":
        with pytest.raises(IllegalMove):
            match.play(0, move)
    view = play(match, ["capture 7o 3c 5e"]).view(None)
    assert view["table"] == ["10b"]
    assert view["piles"][0] == {"cards": 3, "coins": 1, "sevens": 1, "seven_of_coins": True, "escobas": 0}


def test_clearing_the_table_is_an_escoba_that_scores_only_after_the_hand():
    match = play(table("5c", "1b 12e", "4b 7c", scores=[14, 0]), ["capture 12e 5c"])
    view = match.view(None)
    assert (view["piles"][0]["escobas"], view["scores"], match.result) == (1, [14, 0], None)
    assert match.legal(1) == ["play 4b", "play 7c"]


@pytest.mark.parametrize(
    ("opening", "escobas"), [("1b 2c 5e 7o", 1), ("5b 6c 11e 12o", 2), ("1b 2c 5e 6o", 0)]
)
def test_the_dealer_takes_an_opening_15_or_30_and_the_leader_still_starts(opening, escobas):
    match, rest = start(GAME, 3), SPANISH.without(opening.split())
    match.game.leader = 1
    match.game.begin_hand(rest[:9] + opening.split() + rest[9:])
    view = match.view(1)
    assert (view["piles"][0]["escobas"], view["table"]) == (escobas, [] if escobas else opening.split())
    assert (view["hand"], view["stock"], match.to_act) == (rest[:9:3], 27, (1,))


def test_a_tie_for_most_scores_nothing():
    piles = PILES.Pile(20, 5, 2, False, 3), PILES.Pile(20, 5, 2, True, 0)
    assert scoring(*piles) == [(0, 3, "escobas"), (1, 1, "seven_of_coins")]


def test_most_means_more_than_any_other_seat():
    piles = PILES.Pile(15, 3, 2, True), PILES.Pile(15, 3, 1), PILES.Pile(10, 4, 1)
    assert scoring(*piles) == [(2, 1, "most_coins"), (0, 1, "seven_of_coins"), (0, 1, "most_sevens")]


@pytest.mark.parametrize(("rival", "winners"), [(15, (0,)), (16, None), (17, (1,))])
def test_the_last_capturer_takes_the_rest_and_a_shared_top_plays_on(rival, winners):
    match = table("1b 5c", "12e", "2b", last_deal=True, scores=[15, rival])
    view = play(match, ["capture 12e 5c", "play 2b"]).view(None)
    assert (view["leftovers"], view["piles"][0]["escobas"], view["scores"]) == (["1b", "2b"], 0, [16, rival])
    assert (match.result and match.result.winners) == winners
    if not winners:
        match.expire()
        assert (match.at, match.view(None)["number"], match.to_act) == (4000, 2, (1,))


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_a_hand_is_36_moves_and_leaves_10_25_40_or_so(seats):
    for number in range(5):
        match = next(match for match in random_walk(start(GAME, seats, number), number) if not match.to_act)
        view = match.view(None)
        assert (match.moves, sum(pile["cards"] for pile in view["piles"])) == (36, 40)
        assert PILES.worth(view["leftovers"]) % 15 == 10


@pytest.mark.parametrize(
    ("cards", "hand", "card", "taken"),
    [
        ("3c 5e 10b", "1e 7o", "7o", ["3c", "5e"]),
        ("5c 12b", "5e 12e", "12e", ["5c"]),
        ("1c", "2e 10b", "2e", []),
    ],
)
def test_a_time_out_makes_the_largest_capture_or_leaves_the_lowest_card(cards, hand, card, taken):
    match = table(cards, hand, "4b 6b")
    match.expire()
    assert match.view(None)["last"] == {"seat": 0, "card": card, "taken": taken, "escobas": 0}


def test_a_seat_that_resigned_plays_on_at_once_and_its_pile_counts_but_not_its_score():
    match = table("1b 5c", "2b", "12e", "3b", last_deal=True, scores=[15, 30, 3])
    match.play(1, "resign")
    assert play(match, ["play 2b"]).to_act == (2,)
    view = play(match, ["play 3b"]).view(None)
    assert (view["piles"][1]["cards"], view["scored"], match.result.winners) == (5, [], (0,))


def test_the_bound_is_40_hands_for_two():
    assert start(GAME).game.bound_ms() == 40 * (36 * 30_000 + 4000)


def test_the_bot_beats_random_play():
    assert wins_against_random(GAME, 12) >= 11


def test_config_ranges():
    assert_range(GAME, "players", 2, 4)
    assert_range(GAME, "points", 1, 31)
