import itertools
import random
from collections import Counter

import pytest

from stakehall.engine import Catalog, ConfigError, IllegalMove
from stakehall.engine.selfplay import play_out
from stakehall.rules.shedding.cards import DECK, KINDS
from stakehall.texts import Library
from tests.support.matches import code, play, random_walk, start, start_where
from tests.support.shedding import A, B, C, D, counts, table
from tests.support.trials import kinds

GAME = "uno"
VARIATIONS = code(GAME, "options").VARIATIONS
MIXES = [
    mix
    for size in range(len(VARIATIONS) + 1)
    for mix in itertools.combinations(VARIATIONS, size)
    if not {"skippable", "cancelable"} <= set(mix)
]


def played(rules, cards, **setting):
    """Every seat holds two of every card, and these go down in turn."""
    match = table(*[" ".join(KINDS * 2)] * setting.get("seats", 4), rules=rules, **setting)
    return play(match, [f"pl {card}" for card in cards.split()])


def facing(match):
    return match.to_act[0], match.view(None)["penalty"]


@pytest.mark.parametrize(
    ("written", "variations"),
    [
        (["Reversible", "chainable", "chainable"], ["chainable", "reversible"]),
        ("cancellable, multiple unlimited", ["cancelable", "multiple", "unlimited"]),
        (["chainable, loose_draw"], ["chainable", "loose_draw"]),
        (["strict"], []),
    ],
)
def test_a_host_names_the_variations(written, variations):
    assert start(GAME, rules=written).view(None)["variations"] == variations


@pytest.mark.parametrize(
    ("written", "reason"),
    [
        (["chainible"], "did you mean chainable"),
        (["skippable", "cancellable"], "keep one"),
        (["strict", "multiple"], "name it alone"),
        ([["multiple"]], "one value"),
        (["multiple"] * 33, "the most is 32"),
    ],
)
def test_a_bad_choice_of_variations_is_refused(written, reason):
    with pytest.raises(ConfigError, match=reason):
        start(GAME, rules=written)


def test_the_configured_variations_apply_unless_the_host_names_some(tmp_path):
    (tmp_path / GAME).mkdir()
    (tmp_path / GAME / "config.yml").write_text("default_rules: chainable")
    module = Catalog(tmp_path).module(GAME)
    chosen = [
        module.rules_with({"rules": named}).default_rules for named in ([], "", ["strict"], ["multiple"])
    ]
    assert chosen == [("chainable",), ("chainable",), (), ("multiple",)]


def test_the_guide_tells_of_the_variations_in_force():
    guide = (
        Library().texts("en", GAME).guide(start(GAME, rules="multiple loose_draw").game.rules.model_dump())
    )
    said = [phrase in guide.play for phrase in ("Multiple:", "play it at once", "Chainable:", "must wait")]
    assert said == [True, True, False, False]


@pytest.mark.parametrize(
    ("rules", "cards", "answers"),
    [
        ("strict", "y+2", ""),
        ("chainable", "y+2", "r+2 g+2 b+2 y+2 w+4"),
        ("chainable", "y+2 w+4g", "w+4"),
        ("reversible skippable", "y+2", "yr ys"),
        ("reversible cancelable", "w+4g", "gr gs"),
        ("reversible chainable", "y+2 b+2 br", "rr gr br yr"),
        ("reversible chainable", "w+4r rr gr", "rr gr br yr"),
        ("reversible cancelable", "y+2 yr", "rr gr br yr ys"),
        ("reversible skippable", "y+2 yr gr", "rr gr br yr"),
        ("reversible skippable", "y+2 yr gr yr", "rr gr br yr ys"),
        ("reversible skippable chainable", "y+2 ys", "rs gs bs yr ys"),
        ("reversible skippable", "y+2 ys gs", "rs gs bs ys"),
    ],
)
def test_the_cards_that_answer_a_penalty(rules, cards, answers):
    assert played(rules, cards).game.playable() == answers.split()


@pytest.mark.parametrize(
    ("rules", "cards", "seat", "penalty", "then"),
    [
        ("chainable", "y+2 w+4g", C, 6, D),
        ("chainable", "y+2 b+2 r+2", D, 6, A),
        ("reversible", "y+2 yr", A, 2, D),
        ("reversible chainable", "w+4r rr gr", B, 4, C),
        ("skippable", "y+2 ys", C, 2, D),
        ("skippable", "w+4r rs", C, 4, D),
        ("skippable reversible", "y+2 ys yr", B, 2, A),
        ("skippable reversible", "y+2 ys gs", D, 2, A),
        ("multiple", "y+2y+2", B, 4, C),
        ("multiple chainable reversible", "y+2 g+2g+2 grgr", B, 6, A),
    ],
)
def test_who_draws_a_penalty_that_cannot_be_challenged(rules, cards, seat, penalty, then):
    match = played(rules, cards)
    assert facing(match) == (seat, penalty)
    with pytest.raises(IllegalMove, match="challenge only"):
        match.play(seat, "ch")
    held = counts(match)[seat]
    play(match, ["pa"])
    assert (counts(match)[seat] - held, facing(match)) == (penalty, (then, 0))


def test_a_penalty_is_reversed_between_two_players_too():
    match = played("reversible", "y+2 yr", seats=2)
    assert (facing(match), match.view(None)["direction"]) == ((A, 2), -1)


def test_a_cancelled_penalty_is_drawn_by_nobody():
    match = played("cancelable chainable", "y+2 g+2 gs")
    assert (facing(match), counts(match)) == ((D, 0), [107, 107, 107, 108])
    assert match.seen(None)[-1] == {"type": "cancelled", "seat": C, "count": 4}
    assert {"pl g1", "pl bs", "pe"} <= set(match.legal(D))


def test_several_skips_or_reverses_act_once_and_wilds_take_one_colour():
    assert played("multiple", "ysys").to_act == (C,)
    assert played("multiple", "yryr").to_act == (D,)
    assert played("multiple", "wwr").view(None)["colour"] == "r"
    assert table("y1 y1 y2", rules="multiple").play(A, "PL y1 y1") == "pl y1y1"


def test_a_drawn_card_may_be_played_alone_or_with_its_twins():
    assert play(table("y3 y7", pile="y7", rules="loose_draw"), ["pe"]).legal(A) == ["pl y7", "pa"]
    match = play(table("y3 y7", pile="y7", rules="loose_draw multiple"), ["pe"])
    assert match.legal(A) == ["pl y7", "pl y7y7", "pa"]


@pytest.mark.parametrize(("kept", "after"), [("y1", [9, 2, 2, 2]), ("g1", [1, 12, 2, 2])])
def test_two_wild_fours_are_challenged_as_one_play(kept, after):
    assert counts(play(table(f"w+4 w+4 {kept}", rules="multiple"), ["pl w+4w+4g", "ch"])) == after


def test_a_drawn_wild_four_is_judged_against_the_whole_hand():
    match = play(table("y1", pile="w+4 r1 r2 r3 r4", rules="loose_draw"), ["pe", "pl w+4g", "ch"])
    assert counts(match) == [5, 2, 2, 2]


def test_nobody_draws_in_the_hope_of_an_answer():
    match = play(table("y+2 b1", pile="g+2 b+2", rules="loose_draw chainable"), ["pl y+2", "pe"])
    assert (counts(match)[B], facing(match)) == (4, (C, 0))


def test_a_first_draw_two_may_be_reversed_onto_the_dealer():
    match = start_where(lambda match: match.game.penalty, GAME, 4, rules="reversible")
    reverse = match.game.colour + "r"
    match.game.hands[match.to_act[0]] = [reverse, "w"]
    play(match, [f"pl {reverse}"])
    assert facing(match) == (match.view(None)["dealer"], 2)


@pytest.mark.parametrize(
    ("rules", "last", "after"),
    [
        ("chainable", "g+2", [1, 0, 6, 2]),
        ("reversible", "yr", [3, 0, 2, 2]),
        ("skippable", "ys", [1, 0, 4, 2]),
        ("cancelable", "ys", [1, 0, 2, 2]),
    ],
)
def test_a_last_card_that_answers_a_penalty_still_acts(rules, last, after):
    match = play(table("y+2 b1", last, rules=rules), ["pl y+2", f"pl {last}"])
    assert (match.result.winners, counts(match)) == ((B,), after)


def test_a_time_out_never_answers_a_penalty_but_plays_a_drawn_card():
    match = played("chainable", "y+2")
    match.expire()
    assert kinds(match) == ["automatic", "penalised"]
    match = table("y7 b1", pile="y7", rules="loose_draw multiple")
    play(match, ["pe"]).expire()
    assert match.view(None)["last"] == {"seat": A, "cards": ["y7"]}


def test_unlimited_cards_never_run_out():
    match = start(GAME, 10, hand_size=10, rules="unlimited")
    drawn = match.game.piles.draw(500)
    assert (len(drawn), match.view(None)["pile"], set(drawn) <= set(DECK)) == (500, None, True)


def test_every_mix_keeps_its_cards_through_late_joins_and_is_won_by_a_bot():
    assert len(MIXES) == 96
    for number, mix in enumerate(MIXES):
        match = start(GAME, 2 + number % 3, number, rules=list(mix), hand_size=4)
        for step, _ in enumerate(random_walk(match, number, steps=40)):
            game = match.game
            if step % 20 == 10 and game.colour and not game.penalty and not match.result:
                match.join()
        play_out(match, [code(GAME, "bot").choose] * match.seats, random.Random(number))
        assert match.result.reason == "empty_hand", mix
        if "unlimited" not in mix:
            cards = itertools.chain(game.piles.stock, game.piles.discards, *game.hands)
            assert Counter(cards) == Counter(DECK), mix
