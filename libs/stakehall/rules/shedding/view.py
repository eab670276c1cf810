"""What one seat, or a spectator, sees of a shedding game."""

from dataclasses import dataclass

from stakehall.rules.shedding.events import Played


@dataclass  # one is made for each seat at each move, and a frozen one takes three times as long
class TableView:
    hand: list[str]
    """The viewer's own cards, in card order."""
    counts: list[int]
    """The size of each seat's hand."""
    top: str
    colour: str | None
    """The colour in play; None until a wild is given one."""
    last: Played | None
    """Who put the top card down; None for the one turned up."""
    order: list[int]
    """The seats still in, in playing order from the one whose turn it is."""
    ring: list[int]
    """Every seat as it sits round the table. A late player sits between two others."""
    direction: int
    """1 while play runs along `ring`, and -1 while it runs against it."""
    dealer: int
    pile: int | None
    """Cards left to draw; None where they are unlimited."""
    has_drawn: bool
    """Whether the seat to act has drawn this turn."""
    drawn: str | None
    """The card that it drew, for that seat alone."""
    hands: list[list[str]] | None
    """Every hand, once one of them is empty."""
