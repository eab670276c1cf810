"""How the pieces move in English draughts. A set of squares is an integer: bit 0 is a1, bit 63 is h8."""

from collections.abc import Iterator
from typing import NamedTuple

from stakehall.rules.bits import cells_of
from stakehall.rules.grid import grid

GRID = grid(columns=8, rows=8)
DARK_SQUARES = 0xAA55AA55AA55AA55
FAR_ROWS = 0xFF000000000000FF

_UP, _DOWN = ((-1, 1), (1, 1)), ((-1, -1), (1, -1))
_Rays = list[list[tuple[int, ...]]]
_DARK_MAN, _LIGHT_MAN, _KING = (
    [[rays[step][:2] for step in steps if rays[step]] for rays in GRID.rays]
    for steps in (_UP, _DOWN, _UP + _DOWN)
)


class Move(NamedTuple):
    path: tuple[int, ...]
    """The starting cell and every landing."""
    captured: tuple[int, ...] = ()

    def __str__(self) -> str:
        return ("x" if self.captured else "-").join(GRID.names[cell] for cell in self.path)


class Board(NamedTuple):
    """A position, as the side to move sees it."""

    own: int = DARK_SQUARES & 0xFFFFFF
    rival: int = DARK_SQUARES & 0xFFFFFF << 40
    kings: int = 0
    dark_to_move: bool = True

    def moves(self) -> list[Move]:
        return self.captures() or list(self.steps())

    def steps(self) -> Iterator[Move]:
        occupied = self.own | self.rival
        for cell in cells_of(self.own):
            for ray in self._rays(cell)[cell]:
                if not occupied >> ray[0] & 1:
                    yield Move((cell, ray[0]))

    def captures(self) -> list[Move]:
        rival = self.rival
        beside_a_rival = self.own & (rival << 7 | rival << 9 | rival >> 7 | rival >> 9)
        return [
            move for cell in cells_of(beside_a_rival) for move in self._chains(self._rays(cell), (cell,), ())
        ]

    def after(self, move: Move) -> "Board":
        start, end = 1 << move.path[0], 1 << move.path[-1]
        captured = sum(1 << cell for cell in move.captured)
        kings = self.kings & ~(start | captured) | (end if start & self.kings else end & FAR_ROWS)
        return Board(self.rival ^ captured, self.own ^ start | end, kings, not self.dark_to_move)

    def _rays(self, cell: int) -> _Rays:
        return _KING if self.kings >> cell & 1 else _DARK_MAN if self.dark_to_move else _LIGHT_MAN

    def _chains(self, rays: _Rays, path: tuple[int, ...], captured: tuple[int, ...]) -> Iterator[Move]:
        """A man keeps its own rays to the end, so its chain stops on the far row."""
        occupied = (self.own | self.rival) ^ 1 << path[0]
        ended = True
        for ray in rays[path[-1]]:
            if len(ray) == 2 and self.rival >> ray[0] & ~occupied >> ray[1] & 1 and ray[0] not in captured:
                ended = False
                yield from self._chains(rays, (*path, ray[1]), (*captured, ray[0]))
        if ended and captured:
            yield Move(path, captured)
