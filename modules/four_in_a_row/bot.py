"""Searches a few moves ahead, and values the middle columns and squares that would complete a line."""

from dataclasses import dataclass

from stakehall.engine import Sight
from stakehall.rules.search import LOST, Position, best_move

from .rules import COLUMNS, GRID, View

# A column takes seven bits, bottom first. The spare one keeps a line from wrapping into the next column.
_HEIGHT = GRID.rows + 1
_COLUMN_BITS = {letter: 0b111111 << _HEIGHT * column for column, letter in enumerate(COLUMNS)}
_BOARD = sum(_COLUMN_BITS.values())
_FLOOR = sum(bits & -bits for bits in _COLUMN_BITS.values())
_MIDDLE = _COLUMN_BITS["d"]
_INNER = sum(_COLUMN_BITS[letter] for letter in "cde")


def _threats(pieces: int) -> int:
    """The squares, free or not, that would give these pieces a line."""
    squares = pieces << 1 & pieces << 2 & pieces << 3
    for step in _HEIGHT - 1, _HEIGHT, _HEIGHT + 1:
        before, beyond = pieces << step, pieces >> step
        squares |= before & before << step & (before << 2 * step | beyond)
        squares |= beyond & beyond >> step & (beyond >> 2 * step | before)
    return squares & _BOARD


def _worth(pieces: int, threats: int) -> int:
    return 12 * threats.bit_count() + 3 * (pieces & _MIDDLE).bit_count() + 2 * (pieces & _INNER).bit_count()


@dataclass
class _Pieces(Position[str]):
    own: int
    rival: int
    own_threats: int
    rival_threats: int
    lost: bool = False

    def moves(self) -> list[str]:
        playable = 0 if self.lost else ((self.own | self.rival) + _FLOOR) & _BOARD
        urgent = playable & self.own_threats or playable & self.rival_threats or playable
        return [letter for letter in "dcebfag" if urgent & _COLUMN_BITS[letter]]

    def after(self, move: str) -> "_Pieces":
        piece = ((self.own | self.rival) + _FLOOR) & _COLUMN_BITS[move]
        pieces = self.own | piece
        threats = _threats(pieces) & ~self.rival
        return _Pieces(
            self.rival, pieces, self.rival_threats & ~piece, threats, bool(piece & self.own_threats)
        )

    def score(self) -> int:
        if self.lost:
            return LOST
        if self.own | self.rival == _BOARD:
            return 0
        return _worth(self.own, self.own_threats) - _worth(self.rival, self.rival_threats)


def choose(sight: Sight) -> str:
    pieces = [0, 0]
    for cell, seat in enumerate(sight.view_as(View).board):
        if seat is not None:
            row, column = divmod(cell, GRID.columns)
            pieces[seat] |= 1 << _HEIGHT * column + row
    own, rival = pieces[sight.seat], pieces[1 - sight.seat]
    position = _Pieces(own, rival, _threats(own) & ~rival, _threats(rival) & ~own)
    # Without a wider whim, every match would open in the middle column.
    return best_move(position, sight.random, nodes=8000, whim=7 if own else 25)
