from collections import Counter
from random import Random
from statistics import fmean

import pytest

from benchmarks import poker_bots
from stakehall.holdem import DECK, Lineup, Positions
from stakehall.holdem.brain import Persona, decide, persona_of, postflop
from stakehall.holdem.brain.styles import LAG, ROCK, STATION, STYLES, TAG
from stakehall.holdem.view import view_hand
from tests.support.holdem import deal

TO_THE_RIVER = "call" + ", check" * 5
A_RIVER_BET = f"{TO_THE_RIVER}, raise 20"
RIVER = "Kc 9d 7c 4h 2s"
HOPELESS, MARGINAL = "5d3h", "4d3h"

each_style = pytest.mark.parametrize("style", STYLES, ids=lambda style: style.name)


def choices(persona, hand, count=20, turn_ms=30_000):
    seats = tuple(range(hand.seats))
    view = view_hand(hand, Lineup(1, seats, (), Positions.first(0, seats), (5, 10)), hand.to_act)
    return [decide(view, hand.to_act, persona, Random(number), turn_ms) for number in range(count)]


def facing_a_river_bet(hole):
    return deal([1000, 1000], A_RIVER_BET, f"{hole} QsQh", RIVER)


def mean_wait_ms(style, hand):
    return fmean(choice.after_ms for choice in choices(Persona(style), hand))


def test_styles_and_larger_samples_are_shared_out_by_id():
    personas = [persona_of(f"bot-{number}") for number in range(5000)]
    shares = Counter(persona.style for persona in personas)
    assert [shares[style] / 50 for style in (TAG, ROCK, LAG, STATION)] == pytest.approx(
        [40, 25, 25, 10], abs=2
    )
    assert sum(persona.thorough for persona in personas) / 50 == pytest.approx(40, abs=2)


def test_first_in_raises_and_the_stations_calls_meet_their_targets():
    findings = list(poker_bots.habits(4000, Random(0)))
    assert [finding.met for finding in findings] == [True] * 5, "\n".join(map(str, findings))


@pytest.mark.parametrize(("rival", "hands"), [(poker_bots.always_call, 400), (poker_bots.at_random, 1500)])
def test_the_tag_beats_a_mindless_player_beyond_the_error_bars(rival, hands):
    finding = poker_bots.winnings(rival, 2, hands, Random(0))
    assert finding.value > finding.margin


def test_heads_up_every_style_plays_more_hands_and_raises_more():
    two, six = (poker_bots.count_habits(500, size, Random(0)) for size in (2, 6))
    for style in STYLES:
        short, full = two[style.name, "first_in"], six[style.name, "first_in"]
        assert short["raise"] / short.total() > full["raise"] / full.total()
        assert short["fold"] / short.total() < full["fold"] / full.total()


@pytest.mark.parametrize(("style", "total"), [(TAG, 25), (ROCK, 20), (LAG, 30), (STATION, 20)])
def test_each_style_opens_to_its_own_size(style, total):
    assert choices(Persona(style), deal([1000] * 3), 1)[0].move == f"raise {total}"


def test_a_hand_that_opens_on_the_button_folds_under_the_gun():
    button = deal([1000] * 6, "fold, fold, fold", "Ks9h" + " ????" * 5)
    under_the_gun = deal([1000] * 6, "", "???? ???? ???? Ks9h ???? ????")
    assert [choices(Persona(TAG), hand, 1)[0].move for hand in (button, under_the_gun)] == [
        "raise 25",
        "fold",
    ]


@each_style
def test_every_style_raises_the_best_hand_and_never_calls_with_the_worst(style):
    assert all(
        choice.move.startswith("raise") for choice in choices(Persona(style), facing_a_river_bet("KsKh"))
    )
    assert "call" not in {choice.move for choice in choices(Persona(style), facing_a_river_bet(HOPELESS))}


def test_the_lag_bluffs_most():
    hand = deal([1000, 1000], TO_THE_RIVER, f"QsQh {HOPELESS}", RIVER)
    bluffs = {
        style: sum(one.move != "check" for one in choices(Persona(style), hand, 60)) for style in STYLES
    }
    assert bluffs[LAG] > bluffs[TAG] > max(bluffs[ROCK], bluffs[STATION])


def test_the_pace_follows_the_style_and_the_closeness_of_the_call():
    easy, close = facing_a_river_bet(HOPELESS), facing_a_river_bet(MARGINAL)
    free_check = deal([1000, 1000], "call", "QsQh 7h2d", RIVER)
    assert mean_wait_ms(LAG, easy) < mean_wait_ms(TAG, easy) < mean_wait_ms(ROCK, easy)
    assert mean_wait_ms(TAG, close) > mean_wait_ms(TAG, easy) + 500
    assert mean_wait_ms(ROCK, free_check) < 500
    assert max(choice.after_ms for choice in choices(Persona(ROCK), close, turn_ms=2000)) == 1000


@pytest.mark.parametrize(
    ("thorough", "hole", "most"), [(True, MARGINAL, 800), (True, HOPELESS, 200), (False, MARGINAL, 200)]
)
def test_a_thorough_bot_takes_a_larger_sample_only_when_the_call_is_close(monkeypatch, thorough, hole, most):
    sizes, sample = [], postflop.share_against_random
    monkeypatch.setattr(
        postflop, "share_against_random", lambda *args: sizes.append(args[3]) or sample(*args)
    )
    choices(Persona(TAG, thorough), facing_a_river_bet(hole), 5)
    assert max(sizes) == most


def test_with_styles_off_every_bot_is_a_tag_at_an_even_pace():
    [persona] = {persona_of(f"bot-{number}", styles_enabled=False) for number in range(50)}
    free_check = deal([1000, 1000], "call", "QsQh 7h2d", RIVER)
    assert persona.style is TAG
    assert all(1500 <= choice.after_ms <= 2800 for choice in choices(persona, free_check))


def test_at_any_table_a_bot_moves_legally_in_time_and_never_folds_a_free_check():
    chance = Random(0)
    for number in range(300):
        seats = tuple(sorted(chance.sample(range(9), chance.randint(2, 9))))
        stacks = tuple(chance.randint(1, chance.choice([15, 100, 3000])) for _ in seats)
        positions = Positions(0, 0, chance.randrange(9)).moved_on(seats)
        lineup = Lineup(number, seats, stacks, positions, (5, 10), posts=seats[: chance.randrange(2)])
        hand = lineup.deal(chance.sample(DECK, 52))
        while hand.to_act is not None:
            seat = seats[hand.to_act]
            choice = decide(
                view_hand(hand, lineup, seat), seat, persona_of(f"{number}-{seat}"), chance, 30_000
            )
            assert 0 < choice.after_ms < 4500
            assert hand.accept(choice.move) != "fold" or "check" not in hand.legal()
            if chance.random() < 0.1:
                hand.fold(chance.choice(hand.betting.with_chips))
            else:
                hand.play(chance.choice([choice.move, *hand.legal()]))
