"""Provable dealing for card games that never show their seed. docs/sealed-decks.md specifies it.

The hall commits to a salted card at each place of the deck. The players' entropy then gives a public shuffle
of the places, and a card is proven by opening its place.
"""

from stakehall.rules.seal.deal import SealedDeal
from stakehall.rules.seal.deck import SealedDeck
from stakehall.rules.seal.game import SealedGame
from stakehall.rules.seal.pack import CardsInView, Pack

__all__ = ["CardsInView", "Pack", "SealedDeal", "SealedDeck", "SealedGame"]
