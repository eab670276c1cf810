import random
from itertools import combinations, combinations_with_replacement

import pytest
from pokerkit import StandardHighHand

from stakehall.engine.events import plain
from stakehall.holdem import DECK
from stakehall.holdem.cards import RANKS
from stakehall.holdem.events import HandNamed, PotWon
from stakehall.holdem.names import Phrase, name_of, spell, winning_name
from stakehall.holdem.strength import best_five, strength
from stakehall.texts import Library
from tests.support.holdem import cards, deal

LADDER = {
    "As Kd 9c 7h 5s 3d 2c": "Ace high",
    "7s 7d": "Pair of Sevens",
    "Ks Kd 7c 7h 5s 5d 2c": "Two pair, Kings and Sevens",
    "6s 6d 6c Ah Ks": "Three of a kind, Sixes",
    "As 2d 3c 4h 5s Kd Qc": "Straight, Five high",
    "As 9s 7s 4s 2s 3d 5c": "Flush, Ace high",
    "Ks Kd Kc 7h 7s 7d Ac": "Full house, Kings full of Sevens",
    "9s 9d 9c 9h As Ad Ac": "Four of a kind, Nines",
    "5s 6s 7s 8s 9s As Td": "Straight flush, Nine high",
    "Ts Js Qs Ks As": "Royal flush",
}


def every_five_card_strength():
    for ranks in combinations_with_replacement(RANKS, 5):
        if len(set(ranks)) > 1:
            yield strength(rank + suit for rank, suit in zip(ranks, "cdhsc", strict=True))
    for ranks in combinations(RANKS, 5):
        yield strength(rank + "s" for rank in ranks)


def test_each_kind_has_its_name_and_beats_the_one_before():
    strengths = [strength(cards(hand)) for hand in LADDER]
    assert strengths == sorted(set(strengths))
    assert [spell(name_of(value)) for value in strengths] == list(LADDER.values())


def test_straights_do_not_wrap():
    assert spell(name_of(strength(cards("Qs Kd Ac 2h 3s")))) == "Ace high"


def test_five_cards_make_7462_different_hands():
    assert len(set(every_five_card_strength())) == 7462


def test_seven_cards_rank_as_in_pokerkit():
    chance = random.Random(0)
    # Narrow decks bring the rare kinds.
    decks = [DECK, DECK[:20], DECK[::2], DECK[:16] + DECK[-4:], DECK[::4]]
    hands = sorted((chance.sample(deck, 7) for deck in decks for _ in range(120)), key=strength)
    theirs = [StandardHighHand.from_game("".join(hand)) for hand in hands]
    for at, hand in enumerate(hands[1:], 1):
        assert theirs[at] >= theirs[at - 1]
        assert (theirs[at] == theirs[at - 1]) == (strength(hand) == strength(hands[at - 1]))
        assert strength(best_five(hand)) == strength(hand)


@pytest.mark.parametrize(
    ("winner", "beaten", "board", "name"),
    [
        ("AsKd", "AhQc", "9c 7s 5h 3d 2c", "Ace high, King kicker"),
        ("2s5d", "2h4c", "2c As Kh", "Pair of Twos, Five kicker"),
        ("KsAd", "KhQc", "Kc 7s 7h 3d 2c", "Two pair, Kings and Sevens, Ace kicker"),
        ("6sJd", "6h9c", "6c 6d Ah 3d 2c", "Three of a kind, Sixes, Jack kicker"),
        ("As2d", "KhKc", "9c 9d 9h 9s 2c", "Four of a kind, Nines, Ace kicker"),
        ("KsAd", "QhQc", "Kc 7s 5h 3d 2c", "Pair of Kings"),
        ("Ks2d", "Qs2c", "As 9s 7s 4s 3d", "Flush, Ace high"),
    ],
)
def test_a_kicker_is_named_only_where_it_decided(winner, beaten, board, name):
    assert spell(winning_name(strength(cards(winner + board)), strength(cards(beaten + board)))) == name


def test_each_pot_names_its_own_kicker():
    hand = deal([100, 200, 200], "raise 100, raise 200, call", "AsQd AhKc 8s6h", "Ac 7d 9c 3d 2h")
    wins = [(win.label, spell(win.name)) for win in hand.history if isinstance(win, PotWon)]
    assert wins == [("side_pot", "Pair of Aces"), ("main_pot", "Pair of Aces, King kicker")]


def test_the_texts_say_every_name_as_the_table_does_and_have_spanish_for_it():
    names = {name_of(value) for value in every_five_card_strength()}
    names.add((Phrase("pair", "fives"), Phrase("kicker", "king")))
    english, spanish = (Library().texts(language, "poker") for language in ("en", "es"))
    for name in names:
        values = {"seat": 0, "name": plain(HandNamed(0, name))["name"]}
        assert english.say("log.hand_named", values, ["Ann"]) == f"Ann has {spell(name)}."
        assert spell(name) not in spanish.say("log.hand_named", values, ["Ann"])
    values = plain(HandNamed(0, (Phrase("two_pair", "kings", "sevens"), Phrase("kicker", "ace"))))
    line = spanish.say("log.hand_named", values, ["Ana"])
    assert line == "Ana tiene Doble pareja de Reyes y Sietes, As de desempate."
