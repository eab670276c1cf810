"""No-limit Texas hold'em, shared by the sit-and-go and the cash room.

`Hand` holds the rules of one hand, and a `Dealer` runs one on a `Game`. The bots are in `holdem.brain`.
"""

from stakehall.holdem.cards import DECK
from stakehall.holdem.dealer import Dealer, Procedure
from stakehall.holdem.hand import Hand
from stakehall.holdem.lineup import Lineup, Positions, seat_after
from stakehall.holdem.pack import PACK
from stakehall.holdem.sketch import sketch_hand
from stakehall.holdem.view import HandView

__all__ = [
    "DECK",
    "PACK",
    "Dealer",
    "Hand",
    "HandView",
    "Lineup",
    "Positions",
    "Procedure",
    "seat_after",
    "sketch_hand",
]
