import pytest

from tests.support.matches import code, play, start_where
from tests.support.trials import assert_range, assert_refused, load_dice, wins_against_random

GAME = "generala"
ROWS = code(GAME, "scoring").ROWS


def table(seats=2):
    return start_where(lambda match: match.to_act == (0,), GAME, seats)


def thrown(*throws, card=()):
    """Seat 0 has thrown all five dice once for each of these."""
    match = table()
    match.game.cards[0].update(card)
    return play(load_dice(match, "".join(throws)), ["throw"] * len(throws))


def last_round(*totals):
    """Every seat has only `double` left."""
    match = table(len(totals))
    match.game.cards = [dict.fromkeys(ROWS[:-1], 0) for _ in totals]
    match.game.totals = list(totals)
    return load_dice(match, "12246" * len(totals))


@pytest.mark.parametrize(
    ("throws", "card", "pays"),
    [
        ("13456", {}, {"straight": 25}),
        ("54321", {}, {"straight": 25}),
        ("11223 23456", {}, {"straight": 20}),
        ("12456", {}, {"straight": 0}),
        ("11223 12456", {}, {"straight": 0}),
        ("22555", {}, {"full": 35, "poker": 0}),
        ("12346 22555", {}, {"full": 30}),
        ("44442", {}, {"poker": 45, "4": 16, "full": 0, "generala": 0}),
        ("12346 12346 66666", {}, {"generala": 50, "poker": 40, "6": 30, "full": 0, "double": 0}),
        ("12346 12346 66666", {"generala": 50}, {"double": 100}),
        ("12346 12346 66666", {"generala": 0}, {"double": 0}),
    ],
)
def test_a_row_pays_what_the_view_offers(throws, card, pays):
    for row, points in pays.items():
        match = thrown(*throws.split(), card=card)
        assert match.view(None)["offers"][row] == points
        view = play(match, [f"score {row}"]).view(None)
        assert (view["cards"][0][row], view["totals"], match.to_act) == (points, [points, 0], (1,))


@pytest.mark.parametrize("card", [{}, {"generala": 0}, {"generala": 50, "double": 100}])
def test_five_of_a_kind_on_the_first_throw_wins_whatever_the_card_holds(card):
    match = thrown("33333", card=card)
    assert (match.result.winners, match.result.reason) == ((0,), "served_generala")
    assert match.view(None)["dice"] == [3] * 5


def test_one_to_four_of_the_dice_are_kept_in_ascending_order():
    match = thrown("52652")
    assert sum(move.startswith("keep") for move in match.legal(0)) == 16
    for move in "keep 5 2", "keep 6 6", "keep 2 2 5 5 6", "keep":
        assert_refused(match, 0, move)


def test_a_die_held_once_may_be_thrown_next_time():
    match = play(load_dice(thrown("22556"), "13 666"), ["keep 2 2 5"])
    assert (match.view(None)["dice"], match.view(None)["kept"]) == ([2, 2, 5, 1, 3], 3)
    assert play(match, ["keep 1 3"]).view(None)["dice"] == [1, 3, 6, 6, 6]


def test_a_turn_opens_with_a_throw_and_after_the_third_only_free_rows_are_left():
    assert table().legal(0) == ["throw"]
    match = thrown("12346", "12346", "12346", card={"1": 3})
    assert match.legal(0) == [f"score {row}" for row in ROWS[1:]]


@pytest.mark.parametrize(
    ("faces", "card", "row"),
    [("44442", {}, "poker"), ("33612", {}, "3"), ("11112", {"1": 0, "2": 0, "poker": 0}, "3")],
)
def test_a_time_out_scores_the_best_row_and_the_topmost_among_equals(faces, card, row):
    match = thrown(faces, card=card)
    match.expire()
    assert match.view(None)["last"]["row"] == row


@pytest.mark.parametrize(
    ("totals", "winners"), [((180, 180, 150), (0, 1)), ((150, 180), (1,)), ((180, 180, 180), ())]
)
def test_the_top_totals_win_once_every_card_is_full(totals, winners):
    match = play(last_round(*totals), ["throw", "score double"] * len(totals))
    assert match.result.winners == winners


def test_a_resigned_seat_loses_its_turn_and_its_card_is_ignored():
    match = play(last_round(100, 120, 300), ["throw", "score double"] * 2 + ["throw"])
    match.play(2, "resign")
    assert match.result.winners == (1,)


def test_resigning_out_of_turn_leaves_the_dice_and_the_clock_alone():
    match = play(load_dice(table(3), "12346"), ["throw"])
    match.play(1, "resign", at=5000)
    assert (match.view(None)["dice"], match.deadline) == ([1, 2, 3, 4, 6], 20_000)
    assert play(match, ["score 1"]).to_act == (2,)


def test_the_slowest_match_takes_exactly_its_bound_of_44_moves_a_seat():
    match = load_dice(table(), "12346" * 66)
    for row in ROWS:
        play(match, ["throw", "throw", "throw", f"score {row}"] * 2)
    assert (match.result.reason, match.moves, match.game.bound_ms()) == ("cards_full", 88, 88 * 20_000)


def test_players_is_2_to_6():
    assert_range(GAME, "players", 2, 6)


def test_the_bot_beats_random_play():
    assert wins_against_random(GAME, matches=3) == 3
