"""Uno under strict rules. test_uno_variations.py has the rest."""

from collections import Counter

import pytest

from stakehall.engine import ConfigError, IllegalMove, Match, RandomStream
from stakehall.rules.shedding.cards import DECK
from tests.support.matches import everything, play, seed, start, start_where
from tests.support.shedding import A, B, C, D, E, counts, table
from tests.support.trials import assert_range, kinds, wins_against_random

GAME = "uno"


def test_the_deck_has_108_cards():
    copies = Counter(DECK)
    assert (len(DECK), copies["g0"], copies["g1"], copies["y+2"], copies["w"], copies["w+4"]) == (
        108,
        1,
        2,
        2,
        4,
        4,
    )


def test_cards_are_dealt_one_at_a_time_from_the_seat_after_the_dealer():
    stream = RandomStream(seed(0), "deal")
    dealer, cards = stream.below(3), stream.shuffled(DECK)
    view = start(GAME, 3).view((dealer + 1) % 3)
    assert (view["dealer"], sorted(view["hand"]), view["top"]) == (dealer, sorted(cards[:21:3]), cards[21])


def dealt_by_d(figure):
    return start_where(lambda match: match.game.dealer == D and match.game.top[1:] == figure, GAME, 4)


@pytest.mark.parametrize(("figure", "order"), [("5", [A, B, C, D]), ("s", [B, C, D, A]), ("r", [D, C, B, A])])
def test_the_first_card_counts_as_the_dealers(figure, order):
    match = dealt_by_d(figure)
    assert (match.to_act, match.view(None)["order"]) == ((order[0],), order)


def test_on_a_first_wild_the_starter_names_a_colour_and_plays():
    match = dealt_by_d("")
    assert match.legal(A) == ["co r", "co g", "co b", "co y"]
    assert "pe" in play(match, ["co g"]).legal(A)


def test_a_first_wild_four_goes_under_the_pile():
    def turned_first(number):
        stream = RandomStream(seed(number), "deal")
        stream.below(2)
        return stream.shuffled(DECK)[14]

    match = start(GAME, number=next(number for number in range(999) if turned_first(number) == "w+4"))
    assert match.game.top != "w+4"
    assert (match.game.piles.stock[-1], match.view(None)["pile"]) == ("w+4", 93)


def test_legal_moves_are_in_card_order_with_each_wild_once_per_colour():
    wilds = [f"pl w{colour}" for colour in "rgby"]
    assert table("w y9 y9 g1 b5 r5").legal(A) == ["pl r5", "pl b5", "pl y9", *wilds, "pe"]


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        *((f"pl {cards}", "one kind of card") for cards in ("r", "rg", "r+4", "w+5", "rrr", "y1y2", "y1r")),
        ("pl y1y1", "one card at a time"),
        ("pl y9", "do not hold"),
        ("pl g1", "does not go on y5"),
        ("pa", "draw a card before"),
        ("co r", "only after a wild"),
        ("ch", "only a w.4"),
        ("jo", "not a legal move"),
    ],
)
def test_a_bad_move_is_refused_with_its_reason(move, reason):
    match = table("y1 y1 y2 g1 w rr")
    before = everything(match)
    with pytest.raises(IllegalMove, match=reason):
        match.play(A, move)
    assert everything(match) == before


def test_a_wild_and_its_colour_are_one_move_or_two():
    one, two = play(table("w b1"), ["PL w R"]), play(table("w b1"), ["pl w"])
    with pytest.raises(IllegalMove, match="name a colour"):
        two.play(A, "pe")
    assert one.view(A) == play(two, ["co r"]).view(A)
    assert (two.view(A)["colour"], two.to_act) == ("r", (B,))


def test_after_drawing_only_a_pass_is_left_and_the_clock_runs_on():
    match = table("y3 b1", pile="y7")
    match.play(A, "pe", at=9000)
    assert (match.legal(A), match.deadline) == (["pa"], 30_000)
    assert (kinds(match, A), kinds(match, B)) == (["drew", "received"], ["drew"])
    assert (match.view(A)["drawn"], match.view(B)["drawn"], match.view(B)["has_drawn"]) == ("y7", None, True)


@pytest.mark.parametrize("taking", ["pa", "pe"])
def test_a_penalty_is_taken_whole_and_ends_the_turn(taking):
    match = play(table("y+2 b1", "b+2 y1"), ["pl y+2"])
    assert (match.legal(B), match.view(None)["penalty"]) == (["pa"], 2)
    assert match.play(B, taking) == "pa"
    assert (counts(match), match.to_act, match.view(None)["penalty"]) == ([1, 4, 2, 2], (C,), 0)


@pytest.mark.parametrize(
    ("card", "seats", "following"), [("yr", 4, D), ("ys", 4, C), ("yr", 2, A), ("ys", 2, A)]
)
def test_skips_and_reverses(card, seats, following):
    assert play(table(f"{card} b1", seats=seats), [f"pl {card}"]).to_act == (following,)


def test_a_bluffer_draws_the_penalty_and_only_the_challenger_sees_the_hand():
    match = play(table("w+4 ys"), ["pl w+4r"])
    assert (match.legal(B), match.view(None)["accused"]) == (["pa", "ch"], A)
    match.play(B, "ch")
    assert (counts(match), match.to_act, match.view(None)["colour"]) == ([5, 2, 2, 2], (B,), "r")
    assert match.seen(None)[0] == {"type": "challenged", "seat": B, "accused": A, "verdict": "bluff"}
    assert [seat for seat in (None, A, B, C) if "hand_shown" in kinds(match, seat)] == [B]
    assert [match.view(seat)["shown"] for seat in (None, A, B)] == [None, None, {"seat": A, "cards": ["ys"]}]
    assert match.legal(B) == ["pe"]
    assert play(match, ["pe"]).view(B)["shown"] is None


def test_a_wrong_challenge_costs_two_more_and_the_turn():
    match = play(table("w+4 g5 w"), ["pl w+4r", "ch"])
    assert (counts(match), match.to_act, match.view(None)["colour"]) == ([2, 8, 2, 2], (C,), "r")


def test_a_bluff_is_judged_by_the_colour_named_for_the_wild_below():
    match = play(table("w b1", "w+4 g1"), ["pl wg", "pl w+4r", "ch"])
    assert match.seen(None)[0]["verdict"] == "bluff"


def test_the_discards_are_reshuffled_and_what_is_lacking_is_forgiven():
    match = play(table("w+4 b1", top="g5 y5", pile="r1"), ["pl w+4r", "pa"])
    assert (match.view(B)["hand"], match.to_act) == (["r1", "g5", "b8", "b9", "y5"], (C,))
    play(match, ["pe"])
    assert (match.seen(C), match.legal(C)) == ([{"type": "drew", "seat": C, "count": 0}], ["pa"])


def test_one_card_left_is_announced():
    assert kinds(play(table("y1 y2"), ["pl y1"])) == ["played", "one_card_left"]
    assert kinds(play(table("y1 y2 y3"), ["pl y1"])) == ["played"]


def test_a_last_wild_four_needs_no_colour_and_its_penalty_is_scored():
    match = play(table("w+4", "w+4", seats=2, pile="b0 b1 b2 b3"), ["pl w+4"])
    view = match.view(None)
    assert (match.result.winners, view["colour"], view["score"]) == ((A,), None, 56)
    assert view["hands"] == [[], ["b0", "b1", "b2", "b3", "w+4"]]


@pytest.mark.parametrize(
    ("hand", "before", "events", "top", "colour"),
    [
        ("w+4 w b5 y9", [], ["played"], "b5", "b"),
        ("w+4 w b1 g2 g3", [], ["played", "named"], "w", "g"),
        ("w y1 b1", ["pl w"], ["named"], "w", "b"),
        ("b1 b2", [], ["drew", "automatic", "passed"], "y5", "y"),
    ],
)
def test_a_time_out_plays_the_whole_turn(hand, before, events, top, colour):
    match = play(table(hand, pile="y7"), before)
    match.expire()
    assert kinds(match) == ["automatic", *events]
    assert (match.view(None)["top"], match.view(None)["colour"], match.to_act) == (top, colour, (B,))


def test_a_match_is_called_off_at_its_move_limit():
    match = play(table(max_moves=3), ["pe", "pa"])
    assert not match.result
    assert (play(match, ["pe"]).result.reason, match.game.bound_ms()) == ("move_limit", 90_000)


def test_a_resigning_seats_cards_go_under_the_pile_and_its_penalty_lapses():
    match = play(table("y+2 b1", "r1 r2", "y1 y2", pile="g1"), ["pl y+2"])
    match.play(B, "resign")
    assert (match.game.piles.stock, match.view(None)["order"]) == (["g1", "r1", "r2"], [C, D, A])
    assert match.legal(C) == ["pl y1", "pl y2", "pe"]


def test_the_wild_four_of_a_seat_that_resigns_stands_and_cannot_be_challenged():
    match = play(table("w+4 y1 y2"), ["pl w+4", "resign"])
    assert (match.view(None)["colour"], match.view(None)["penalty"], match.legal(B)) == ("r", 4, ["pa"])
    with pytest.raises(IllegalMove, match="has left"):
        match.play(B, "ch")


@pytest.mark.parametrize(("direction", "order"), [(1, [C, D, A, B, E]), (-1, [C, B, A, D, E])])
def test_a_late_player_gets_the_mean_hand_and_plays_last(direction, order):
    match = table("b1 " * 7, "b2 " * 4, "b3 " * 2, "b4 " * 4)
    match.game.direction = direction
    match.game.begin_turn(C)
    turn = match.turn(C), match.deadline
    assert match.join(at=5000) == E
    assert (counts(match)[E], match.view(E)["order"], (match.turn(C), match.deadline)) == (5, order, turn)
    assert (kinds(match), kinds(match, E)) == (["joined", "dealt_in"], ["joined", "dealt_in", "received"])
    assert play(match, ["pe", "pa"] * 4).to_act == (E,)


def test_seats_that_resigned_do_not_lower_the_mean_hand():
    match = table("b1 " * 6, "b2 " * 6, seats=3)
    match.play(C, "resign")
    assert counts(match)[:3] == [6, 6, 0]
    match.join()
    assert counts(match)[D] == 6


@pytest.mark.parametrize(
    ("setting", "moves", "reason", "problem"),
    [
        ({"late_join": False}, [], "no late joining", "illegal_move"),
        ({"players": 4}, [], "its 4 players", "table_full"),
        ({}, ["pl w"], "pending", "illegal_move"),
        ({}, ["pl y+2"], "pending", "illegal_move"),
        ({"pile": "r1"}, [], "too few cards", "illegal_move"),
    ],
)
def test_a_late_join_is_refused(setting, moves, reason, problem):
    match = play(table("w y+2", **setting), moves)
    with pytest.raises(IllegalMove, match=reason) as refusal:
        match.join()
    assert (refusal.value.code, match.seats) == (problem, 4)


def test_the_view_tells_when_the_deal_was_even_after_an_outage():
    match = Match.start(GAME, seed=seed(0), at=5000)
    match.resume(90_000)
    assert match.view(None)["dealt_at"] == 5000


def test_the_table_starts_after_a_delay_that_may_be_bare_seconds():
    assert (start(GAME).game.rules.start_delay_ms, start(GAME).game.rules.allows_late_join) == (20_000, True)
    assert start(GAME, start_delay="5").game.rules.start_delay_ms == 5000


def test_configured_words_are_understood_and_the_log_keeps_its_own():
    match = table("y1 y2", trigger_play="Juega", trigger_draw="roba")
    assert match.legal(A) == ["pl y1", "pl y2", "pe"]
    assert (match.play(A, "juega y1"), match.play(B, "ROBA"), match.play(B, "pa")) == ("pl y1", "pe", "pa")


@pytest.mark.parametrize(
    ("word", "reason"),
    [("!pl", "letters and digits"), ("p l", "letters"), ("JO", "also trigger_join"), ("resign", "move")],
)
def test_a_bad_trigger_is_refused(word, reason):
    with pytest.raises(ConfigError, match=f"trigger_play.*{reason}"):
        start(GAME, trigger_play=word)


def test_the_bot_beats_random_play():
    assert wins_against_random(GAME, 20) >= 17


def test_config_ranges():
    assert_range(GAME, "players", 2, 10)
    assert_range(GAME, "hand_size", 1, 10)
    assert_range(GAME, "max_moves", 1, 20000)
