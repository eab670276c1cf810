"""A bot's turn, in the terms that it reasons in."""

from dataclasses import dataclass
from typing import Self

from stakehall.holdem.view import HandView, Offer, Player


@dataclass(frozen=True)
class Plan:
    move: str
    close: bool = False
    """Whether it was nearly a fold instead of a call, or the reverse."""


@dataclass(frozen=True)
class Spot:
    view: HandView
    me: Player
    hole: tuple[str, ...]
    offer: Offer
    rivals: list[Player]

    @classmethod
    def of(cls, view: HandView, seat: int) -> Self:
        me = next(player for player in view.players if player.seat == seat)
        if not (me.cards and view.offer):
            raise ValueError(f"seat {seat} is not to act in this view")
        rivals = [player for player in view.players if player is not me and player.status != "folded"]
        return cls(view, me, me.cards, view.offer, rivals)

    @property
    def heads_up(self) -> bool:
        return len(self.view.players) == 2

    @property
    def big_blind(self) -> int:
        return self.view.blinds[1]

    @property
    def at_stake(self) -> int:
        """The most that it can lose in this round."""
        return min(self.me.bet + self.me.stack, max(rival.bet + rival.stack for rival in self.rivals))

    @property
    def pot(self) -> int:
        """Without the part of any bet that it cannot cover."""
        reach = self.me.bet + self.me.stack
        return sum(self.view.pots) - sum(max(0, rival.bet - reach) for rival in self.rivals)

    @property
    def pot_odds(self) -> float:
        """The equity at which a call breaks even."""
        return self.offer.to_call / (self.pot + self.offer.to_call)

    @property
    def stay(self) -> str:
        return "call" if self.offer.to_call else "check"

    @property
    def give_up(self) -> str:
        return "fold" if self.offer.to_call else "check"

    def raise_to(self, total: float) -> str:
        """The nearest legal move. A raise that would leave too little to fold with goes all-in."""
        if not (raises := self.offer.raises):
            return self.stay
        chips = raises.all_in if total > 0.6 * raises.all_in else round(total)
        return f"raise {max(chips, raises.least)}"
