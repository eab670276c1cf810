"""One hand of no-limit hold'em, with no clock, randomness or I/O."""

from collections.abc import Collection, Sequence
from typing import Self

from stakehall.engine import IllegalMove
from stakehall.holdem import events
from stakehall.holdem.betting import Betting
from stakehall.holdem.cards import BOARD_SIZE, DECK, STREETS, board_places, hole_places
from stakehall.holdem.names import name_of
from stakehall.holdem.pots import share_out, slices
from stakehall.holdem.strength import strength

MAX_SEATS = 9


class Hand:
    """Begin one with `Hand.deal`. Seats are numbered from 0, and all of them are dealt in."""

    def __init__(
        self, stacks: Sequence[int], button: int, big_blind: int, deck: Sequence[str], paced: bool
    ) -> None:
        self.seats = len(stacks)
        self.button = button
        self.deck = list(deck)
        self.betting = Betting(stacks, big_blind)
        self.board: list[str] = []
        self.to_act: int | None = None
        """None once betting is over for good."""
        self.shown: list[int] = []
        """The seats whose cards are face up, in the order of showing."""
        self.won = [0] * self.seats
        """Each seat's share of the pots. An uncalled bet is no part of it."""
        self.payoffs: list[int] | None = None
        """Net chips for each seat, once the hand is over."""
        self.history: list[events.Deed] = []
        self._paced = paced

    @classmethod
    def deal(
        cls,
        stacks: Sequence[int],
        button: int,
        blinds: tuple[int, int],
        deck: Sequence[str],
        *,
        dead_small: bool = False,
        posts: Collection[int] = (),
        paced: bool = False,
    ) -> Self:
        """Posts the blinds and deals from `deck`, top first.

        With `dead_small` the big blind is directly left of the button. Seats in `posts` post one live big
        blind, except heads-up. A `paced` hand waits for `run_on` before each street of a run-out.
        """
        _check_deal(stacks, button, blinds, deck, dead_small, posts)
        hand = cls(stacks, button, blinds[1], deck, paced)
        heads_up = hand.seats == 2
        big = (button + (1 if heads_up or dead_small else 2)) % hand.seats
        small = None if dead_small else (big - 1) % hand.seats
        extra = [] if heads_up else [seat for seat in hand._leftwards() if seat in posts and seat != big]
        if small is not None and small not in extra:
            hand._post(small, "small_blind", blinds[0])
        hand._post(big, "big_blind", blinds[1])
        for seat in extra:
            hand._post(seat, "extra_blind", blinds[1])
        hand.history += [events.HoleDealt(seat, hand.hole(seat)) for seat in hand._leftwards()]
        hand._go_on(big + 1)
        return hand

    @property
    def street(self) -> str:
        return STREETS[len(self.board)]

    @property
    def running_out(self) -> bool:
        """Whether a paced hand is waiting for `run_on`."""
        return self.to_act is None and self.payoffs is None

    @property
    def pots(self) -> list[int]:
        """As a table shows them, main pot first: only an all-in for less cuts off a side pot."""
        betting = self.betting
        all_in = [betting.put_in[seat] for seat in betting.live if not betting.stacks[seat]]
        if not all_in:
            return [sum(betting.put_in)]
        # Chips that only folded seats put in are no pot of their own.
        reach = max(betting.put_in[seat] + betting.stacks[seat] for seat in betting.live)
        return slices(betting.put_in, [*all_in, min(reach, max(betting.put_in))])

    @property
    def rabbit(self) -> list[str]:
        """The board cards that would have followed, once everyone else has folded."""
        return self._full_board[len(self.board) :] if len(self.betting.live) == 1 else []

    def hole(self, seat: int) -> tuple[str, ...]:
        first, second = hole_places(seat, self.button, self.seats)
        return self.deck[first], self.deck[second]

    def stack(self, seat: int) -> int:
        """Chips behind, and winnings once there are any."""
        return self.betting.stacks[seat] + self.won[seat]

    def strength(self, seat: int) -> int:
        return strength([*self.hole(seat), *self.board])

    def legal(self) -> list[str]:
        """Every whole number between the two raises listed is legal too."""
        return [] if self.to_act is None else self.betting.legal(self.to_act)

    def accept(self, move: str) -> str:
        """The move as a log spells it, or IllegalMove. It changes nothing."""
        return self.betting.accept(self._actor, move)

    def play(self, move: str) -> None:
        seat, betting = self._actor, self.betting
        verb, _, total = self.accept(move).partition(" ")
        if verb == "fold":
            self.fold(seat)
            return
        if verb == "check":
            self._record(events.Checked(seat))
        elif verb == "call":
            chips = betting.to_call(seat)
            betting.pay(seat, chips)
            self._record(events.Called(seat, chips))
        else:
            deed = events.Raised(seat, int(total)) if betting.price else events.Wagered(seat, int(total))
            betting.raise_to(seat, int(total))
            self._record(deed)
        betting.acted[seat] = True
        self._go_on(seat + 1)

    def can_fold(self, seat: int) -> bool:
        return self.to_act is not None and seat in self.betting.with_chips

    def fold(self, seat: int) -> None:
        """Folds a seat, in or out of turn. Its bet and the price stand."""
        actor = self._actor
        if not self.can_fold(seat):
            raise IllegalMove("only a live seat with chips can fold")
        self.betting.live.remove(seat)
        self.history.append(events.Folded(seat, in_turn=seat == actor))
        self._go_on(actor)

    def run_on(self) -> None:
        """Deals the next street of a run-out, and settles the hand with the river."""
        if not self.running_out:
            raise IllegalMove("the hand is not in a run-out")
        self._deal_street()
        if len(self.board) == BOARD_SIZE:
            self._show_down()

    @property
    def _actor(self) -> int:
        if self.to_act is None:
            raise IllegalMove("the betting is over")
        return self.to_act

    @property
    def _full_board(self) -> list[str]:
        return [self.deck[place] for place in board_places(self.seats)]

    def _leftwards(self, first: int | None = None) -> list[int]:
        """The live seats, from `first` or else from the button's left."""
        start = self.button + 1 if first is None else first
        return sorted(self.betting.live, key=lambda seat: (seat - start) % self.seats)

    def _post(self, seat: int, blind: str, size: int) -> None:
        chips = min(size, self.betting.stacks[seat])
        self.betting.pay(seat, chips)
        self._record(events.Posted(seat, blind, chips))

    def _record(
        self, deed: events.Posted | events.Checked | events.Called | events.Wagered | events.Raised
    ) -> None:
        self.history.append(deed)
        if not self.betting.stacks[deed.seat]:
            self.history.append(events.WentAllIn(deed.seat))

    def _go_on(self, first: int) -> None:
        self.to_act = self.betting.pass_turn(first)
        if self.to_act is None:
            self._end_round()

    def _end_round(self) -> None:
        betting = self.betting
        # Counted first: an all-in seat that gets chips back still has nobody to bet against.
        contenders = len(betting.with_chips)
        last_raiser = next((seat for seat in betting.raisers[-1:] if seat in betting.live), None)
        seat, chips = betting.return_uncalled()
        if chips:
            self.history.append(events.BetReturned(seat, chips))
        betting.begin_round()
        if len(betting.live) == 1:
            self._settle([events.PotTaken(betting.live[0], sum(betting.put_in))])
        elif contenders > 1 and len(self.board) < BOARD_SIZE:
            self._deal_street()
            self._go_on(self.button + 1)
        else:
            self._turn_up(last_raiser)

    def _turn_up(self, first: int | None) -> None:
        self.shown = self._leftwards(first)
        self.history += [events.HoleShown(seat, self.hole(seat)) for seat in self.shown]
        if len(self.board) == BOARD_SIZE:
            self._show_down()
        while self.running_out and not self._paced:
            self.run_on()

    def _deal_street(self) -> None:
        dealt = len(self.board)
        self.board = self._full_board[: max(3, dealt + 1)]
        self.history.append(events.BoardDealt(self.street, tuple(self.board[dealt:])))

    def _show_down(self) -> None:
        strengths = {seat: self.strength(seat) for seat in self._leftwards()}
        self.history += [events.HandNamed(seat, name_of(strengths[seat])) for seat in self.shown]
        self._settle(list(share_out(self.betting.put_in, strengths)))

    def _settle(self, wins: Sequence[events.PotWon | events.PotTaken]) -> None:
        self.history += wins
        for win in wins:
            self.won[win.seat] += win.amount
        self.payoffs = [won - paid for won, paid in zip(self.won, self.betting.put_in, strict=True)]


def _check_deal(
    stacks: Sequence[int],
    button: int,
    blinds: tuple[int, int],
    deck: Sequence[str],
    dead_small: bool,
    posts: Collection[int],
) -> None:
    if not 2 <= len(stacks) <= MAX_SEATS:
        raise ValueError(f"a hand has 2 to {MAX_SEATS} seats, not {len(stacks)}")
    if any(type(chips) is not int or chips < 1 for chips in (*stacks, *blinds)):
        raise ValueError("stacks and blinds are whole numbers above 0")
    if len(blinds) != 2 or blinds[0] > blinds[1]:
        raise ValueError("blinds are the small blind and then the big one")
    if any(type(seat) is not int or seat not in range(len(stacks)) for seat in (button, *posts)):
        raise ValueError(f"the button and those who post are seats from 0 to {len(stacks) - 1}")
    if len(deck) != len(DECK) or set(deck) != set(DECK):
        raise ValueError("a deck is 52 distinct cards, written like As, Td and 2c")
    if dead_small and len(stacks) == 2:
        raise ValueError("the small blind can be dead only with three or more seats")
