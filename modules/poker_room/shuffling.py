"""The players' part in each deal: their pledges, and the deck that is sealed for them between two hands."""

from stakehall.engine import IllegalMove, Json, RandomStream
from stakehall.engine.events import EntropyMixed, EntropyRevealed
from stakehall.engine.room import Refused
from stakehall.engine.shuffle import Shuffle
from stakehall.holdem import PACK
from stakehall.rules.seal import SealedDeal, SealedDeck
from stakehall.rules.seal.deck import seal_of
from stakehall.rules.seal.events import DeckSetAside, DeckShuffled

from .seating import Seating
from .state import NextDeck

MOST_UNDEALT_MS = 600_000
"""How long a sealed deck waits for the wallet. Only a room with a deadline hears of a restored backup."""
_DECK_TIMER = "deck"


class Shuffling(Seating):
    _is_waiting = False
    """Whether the pause in progress is only for a reveal."""

    def load(self, saved: Json) -> None:
        super().load(saved)
        if sealed := self.state.next_deck:
            self.shuffler.round = sealed.shuffle
            self.set_timer(_DECK_TIMER, MOST_UNDEALT_MS, self.set_deck_aside)

    def close(self) -> None:
        super().close()
        self.set_deck_aside()

    def come_back(self, number: int, entry: str) -> None:
        seat = self.state.seats[number]
        if seat.away_until is not None and self.is_sealed_without(number):
            seat.missed_a_hand = True  # or going away until the pause would dodge a blind
        super().come_back(number, entry)

    @property
    def has_sealed_deck(self) -> bool:
        return self.state.next_deck is not None

    @property
    def wants_seed(self) -> bool:
        if self.in_hand or self.has_sealed_deck or not any(seat.pledge for seat in self.state.seats.values()):
            return False
        numbers = self.state.next_players()
        return len(numbers) >= 2 and any(self.state.seats[number].pledge for number in numbers)

    def take_seed(self, seed: bytes) -> None:
        seats = {number: self.state.seats[number] for number in self.state.next_players()}
        pledges = [seats[each].pledge if each in seats else None for each in range(len(self.players))]
        seal = seal_of(_deck_from(seed).leaves, self.hands + 1, seats, pledges)
        shuffle = Shuffle(pledges, seal, deck=self.hands + 1)
        self.shuffler.open_round(shuffle)
        players = {number: seat.player for number, seat in seats.items()}
        self.state.next_deck = NextDeck(seed.hex(), players, shuffle)

    def take_pledge(self, player: str, pledge: str) -> None:
        if self.version >= 3:
            self.state.find(player)[1].pledge = pledge

    def check_reveal(self, player: str | None, move: str) -> int:
        """Returns the seat that the reveal is for. Raises IllegalMove."""
        if (number := self.state.seat_of(player)) is None:
            raise Refused("not_seated", "you have no seat in this room; sit first")
        if not (sealed := self.state.next_deck) or sealed.players.get(number) != player:
            raise IllegalMove("no deck is waiting for your reveal")
        sealed.shuffle.check(number, move)
        return number

    def reveal(self, player: str | None, move: str) -> None:
        number, shuffle = self.check_reveal(player, move), self.shuffler.round
        assert shuffle
        shuffle.reveals[number], self.state.seats[number].pledge = shuffle.check(number, move)
        self.emit(EntropyRevealed(number))
        if self._is_waiting and not self._may_be_revealed():
            self.clocks.phase = None

    def is_sealed_without(self, number: int) -> bool:
        sealed = self.state.next_deck
        return sealed is not None and sealed.players.get(number) != self.state.seats[number].player

    def seats_to_deal(self) -> list[int]:
        """Nobody joins a deck that is sealed: with the reveals, the hall could pick its own player's seat."""
        if not self.has_sealed_deck:
            return self.state.next_players()
        seats = sorted(self.state.seats.items())
        return [number for number, seat in seats if seat.wants_cards and not self.is_sealed_without(number)]

    def wait_for_reveals(self) -> bool:
        """Pauses if one may still come in time, and says whether it did."""
        shuffle = self.shuffler.round
        if shuffle and self._may_be_revealed() and shuffle.until_ms > self.now_ms:
            self._is_waiting = True
            self.pause(shuffle.until_ms - self.now_ms, self.await_checkpoint)
        return self._is_waiting

    def next_deal(self) -> SealedDeal | None:
        """Ends the shuffle of the hand that begins now. Returns None if nobody had pledged for it."""
        state = self.state
        sealed, state.next_deck = state.next_deck, None
        waited, state.redealt = state.redealt, []
        if not sealed:
            return None
        self.cancel_timer(_DECK_TIMER)
        sealed.shuffle.is_closed = True
        self.emit(EntropyMixed(sealed.shuffle.pledges, sealed.shuffle.reveals))
        for number in sealed.shuffle.left_out:
            if (seat := state.seats.get(number)) and seat.pledge == sealed.shuffle.pledges[number]:
                seat.pledge = None
        redealt = tuple(number for number, player in sealed.players.items() if player in waited)
        terms = DeckShuffled(self.hands, tuple(sealed.players), redealt)
        return SealedDeal(self, PACK, _deck_from(bytes.fromhex(sealed.seed)), terms)

    def set_deck_aside(self) -> None:
        """A pledge that was not revealed goes too, since its reveal may have been on its way."""
        state = self.state
        if not (sealed := state.next_deck):
            return
        state.next_deck = self.shuffler.round = None
        self.cancel_timer(_DECK_TIMER)
        for seat in state.seats.values():
            if seat.pledge in sealed.shuffle.pledges:
                seat.pledge = None
        revealed = tuple(number for number in sealed.players if sealed.shuffle.reveals[number])
        waited = {*state.redealt, *(sealed.players[number] for number in revealed)}
        state.redealt = sorted(waited & {seat.player for seat in state.seats.values()})
        self.emit(DeckSetAside(self.hands + 1, revealed))

    def _may_be_revealed(self) -> bool:
        """Whether anybody who is awaited still has their seat."""
        awaited = self.shuffler.round.awaiting if self.shuffler.round else ()
        return any(number in self.state.seats and not self.is_sealed_without(number) for number in awaited)


def _deck_from(seed: bytes) -> SealedDeck:
    return SealedDeck(PACK.cards, RandomStream(seed, "deal"))
