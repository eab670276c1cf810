"""The 52 cards, and where in a deck each card of a hand comes from."""

RANKS = "23456789TJQKA"
SUITS = "cdhs"
DECK = tuple(rank + suit for rank in RANKS for suit in SUITS)
ACE = 14

BOARD_SIZE = 5
STREETS = {0: "preflop", 3: "flop", 4: "turn", 5: "river"}
"""By the number of cards on the board."""


def rank_of(card: str) -> int:
    """From 2 to 14, the ace."""
    return RANKS.index(card[0]) + 2


def hole_places(seat: int, button: int, seats: int) -> tuple[int, int]:
    """Cards go round one at a time, twice, from the button's left."""
    first = (seat - button - 1) % seats
    return first, first + seats


def board_places(seats: int) -> range:
    """Nothing is burnt."""
    return range(2 * seats, 2 * seats + BOARD_SIZE)
