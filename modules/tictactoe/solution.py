"""Tic-Tac-Toe solved, by working back from every position in which a line can be made."""

from collections import defaultdict, deque
from functools import cache

from .rules import GRID, MARKS_KEPT

Marks = tuple[str, ...]
"""One side's squares, oldest first."""
State = tuple[Marks, Marks]
"""Those of the side to move, and then the rival's."""

LINES = [frozenset(GRID.names[cell] for cell in line) for line in GRID.lines(3)]
_WON = 1000


def merit(state: State, square: str, *, infinite: bool) -> int:
    """Above 0 if the move wins by force, and higher the sooner. Below 0 if it loses, and lower the sooner."""
    if square in _completions(state[0]):
        return _WON
    if (moves := _moves_to_the_end(infinite).get(_after(state, square, infinite))) is None:
        return 0
    return moves - _WON if moves % 2 else _WON - moves


@cache
def _completions(marks: Marks) -> frozenset[str]:
    return frozenset(square for line in LINES if len(rest := line.difference(marks)) == 1 for square in rest)


def _after(state: State, square: str, infinite: bool) -> State:
    """The least of the new position's images, which stands for them all."""
    marks = (*state[0], square)[-MARKS_KEPT if infinite else 0 :]
    return min(zip(_images(state[1], infinite), _images(marks, infinite), strict=True))


@cache
def _images(marks: Marks, infinite: bool) -> list[Marks]:
    """Under each turn and reflection of the board. Their order matters only if they fade."""
    places = [divmod(GRID.cells[square], 3) for square in marks]
    images = []
    for _ in range(4):
        places = [(column, 2 - row) for row, column in places]
        images.append([GRID.names[3 * row + column] for row, column in places])
        images.append([GRID.names[3 * column + row] for row, column in places])
    return [tuple(image if infinite else sorted(image)) for image in images]


@cache
def _moves_to_the_end(infinite: bool) -> dict[State, int]:
    """With best play. The side to move wins if the number is odd. A drawn position has none."""
    moves: dict[State, int] = {}
    ways_out: dict[State, int] = {}
    sources: defaultdict[State, list[State]] = defaultdict(list)
    reached: list[State] = [((), ())]
    for state in reached:
        vacant = [square for square in GRID.names if square not in state[0] and square not in state[1]]
        completions = _completions(state[0])
        if not completions.isdisjoint(vacant):
            moves[state] = 1
        ways_out[state] = len(vacant)
        for square in vacant:
            if square not in completions:
                if (after := _after(state, square, infinite)) not in sources:
                    reached.append(after)
                sources[after].append(state)

    # Nearest the end first, so that a win takes the shortest way and a loss the longest.
    decided = deque(moves)
    while decided:
        state = decided.popleft()
        for source in sources[state]:
            ways_out[source] -= 1
            if source not in moves and (moves[state] % 2 == 0 or not ways_out[source]):
                moves[source] = moves[state] + 1
                decided.append(source)
    return moves
