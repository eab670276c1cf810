"""The dealer and its views, on a sit-and-go: button 0, blinds 5/10, aces for seat 0, kings for seat 1..."""

import re

from stakehall.engine.events import encode
from stakehall.holdem import Dealer, Lineup, Positions, Procedure, sketch_hand
from tests.support.holdem import play_passively, sit_and_go
from tests.support.matches import play


def cards_in(view):
    return set(re.findall(r'"([2-9TJQKA][cdhs])"', encode(view).decode()))


def kinds(match):
    return [event["type"] for event in match.seen(None)]


def column(match, viewer, field):
    return [player[field] for player in match.view(viewer)["hand"]["players"]]


def test_a_seat_sees_its_own_cards_a_spectator_none_and_an_observer_every_hole_card():
    match = play(sit_and_go(1000, 1000, 1000), ["fold", "call", "check"])
    flop = {"2c", "7d", "9c"}
    assert cards_in(match.view(1)) == flop | {"Ks", "Kh"}
    assert cards_in(match.view(0)) == cards_in(match.view(None)) == flop
    assert cards_in(match.game.dealer.view(None, sees_all=True)) == flop | {
        "As",
        "Ah",
        "Ks",
        "Kh",
        "Qs",
        "Qh",
    }
    assert column(match, 1, "name") == [None, "Pair of Kings", None]
    assert column(match, 0, "name") == [None, None, None]


def test_only_the_seat_to_act_has_an_offer_with_presets_clamped_to_its_range():
    match = play(sit_and_go(1000, 100, 1000), ["raise 31"])
    presets = {"least": 52, "half_pot": 67, "two_thirds_pot": 79, "pot": 100, "all_in": 100}
    assert match.view(1)["hand"]["offer"] == {"to_call": 26, "raises": presets}
    assert [match.view(other)["hand"]["offer"] for other in (0, 2, None)] == [None] * 3


def test_a_run_out_turns_the_hands_up_and_then_deals_a_street_after_each_pause():
    match = play(sit_and_go(100, 200), ["allin", "call"])
    assert kinds(match) == ["called", "hole_shown", "hole_shown", "equity_shown"]
    assert cards_in(match.view(None)) == {"As", "Ah", "Ks", "Kh"}
    assert (match.to_act, match.view(None)["hand"]["phase"]) == ((), "run_out")
    streets = []
    for _ in range(3):
        match.expire()
        streets.append((match.at, len(match.view(None)["hand"]["board"]), column(match, None, "equity")))
    assert streets == [(1500, 3, [92, 8]), (3000, 4, [95, 5]), (4500, 5, [100, 0])]
    assert kinds(match) == [
        "board_dealt",
        "equity_shown",
        "hand_named",
        "hand_named",
        "pot_won",
        "hand_ended",
    ]


def test_the_result_gives_each_winner_once_without_uncalled_chips():
    match = play(sit_and_go(1000, 100, 300), ["allin", "call", "call"])
    assert match.view(None)["hand"]["pots"] == [300, 400]
    play_passively(match)
    [winner] = match.view(None)["hand"]["winners"]
    assert (winner["seat"], winner["amount"], winner["name"]) == (0, 700, "Pair of Aces")
    assert set(winner["best_five"]) == {"As", "Ah", "9c", "7d", "4h"}


def test_rabbit_cards_are_shown_only_where_they_are_on():
    on, off = (play(sit_and_go(100, 100, rabbit_enabled=flag), ["fold"]) for flag in (True, False))
    assert on.view(None)["hand"]["rabbit"] == on.seen(None)[-2]["cards"] == ["2c", "7d", "9c", "3d", "4h"]
    assert cards_in([off.view(None), off.seen(None)]) == set()


def test_a_table_with_gaps_can_move_for_a_seat_as_its_turn_arrives():
    match = sit_and_go(*[100] * 6)
    game, asked, ended = match.game, [], []

    def on_turn(seat):
        asked.append(seat)
        if seat != 5:
            game.make(seat, "fold")

    lineup = Lineup(7, (1, 3, 5), (100, 100, 100), Positions(1, 3, 5), (5, 10))
    procedure = Procedure(turn_ms=1000, runout_pause_ms=100, rabbit=False)
    game.events = []
    game.dealer = Dealer(game, lineup, procedure, on_over=lambda: ended.append(True), on_turn=on_turn)
    game.dealer.begin()
    assert (asked, ended, game.dealer.stacks) == ([1, 3], [True], {1: 100, 3: 95, 5: 105})
    assert [event["seat"] for event in match.seen(None) if event["type"] == "folded"] == [1, 3]
    assert [event["seat"] for event in match.seen(3) if event["type"] == "hole_dealt"] == [3]


def test_the_sketch_draws_what_the_view_holds():
    match = play(sit_and_go(1000, 30, 1000), ["fold", "allin"])
    assert sketch_hand(match.game.dealer.view(2), ["ann", "bob", "cy"]) == [
        "Hand 1, blinds 5/10, preflop",
        "Board: -   Pot: 40",
        "ann  -- --    1000  button; folded",
        "bob  ?? ??       0  bet 30; all-in",
        "cy   Qs Qh     990  bet 10; Pair of Queens",
    ]
