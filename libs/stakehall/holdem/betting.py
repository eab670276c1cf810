"""The chips of one hand, and who may do what with them in the present round."""

import re
from collections.abc import Sequence

from stakehall.engine import IllegalMove

_RAISE = re.compile(r"(?:raise|bet|wager) ([1-9][0-9]{0,29})")


class Betting:
    def __init__(self, stacks: Sequence[int], big_blind: int) -> None:
        self.big_blind = big_blind
        self.stacks = list(stacks)
        """The chips that each seat has behind."""
        self.put_in = [0] * len(stacks)
        """Over the whole hand, this round's bets included."""
        self.live = list(range(len(stacks)))
        self.begin_round(price=big_blind)

    def begin_round(self, price: int = 0) -> None:
        self.bets = [0] * len(self.stacks)
        self.acted = [False] * len(self.stacks)
        self.price = price
        """The bet to match."""
        self.step = self.big_blind
        """The smallest full raise."""
        self.raisers: list[int] = []

    @property
    def with_chips(self) -> list[int]:
        return [seat for seat in self.live if self.stacks[seat]]

    def to_call(self, seat: int) -> int:
        return min(self.price - self.bets[seat], self.stacks[seat])

    def raise_range(self, seat: int) -> tuple[int, int] | None:
        """The least and the most that a seat may raise to, if it may raise."""
        most = self.bets[seat] + self.stacks[seat]
        answerable = any(
            self.bets[other] + self.stacks[other] > self.price for other in self.live if other != seat
        )
        if most > self.price and answerable and self._is_open_to(seat):
            return min(self.price + self.step, most), most
        return None

    def legal(self, seat: int) -> list[str]:
        raises = [f"raise {total}" for total in dict.fromkeys(self.raise_range(seat) or ())]
        return ["fold", "call" if self.to_call(seat) else "check", *raises]

    def accept(self, seat: int, move: str) -> str:
        """The move in one of its four main forms, or IllegalMove."""
        move = " ".join(move.lower().split()) if isinstance(move, str) else ""
        owed, raises = self.to_call(seat), self.raise_range(seat)
        passive = "call" if owed else "check"
        if move in ("fold", passive):
            return move
        if move == "allin" and raises:
            return f"raise {raises[1]}"
        if move == "allin" and owed and (owed == self.stacks[seat] or self._is_open_to(seat)):
            return "call"
        if raises and (found := _RAISE.fullmatch(move)) and raises[0] <= int(found[1]) <= raises[1]:
            return f"raise {found[1]}"
        sizes = " to ".join(map(str, dict.fromkeys(raises or ())))
        choices = f"fold, {passive} or raise {sizes}" if raises else f"fold or {passive}"
        raise IllegalMove(f"that is not a legal move now; choose {choices}")

    def pay(self, seat: int, chips: int) -> None:
        self.stacks[seat] -= chips
        self.bets[seat] += chips
        self.put_in[seat] += chips

    def raise_to(self, seat: int, total: int) -> None:
        self.pay(seat, total - self.bets[seat])
        self.step = max(self.step, total - self.price)
        self.price = total
        self.raisers.append(seat)

    def pass_turn(self, first: int) -> int | None:
        """The seat to act, looking leftwards from `first`; None when the round is over."""
        waiting = self.with_chips
        alone = len(waiting) == 1
        if len(self.live) == 1:
            return None
        if alone:
            # With nobody left to bet against, a short or folded blind is no reason to pay more.
            self.price = max(self.bets[seat] for seat in self.live)
        due = [seat for seat in waiting if self.bets[seat] < self.price or not (alone or self.acted[seat])]
        return min(due, key=lambda seat: (seat - first) % len(self.stacks), default=None)

    def return_uncalled(self) -> tuple[int, int]:
        """Gives the top contributor whatever nobody matched. Returns that seat and the chips, perhaps 0."""
        *_, second, most = sorted(self.put_in)
        seat = self.put_in.index(most)
        self.pay(seat, second - most)
        return seat, most - second

    def _is_open_to(self, seat: int) -> bool:
        """Short all-ins reopen the betting only once they add up to a full raise."""
        return not self.acted[seat] or self.price - self.bets[seat] >= self.step
