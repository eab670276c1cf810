from tests.support.browser import click_square

GAME = ["h8", "h9", "g7", "i9", "i7", "g9", "f6", "f9", "j9", "e9"]


async def play(page, snapshot):
    await click_square(page, rival(snapshot))


def rival(snapshot):
    return GAME[snapshot.moves]


def is_midway(snapshot):
    return snapshot.moves >= 8
