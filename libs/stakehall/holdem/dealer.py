"""Runs one hand on a game: shuffles and seals, asks each seat in turn, tells the table, paces a run-out."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from stakehall.engine import Game
from stakehall.holdem import events
from stakehall.holdem.cards import BOARD_SIZE, DECK
from stakehall.holdem.equity import run_out_percents
from stakehall.holdem.lineup import Lineup
from stakehall.holdem.pack import stacked_for
from stakehall.holdem.view import HandView, view_hand, with_own_cards
from stakehall.rules.seal import SealedDeal, SealedDeck
from stakehall.rules.seal.deck import plain_seal
from stakehall.rules.seal.events import DeckSealed


@dataclass(frozen=True)
class Procedure:
    """How a table runs its hands."""

    turn_ms: int
    runout_pause_ms: int
    rabbit: bool
    equity_samples: int = 2000


class Dealer:
    """One for each hand. Keep it on the game, then call `begin`. Seats are the table's.

    `on_over` must leave the game with a pause or a result. `on_turn` is told of a seat just asked, and may
    move for it at once. Both are methods of the game, so that a match can be copied.

    With no `deal`, as when nobody has pledged, it draws a deck itself and deals from the top.
    """

    def __init__(
        self,
        game: Game[Any],
        lineup: Lineup,
        procedure: Procedure,
        *,
        deal: SealedDeal | None = None,
        on_over: Callable[[], None],
        on_turn: Callable[[int], None] | None = None,
    ) -> None:
        self.lineup = lineup
        self._deal = deal
        self._deck = deal.deck if deal else SealedDeck(DECK, game.random)
        self.hand = lineup.deal(stacked_for(lineup, deal) if deal else self._deck.cards, paced=True)
        self.rabbit: tuple[str, ...] = ()
        self._game = game
        self._procedure = procedure
        self._on_over = on_over
        self._on_turn = on_turn
        self._commitment = deal.seal if deal else plain_seal(self._deck.leaves)
        self._equities: dict[int, int] = {}
        self._told = 0
        self._public: tuple[object, HandView] | None = None
        """The spectator's view, which each seat's starts from, and the moment that it shows."""

    @property
    def over(self) -> bool:
        return self.hand.payoffs is not None

    @property
    def stacks(self) -> dict[int, int]:
        """Chips behind, and the finishing stacks once the hand is over."""
        return {seat: self.hand.stack(index) for index, seat in enumerate(self.lineup.seats)}

    def begin(self) -> None:
        lineup = self.lineup
        self._game.emit(
            events.HandBegun(
                lineup.number, lineup.seats, lineup.stacks, lineup.positions.button, *lineup.blinds
            )
        )
        if self._deal:
            self._deal.announce()
        else:
            self._game.emit(DeckSealed(self._commitment, self._deck.leaves))
        self._go_on()

    def automatic(self) -> str:
        """The move for a seat whose time ran out."""
        return "check" if "check" in self.hand.legal() else "fold"

    def play(self, move: str) -> None:
        """Moves for the seat that is to act."""
        self.hand.play(move)
        self._go_on()

    def can_fold(self, seat: int) -> bool:
        """Whether a seat is live, has chips, and may still bet."""
        return seat in self.lineup.seats and self.hand.can_fold(self.lineup.seats.index(seat))

    def is_all_in(self, seat: int) -> bool:
        return not self.over and self.stacks.get(seat) == 0

    def fold(self, seat: int) -> None:
        """Folds a seat that is leaving, in or out of turn. One that cannot fold is left as it is."""
        if not self.can_fold(seat):
            return
        turn = self.hand.to_act, self.hand.street
        self.hand.fold(self.lineup.seats.index(seat))
        if turn == (self.hand.to_act, self.hand.street):
            self._tell()  # The same turn goes on, and so does its clock.
        else:
            self._go_on()

    def view(self, seat: int | None, *, sees_all: bool = False) -> HandView:
        moment = (len(self.hand.history), self._equities, self.rabbit, sees_all)
        if not self._public or self._public[0] != moment:
            self._public = moment, self._view_from_outside(sees_all)
        return with_own_cards(self._public[1], self.hand, self.lineup, seat, sees_all)

    def _view_from_outside(self, sees_all: bool) -> HandView:
        return view_hand(
            self.hand,
            self.lineup,
            None,
            sees_all=sees_all,
            equities=self._equities,
            rabbit=self.rabbit,
            commitment=self._commitment,
        )

    def _go_on(self) -> None:
        self._tell()
        if self.hand.to_act is not None:
            seat = self.lineup.seats[self.hand.to_act]
            self._game.ask(seat, self._procedure.turn_ms)
            if self._on_turn:
                self._on_turn(seat)
        elif self.hand.running_out:
            self._show_equities()
            self._game.pause(self._procedure.runout_pause_ms, self._run_on)
        else:
            self._end()

    def _run_on(self) -> None:
        self.hand.run_on()
        self._go_on()

    def _end(self) -> None:
        if self._procedure.rabbit and self.hand.rabbit:
            self.rabbit = tuple(self.hand.rabbit)
            self._game.emit(events.RabbitShown(self.rabbit, self._deck.salts_of(self.rabbit)))
        self._game.emit(events.HandEnded(self.lineup.number, tuple(self.stacks.values())))
        self._on_over()

    def _tell(self) -> None:
        """Emits what the hand has recorded since last time."""
        for deed in self.hand.history[self._told :]:
            told = deed
            if isinstance(told, events.HoleDealt | events.HoleShown | events.BoardDealt):
                told = replace(told, salts=self._deck.salts_of(told.cards))
            if not isinstance(told, events.BoardDealt) and told.seat != self.lineup.seats[told.seat]:
                told = replace(told, seat=self.lineup.seats[told.seat])
            self._game.emit(told, to=[told.seat] if isinstance(told, events.HoleDealt) else None)
            # A run-out's last figures belong after its river and before the pots are won.
            if self._equities and isinstance(told, events.BoardDealt) and len(self.hand.board) == BOARD_SIZE:
                self._show_equities()
        self._told = len(self.hand.history)

    def _show_equities(self) -> None:
        hand = self.hand
        seats = tuple(self.lineup.seats[index] for index in hand.betting.live)
        holes = [hand.hole(index) for index in hand.betting.live]
        percents = tuple(run_out_percents(holes, hand.board, self._procedure.equity_samples))
        self._equities = dict(zip(seats, percents, strict=True))
        self._game.emit(events.EquityShown(seats, percents))
