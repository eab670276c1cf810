"""Rectangular boards. A cell is an index that runs along each row from a1, at the bottom left."""

from collections.abc import Iterator, Sequence
from functools import cache
from string import ascii_lowercase

Step = tuple[int, int]

AXES: tuple[Step, ...] = ((1, 0), (0, 1), (1, 1), (1, -1))
DIRECTIONS: tuple[Step, ...] = (*AXES, *((-across, -up) for across, up in AXES))


class Grid:
    def __init__(self, columns: int, rows: int) -> None:
        self.columns = columns
        self.rows = rows
        self.names = [f"{letter}{row + 1}" for row in range(rows) for letter in ascii_lowercase[:columns]]
        self.cells = {name: cell for cell, name in enumerate(self.names)}
        self.rays = [
            {step: tuple(self._walk(cell, step)) for step in DIRECTIONS} for cell in range(columns * rows)
        ]
        """For each cell and direction, the cells from there to the edge."""

    def __len__(self) -> int:
        return len(self.names)

    def __deepcopy__(self, memo: object) -> "Grid":
        return self

    def neighbours(self, cell: int) -> list[int]:
        """Corners included."""
        return [ray[0] for ray in self.rays[cell].values() if ray]

    def distance(self, cell: int, other: int) -> int:
        """In steps, a diagonal one counting as one."""
        columns = self.columns
        return max(abs(cell % columns - other % columns), abs(cell // columns - other // columns))

    def bits(self, *names: str) -> int:
        """These squares as one integer, with bit N for cell N."""
        return sum(1 << self.cells[name] for name in names)

    def vacant(self, board: Sequence[object]) -> list[str]:
        """The names of the cells that hold None."""
        return [name for name, piece in zip(self.names, board, strict=True) if piece is None]

    def lines(self, length: int) -> list[tuple[int, ...]]:
        """Every straight run of exactly `length` cells."""
        runs = ((cell, *rays[step][: length - 1]) for cell, rays in enumerate(self.rays) for step in AXES)
        return [run for run in runs if len(run) == length]

    def line_through(self, board: Sequence[object], cell: int, length: int) -> list[int]:
        """The cells of an unbroken line of at least `length` pieces like the one on `cell`, or none."""
        piece, rays = board[cell], self.rays[cell]
        for across, up in AXES:
            line = [cell]
            for step in (across, up), (-across, -up):
                for other in rays[step]:
                    if board[other] != piece:
                        break
                    line.append(other)
            if len(line) >= length:
                return sorted(line)
        return []

    def _walk(self, cell: int, step: Step) -> Iterator[int]:
        row, column = divmod(cell, self.columns)
        while 0 <= (column := column + step[0]) < self.columns and 0 <= (row := row + step[1]) < self.rows:
            yield row * self.columns + column


@cache
def grid(columns: int, rows: int) -> Grid:
    """The one Grid of this size."""
    return Grid(columns, rows)
