"""Searches a few moves ahead, and values the middle columns and squares that would complete a line."""

from dataclasses import dataclass
from typing import Self

from stakehall.engine import Sight
from stakehall.rules.deep_search import KeyedPosition, deep_move
from stakehall.rules.search import LOST, best_move, hasty_move

from .rules import COLUMNS, GRID, View

HARD_THINKS_LONG = True

# A column takes seven bits, bottom first. The spare one keeps a line from wrapping into the next column.
_HEIGHT = GRID.rows + 1
_COLUMN_BITS = {letter: 0b111111 << _HEIGHT * column for column, letter in enumerate(COLUMNS)}
_BOARD = sum(_COLUMN_BITS.values())
_FLOOR = sum(bits & -bits for bits in _COLUMN_BITS.values())
_MIDDLE = _COLUMN_BITS["d"]
_INNER = sum(_COLUMN_BITS[letter] for letter in "cde")
_ODD_ROWS = _FLOOR * 0b010101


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
class _Pieces(KeyedPosition[str]):
    own: int
    rival: int
    own_threats: int
    rival_threats: int
    lost: bool = False

    def moves(self) -> list[str]:
        playable = 0 if self.lost else ((self.own | self.rival) + _FLOOR) & _BOARD
        urgent = playable & self.own_threats or playable & self.rival_threats or playable
        return [letter for letter in "dcebfag" if urgent & _COLUMN_BITS[letter]]

    def key(self) -> tuple[int, int]:
        return self.own, self.rival

    def after(self, move: str) -> Self:
        piece = ((self.own | self.rival) + _FLOOR) & _COLUMN_BITS[move]
        pieces = self.own | piece
        threats = _threats(pieces) & ~self.rival
        return type(self)(
            self.rival, pieces, self.rival_threats & ~piece, threats, bool(piece & self.own_threats)
        )

    def score(self) -> int:
        if self.lost:
            return LOST
        if self.own | self.rival == _BOARD:
            return 0
        return _worth(self.own, self.own_threats) - _worth(self.rival, self.rival_threats)


class _PiecesByParity(_Pieces):
    """Prefers threats on its own rows: as the board fills, the first player gets the odd ones."""

    def score(self) -> int:
        if self.lost:
            return LOST
        rows = ~_ODD_ROWS if (self.own | self.rival).bit_count() % 2 else _ODD_ROWS
        return super().score() + 30 * (bool(self.own_threats & rows) - bool(self.rival_threats & ~rows))


def _read(sight: Sight, kind: type[_Pieces] = _Pieces) -> _Pieces:
    pieces = [0, 0]
    for cell, seat in enumerate(sight.view_as(View).board):
        if seat is not None:
            row, column = divmod(cell, GRID.columns)
            pieces[seat] |= 1 << _HEIGHT * column + row
    own, rival = pieces[sight.seat], pieces[1 - sight.seat]
    return kind(own, rival, _threats(own) & ~rival, _threats(rival) & ~own)


def choose_easy(sight: Sight) -> str:
    position = _read(sight)
    if sight.random.random() < 0.25:
        position.rival_threats = 0  # it overlooks them
    return hasty_move(position, sight.random, whim=25, oversights=0.5)


def choose(sight: Sight) -> str:
    position = _read(sight)
    # Without a wider whim, every match would open in the middle column.
    return best_move(position, sight.random, nodes=8000, whim=7 if position.own else 25)


def choose_hard(sight: Sight) -> str:
    return deep_move(_read(sight, _PiecesByParity), sight.random, nodes=30_000, whim=2)
