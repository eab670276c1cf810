"""What happens in a hand. In a match's log, every seat is a seat of the table."""

from dataclasses import dataclass

from stakehall.holdem.names import Name

Cards = tuple[str, ...]
Salts = tuple[str, ...]
"""One for each card, which opens it against the hand's seal."""


@dataclass(frozen=True)
class HandBegun:
    number: int
    seats: tuple[int, ...]
    """Those dealt in, lowest first."""
    stacks: tuple[int, ...]
    """One for each of `seats`, before the blinds."""
    button: int
    small_blind: int
    big_blind: int


@dataclass(frozen=True)
class Posted:
    seat: int
    blind: str
    """small_blind, big_blind, or extra_blind from a player who is back."""
    amount: int


@dataclass(frozen=True)
class HoleDealt:
    """For that seat alone."""

    seat: int
    cards: Cards
    salts: Salts = ()


@dataclass(frozen=True)
class Folded:
    seat: int
    in_turn: bool


@dataclass(frozen=True)
class Checked:
    seat: int


@dataclass(frozen=True)
class Called:
    seat: int
    amount: int


@dataclass(frozen=True)
class Wagered:
    """The first bet of a round after the flop."""

    seat: int
    amount: int


@dataclass(frozen=True)
class Raised:
    seat: int
    total: int
    """The seat's whole bet in this round."""


@dataclass(frozen=True)
class WentAllIn:
    """Follows the blind, call, wager or raise that took the seat's last chip."""

    seat: int


@dataclass(frozen=True)
class BetReturned:
    seat: int
    amount: int


@dataclass(frozen=True)
class BoardDealt:
    street: str
    cards: Cards
    """The new ones only."""
    salts: Salts = ()


@dataclass(frozen=True)
class HoleShown:
    seat: int
    cards: Cards
    salts: Salts = ()


@dataclass(frozen=True)
class EquityShown:
    seats: tuple[int, ...]
    percents: tuple[int, ...]


@dataclass(frozen=True)
class HandNamed:
    """What a live seat holds at the showdown."""

    seat: int
    name: Name


@dataclass(frozen=True)
class PotWon:
    """One winner's share of one pot, at the showdown."""

    seat: int
    amount: int
    pot: int
    """0 is the main pot."""
    label: str
    """only_pot, main_pot or side_pot."""
    name: Name
    """With the kicker, if one decided this pot."""


@dataclass(frozen=True)
class PotTaken:
    """Everyone else has folded."""

    seat: int
    amount: int


@dataclass(frozen=True)
class RabbitShown:
    cards: Cards
    salts: Salts


@dataclass(frozen=True)
class HandEnded:
    number: int
    stacks: tuple[int, ...]
    """One for each seat that was dealt in."""


Deed = (Posted | Folded | Checked | Called | Wagered | Raised | WentAllIn | BetReturned) | (
    HoleDealt | BoardDealt | HoleShown | HandNamed | PotWon | PotTaken
)
"""What a `Hand` records by itself, with its own seat numbers and no salts."""
