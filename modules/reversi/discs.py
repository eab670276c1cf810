"""Outflanking, on sets of squares held as integers: bit 0 is a1 and bit 63 is h8."""

from stakehall.rules.grid import grid

GRID = grid(columns=8, rows=8)

_BOARD = (1 << len(GRID)) - 1
_OFF_THE_SIDES = 0x7E7E7E7E7E7E7E7E
_RAYS = [[[1 << other for other in ray] for ray in rays.values() if len(ray) > 1] for rays in GRID.rays]


def openings(own: int, rival: int) -> int:
    """The empty squares from which `own` would outflank something."""
    squares = 0
    # A run that crosses columns cannot include a side square, which also keeps it from wrapping.
    inner = rival & _OFF_THE_SIDES
    for step, runs in (1, inner), (7, inner), (8, rival), (9, inner):
        up, down = own << step & runs, own >> step & runs
        while up or down:
            up, down = up << step, down >> step
            squares |= up | down
            up, down = up & runs, down & runs
    return squares & _BOARD & ~(own | rival)


def flips(own: int, rival: int, cell: int) -> int:
    """The rival discs that a disc on `cell` outflanks."""
    flipped = 0
    for ray in _RAYS[cell]:
        run = 0
        for square in ray:
            if not square & rival:
                flipped |= run if square & own else 0
                break
            run |= square
    return flipped
