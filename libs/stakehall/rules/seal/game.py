"""The class that a card game extends when its folded cards must stay secret for ever."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from stakehall.engine import Game, RandomStream
from stakehall.engine.events import EventTypes
from stakehall.engine.game import R
from stakehall.engine.shuffle import Shuffle
from stakehall.rules.seal import events
from stakehall.rules.seal.deal import SealedDeal
from stakehall.rules.seal.deck import SealedDeck, public_stream, seal_of
from stakehall.rules.seal.events import DeckShuffled
from stakehall.rules.seal.pack import Pack


class SealedGame(Game[R]):
    """Each hand begins with `next_deal`, and `pause_before_deal` comes between two hands."""

    event_types: ClassVar[EventTypes] = (events,)
    keeps_seed = True
    pack: ClassVar[Pack]

    _early: tuple[SealedDeck, DeckShuffled] | None = None
    """The next deck, if it has been sealed for somebody's pledge."""

    @property
    def is_next_deal_pledged(self) -> bool:
        return self._early is not None

    def before_start(self) -> None:
        self._seal_early(1)

    def pause_before_deal(self, number: int, length_ms: int, then: Callable[[], None]) -> None:
        """Seals that hand's deck, so that its reveals arrive during the pause. `then` deals it."""
        self._seal_early(number)
        self.pause(length_ms, partial(self.shuffler.wait, then))

    def next_deal(self, number: int) -> SealedDeal:
        """The cards of that hand, counted from 1."""
        (deck, terms), self._early = self._early or self._draw_deck(number), None
        return SealedDeal(self, self.pack, deck, terms)

    def first_seat_stream(self) -> RandomStream:
        """The hall's seed is never shown, so only the public shuffle can prove who starts."""
        if not (first := self.shuffler.round) or not first.seal:
            return self.random
        return public_stream(first.seal, first.reveals, "first")

    def _seal_early(self, number: int) -> None:
        pledges = [None if seat in self.out else pledge for seat, pledge in enumerate(self.shuffler.pledges)]
        if any(pledges):
            deck, terms = self._early = self._draw_deck(number)
            seal = seal_of(deck.leaves, number, terms.seats, pledges)
            self.shuffler.open_round(Shuffle(pledges, seal, deck=number))

    def _draw_deck(self, number: int) -> tuple[SealedDeck, DeckShuffled]:
        return SealedDeck(self.pack.cards, self.random), DeckShuffled(number, tuple(self.seats_in), ())
