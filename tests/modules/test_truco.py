import random

import pytest

from stakehall.engine import ConfigError
from stakehall.engine.selfplay import at_random, play_out
from tests.support.matches import code, play, start
from tests.support.trials import assert_range

GAME = "truco"
CARDS = code(GAME, "cards")
E, R, F = ENVIDOS = ["envido", "real envido", "falta envido"]
TWO = "7o 6o 1e", "12c 11c 7b"
FOUR = *TWO, "4b 5c 6e", "4c 5e 6b"


def table(*hands, mano=0, scores=(0, 0), **options):
    match = start(GAME, len(hands), **options)
    match.game.mano, match.game.scores = mano, list(scores)
    match.game.begin_hand([hand.split() for hand in hands])
    return match


def lay(match, cards):
    return play(match, [f"play {card}" for card in cards.split()])


def scores(match):
    return match.view(None)["scores"]


def calls(match):
    return [move for move in match.legal(match.to_act[0]) if not move.startswith("play")]


def counts(match):
    return [(read["seat"], read["count"]) for read in match.view(None)["counts"]]


@pytest.mark.parametrize(
    ("cards", "envido", "flor"),
    [
        ("7o 6o 1e", 33, None),
        ("12c 11c 7b", 20, None),
        ("7e 5b 12o", 7, None),
        ("10e 11b 12o", 0, None),
        ("7c 5c 2c", 32, 34),
    ],
)
def test_counts(cards, envido, flor):
    assert (CARDS.envido_count(cards.split()), CARDS.flor_count(cards.split())) == (envido, flor)


def test_the_strength_of_the_cards():
    ladder = ["1e", "1b", "7e", "7o", "3c", "2c", "1o", "12e", "11e", "10e", "7c", "6o", "5o", "4o"]
    assert [CARDS.STRENGTH[card] for card in ladder] == list(range(14, 0, -1))
    assert len(CARDS.STRENGTH) == 40


@pytest.mark.parametrize("mano", [0, 1])
def test_who_takes_a_hand_from_its_tricks(mano):
    def winner(tricks):
        return CARDS.hand_winner([{"A": 2, "B": 1, "P": None}[trick] for trick in tricks], mano)

    assert {winner(tricks) for tricks in ("AA", "AP", "PA", "ABA", "ABP", "PPA")} == {0}
    assert {winner(tricks) for tricks in ("A", "P", "AB", "PP")} == {None}
    assert (winner("ABB"), winner("BAP"), winner("PPP")) == (1, 1, mano)


@pytest.mark.parametrize(
    ("cards", "taker", "leader"), [("3e 2b 3o 4c", 0, 0), ("3e 3b 5o 4c", None, 0), ("4e 3b 5o 1e", 3, 3)]
)
def test_a_trick_for_four(cards, taker, leader):
    spare = ["10b 11c", "10c 11e", "10e 11o", "10o 11b"]
    match = lay(table(*(f"{card} {rest}" for card, rest in zip(cards.split(), spare, strict=True))), cards)
    assert (match.view(None)["takers"], match.to_act) == ([taker], (leader,))


def test_a_hand_ends_after_two_tricks_keeps_its_secrets_and_the_mano_moves_on():
    match = lay(table(*TWO), "1e 7b 7o 11c")
    view = match.view(None)
    assert (view["scores"], view["winner"], view["held"], match.deadline) == ([1, 0], 0, [1, 1], 3000)
    assert (view["hand"], match.view(1)["hand"]) == ([], ["12c"])
    match.expire()
    assert (match.view(None)["mano"], match.to_act) == (1, (1,))


@pytest.mark.parametrize(
    ("moves", "after"),
    [
        ("truco, decline", [1, 0]),
        ("truco, retruco, decline", [0, 2]),
        ("truco, retruco, vale cuatro, decline", [3, 0]),
        ("truco, accept, deck", [0, 2]),
        ("truco, retruco, vale cuatro, accept, play 1e, play 7b, play 7o, play 11c", [4, 0]),
        ("deck", [0, 2]),
        ("envido, decline, deck", [1, 1]),
        ("play 1e, deck", [1, 0]),
    ],
)
def test_what_a_hand_pays(moves, after):
    match = play(table(*TWO), moves.split(", "))
    assert (scores(match), match.to_act) == (after, ())


def test_only_the_side_that_accepted_may_raise_and_either_of_its_seats():
    match = play(table(*FOUR), ["truco", "accept"])
    assert (match.to_act, calls(match)) == ((0,), ["deck"])
    assert calls(lay(match, "1e")) == ["retruco", "deck"]
    play(lay(match, "7b 4b"), ["retruco"])
    assert (match.to_act, calls(match)) == ((0,), ["accept", "decline", "vale cuatro"])
    assert play(match, ["vale cuatro"]).to_act == (3,)
    assert (calls(play(match, ["accept"])), match.view(None)["worth"]) == (["deck"], 4)


def test_envido_comes_first_and_the_truco_is_still_to_be_answered():
    match = play(table(*TWO), ["truco", "envido"])
    assert (match.to_act, calls(match)) == ((0,), ["accept", "decline", *ENVIDOS])
    play(match, ["decline"])
    assert (scores(match), match.legal(1)) == ([0, 1], ["accept", "decline", "retruco"])


def test_a_seat_that_has_played_may_answer_truco_with_envido_on_all_three_cards():
    match = play(table(*TWO), ["play 7o", "truco", "envido", "accept"])
    assert (scores(match), counts(match), match.to_act) == ([2, 0], [(0, 33)], (0,))


@pytest.mark.parametrize("moves", ["play 1e, play 7b", "truco, accept", "truco, retruco", "envido, accept"])
def test_envido_closes(moves):
    assert not set(ENVIDOS) & set(calls(play(table(*TWO), moves.split(", "))))


@pytest.mark.parametrize(
    ("chain", "accepted", "declined", "raises"),
    [
        ([E], 2, 1, [E, R, F]),
        ([R], 3, 1, [F]),
        ([E, E], 4, 2, [R, F]),
        ([E, R], 5, 2, [F]),
        ([E, E, R], 7, 4, [F]),
        ([F], 15, 1, []),
        ([E, F], 15, 2, []),
        ([R, F], 15, 3, []),
        ([E, E, F], 15, 4, []),
        ([E, R, F], 15, 5, []),
        ([E, E, R, F], 15, 7, []),
    ],
)
def test_envido_chains(chain, accepted, declined, raises):
    match = play(table(*TWO), chain)
    assert calls(match) == ["accept", "decline", *raises]
    assert scores(play(match, ["accept"])) == [accepted, 0]
    match = play(table(*TWO), [*chain, "decline"])
    assert (scores(match)[1 - len(chain) % 2], counts(match), match.to_act) == (declined, [], (0,))


def test_the_falta_is_what_the_leading_side_lacks():
    assert scores(play(table(*TWO[::-1], scores=(11, 4)), [E, F, "accept"])) == [11, 8]


def test_the_match_ends_in_mid_hand():
    assert play(table(*TWO, scores=(14, 14)), ["truco", "envido", "decline"]).result.winners == (1,)


def test_counts_are_read_from_the_mano_and_only_a_better_one_is_shown():
    match = play(table("7o 4o 1e", "2c 3c 7b", "10e 11e 4b", "6b 5b 12o", mano=1), [E, "accept"])
    assert (counts(match), scores(match)) == ([(1, 25), (3, 31)], [0, 2])
    assert [event["count"] for event in match.seen(0) if event["type"] == "counted"] == [25, 31]


def test_a_lone_flor_is_compulsory_scores_three_and_closes_envido():
    match = table("7o 6o 1e", "7c 5c 2c", flor=True)
    assert (match.legal(1), match.view(1)["flor"], match.view(0)["flor"]) == (["flor"], 34, None)
    match.expire()
    assert (scores(match), counts(match), match.to_act, calls(match)) == ([0, 3], [], (0,), ["truco", "deck"])
    assert scores(play(match, ["deck"])) == [0, 4]


def test_without_flor_three_of_a_suit_are_only_an_envido():
    match = table("7c 5c 2c", "7o 6o 1e")
    assert (calls(match), match.view(0)["envido"], match.view(0)["flor"]) == (
        [*ENVIDOS, "truco", "deck"],
        32,
        None,
    )


@pytest.mark.parametrize(
    ("chain", "accepted", "declined", "raises"),
    [
        (["flor"], 4, [3, 0], ["contraflor", "contraflor al resto"]),
        (["flor", "contraflor"], 6, [0, 4], ["contraflor al resto"]),
        (["flor", "contraflor al resto"], 15, [0, 4], []),
        (["flor", "contraflor", "contraflor al resto"], 15, [6, 0], []),
    ],
)
def test_flor_chains_run_between_each_sides_first_holder_and_a_partner_competes(
    chain, accepted, declined, raises
):
    hands = "1c 2c 3c", "4c 5e 6b", "7o 6o 5o", "1b 2b 7b"
    match = play(table(*hands, flor=True), chain)
    assert (match.to_act, calls(match)) == ((3 * (len(chain) % 2),), ["accept", "decline", *raises])
    assert (scores(play(match, ["accept"])), counts(match)) == ([accepted, 0], [(0, 26), (2, 38)])
    match = play(table(*hands, flor=True), [*chain, "decline"])
    assert (scores(match), match.to_act) == (declined, (0,))


def test_a_time_out_declines_or_plays_the_earliest_weakest_card():
    match = play(table("1e 4o 4c", TWO[1]), [E])
    match.expire()
    match.expire()
    assert (scores(match), match.view(None)["tricks"]) == ([1, 0], [[{"seat": 0, "card": "4c"}]])


def test_partners_win_and_lose_together():
    assert play(table(*FOUR, scores=(0, 14)), ["deck"]).result.winners == (1, 3)
    match = table(*FOUR)
    match.play(3, "resign")
    assert match.result.winners == (0, 2)


def test_three_never_play():
    with pytest.raises(ValueError, match="seats 2, 4, not 3"):
        start(GAME, 3)
    with pytest.raises(ConfigError, match="write 2 or 4"):
        start(GAME, players=3)


def test_the_bound_is_29_hands():
    assert start(GAME, 4).game.bound_ms() == 29 * (23 * 30_000 + 3000)


@pytest.mark.parametrize(("seats", "flor"), [(2, False), (4, True)])
def test_the_bot_beats_random_play(seats, flor):
    matches = [start(GAME, seats, number, flor=flor) for number in range(30)]
    for number, match in enumerate(matches):
        play_out(match, [code(GAME, "bot").choose, at_random] * (seats // 2), random.Random(number))
    assert sum(0 in match.result.winners for match in matches) >= 22


def test_config_ranges():
    assert_range(GAME, "points", 5, 40)
