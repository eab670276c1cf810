from collections import defaultdict

from tests.support.browser import click_square

CONFIG = {"rows": 2, "columns": 4}

_seen = defaultdict(dict)


def rival(snapshot):
    """Completes a pair if it can, and otherwise tries a tile that it has not seen."""
    seen, view = _seen[snapshot.match], snapshot.view
    squares = [
        f"{'abcdef'[cell % view['columns']]}{cell // view['columns'] + 1}"
        for cell in range(len(view["faces"]))
    ]
    seen |= {square: face for square, face in zip(squares, view["faces"], strict=True) if face is not None}
    twins = [square for square in snapshot.legal if view["up"] and seen.get(square) == seen[view["up"][0]]]
    return (twins or [square for square in snapshot.legal if square not in seen] or snapshot.legal)[0]


async def play(page, snapshot):
    await click_square(page, rival(snapshot))


def is_dead_deal(snapshot):
    """A rival who starts may find every pair."""
    return not snapshot.legal


def is_midway(snapshot):
    return snapshot.moves >= 1
