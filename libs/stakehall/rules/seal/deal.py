"""One hand's cards, from a sealed deck."""

from collections.abc import Iterable, Sequence
from typing import Any

from stakehall.engine import Game
from stakehall.rules.seal.deck import PublicShuffle, SealedDeck, seal_of
from stakehall.rules.seal.events import CardsOpened, DeckSealed, DeckShuffled
from stakehall.rules.seal.pack import Pack


class SealedDeal:
    """Made once the deck's shuffle is over. A deck that nobody pledged for is dealt with no reveals."""

    def __init__(self, game: Game[Any], pack: Pack, deck: SealedDeck, terms: DeckShuffled) -> None:
        latest = game.shuffler.round
        pledges, reveals = (
            (latest.pledges, latest.reveals) if latest and latest.deck == terms.deck else ((), ())
        )
        self.deck = deck
        self.seal = seal_of(deck.leaves, terms.deck, terms.seats, pledges)
        self.shuffle = PublicShuffle(self.seal, reveals, len(deck.cards), pack.hand_size)
        self._game = game
        self._terms = terms

    def announce(self) -> None:
        """Shows the seal. It must come before any card is opened."""
        self._game.emit(DeckSealed(self.seal, self.deck.leaves))
        self._game.emit(self._terms)

    def hand(self, seat: int) -> list[str]:
        return [self.deck.cards[place] for place in self.shuffle.hand(seat)]

    @property
    def common(self) -> list[str]:
        """The cards that go to no seat. Open them from the first on."""
        return [self.deck.cards[place] for place in self.shuffle.common(self._terms.seats)]

    def open(self, seat: int | None, cards: Sequence[str], *, to: Iterable[int] | None = None) -> None:
        """Proves some of a seat's cards, or the next common cards, to whoever is about to see them."""
        self._game.emit(CardsOpened(seat, tuple(cards), self.deck.salts_of(cards)), to=to)
