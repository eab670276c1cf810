"""The Ludo track. A token's progress counts from its own start square."""

RING = 52
STARTS = {2: (0, 26), 3: (0, 13, 26), 4: (0, 13, 26, 39)}
"""Each seat's start square, by the number of seats."""
SAFE = (0, 8, 13, 21, 26, 34, 39, 47)

YARD = -1
LANE = 51
HOME = 56


def advance(progress: int, die: int) -> int | None:
    """Where the roll takes a token, or None if it cannot move."""
    if progress == YARD:
        return 0 if die == 6 else None
    return progress + die if progress + die <= HOME else None


def exposed_square(start: int, progress: int) -> int | None:
    """A token's square on the ring, or None wherever it cannot be captured."""
    square = (start + progress) % RING
    return square if YARD < progress < LANE and square not in SAFE else None
