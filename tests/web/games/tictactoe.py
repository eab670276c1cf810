from tests.support.browser import click_square

CONFIG = {"max_moves": 10}


async def play(page, snapshot):
    await click_square(page, rival(snapshot))


def rival(snapshot):
    """In this order no line is made before marks begin to fade."""
    return next(square for square in ("b2", "a1", "c3", "a3", "a2", "c2", "b1") if square in snapshot.legal)


def is_midway(snapshot):
    return bool(snapshot.view["fading"])
