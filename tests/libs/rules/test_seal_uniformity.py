"""Chi-square tests of the sealed deal. `make proofs` gives each 200,000 deals."""

import os
from collections import Counter
from random import Random

import pytest

from stakehall.audit.randomness import FAILS_BELOW_P, chi_square_tail
from stakehall.engine import RandomStream
from stakehall.engine.shuffle import hash_of
from stakehall.holdem import PACK
from stakehall.rules.seal import SealedDeck
from stakehall.rules.seal.deck import PublicShuffle, seal_of
from tests.support.matches import code

DEALS = int(os.environ.get("PROOF_DEALS", "1000"))
SEATS = (0, 1)
PACKS = {"holdem": PACK, "truco": code("truco", "pack").PACK}


def least_p(pack, *, varying):
    """Over the first card of each seat, and the first common card. Seat 1 is the hall's own player."""
    chance, counts, secret = Random(varying), [Counter(), Counter(), Counter()], "00" * 32
    deck = SealedDeck(pack.cards, RandomStream(bytes(32), "deal"))
    for _ in range(DEALS):
        if varying == "hall":
            deck = SealedDeck(pack.cards, RandomStream(chance.randbytes(32), "deal"))
        elif varying == "player":
            secret = chance.randbytes(32).hex()
        reveals = [secret, "11" * 32]
        seal = seal_of(deck.leaves, 1, SEATS, map(hash_of, reveals))
        places = PublicShuffle(seal, reveals, len(pack.cards), pack.hand_size)
        for count, own in zip(counts, (*map(places.hand, SEATS), places.common(SEATS)), strict=True):
            count[deck.cards[own[0]]] += 1
    expected = DEALS / len(pack.cards)
    statistics = [sum((count[card] - expected) ** 2 for card in pack.cards) / expected for count in counts]
    return min(chi_square_tail(each, len(pack.cards) - 1) for each in statistics)


@pytest.mark.parametrize("pack", PACKS)
@pytest.mark.parametrize("varying", ["player", "hall"])
def test_cards_are_uniform_with_the_other_sides_entropy_held_fixed(pack, varying):
    print(f"least p of three, over {DEALS} deals: {(p := least_p(PACKS[pack], varying=varying)):.3f}")
    assert p >= FAILS_BELOW_P


def test_they_are_not_with_both_sides_held_fixed():
    assert least_p(PACKS["truco"], varying="nobody") < FAILS_BELOW_P
