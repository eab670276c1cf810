"""A set of cells held as one integer, with bit N for cell N: quick to copy, compare and search."""

from collections.abc import Sequence


def cells_of(bits: int) -> list[int]:
    """Lowest first."""
    cells = []
    while bits:
        lowest = bits & -bits
        cells.append(lowest.bit_length() - 1)
        bits ^= lowest
    return cells


def owners(sides: Sequence[int], cells: int) -> list[int | None]:
    """A board for a view: the seat on each cell, from each seat's set."""
    board: list[int | None] = [None] * cells
    for seat, bits in enumerate(sides):
        for cell in cells_of(bits):
            board[cell] = seat
    return board


def held_by(board: Sequence[int | None], seat: int) -> int:
    """One seat's set, from a view's board."""
    return sum(1 << cell for cell, owner in enumerate(board) if owner == seat)
