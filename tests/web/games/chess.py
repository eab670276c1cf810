from tests.support.browser import click_action, click_square

# Each side takes en passant, promotes and castles, so it does not matter which the player is given.
GAME = """
    e2e4 d7d5  e4e5 f7f5  e5f6 d5d4  c2c4 d4c3  f6g7 c3b2  g7h8n b2a1q
    g1f3 b8c6  f1e2 c8e6  e1g1 d8d6  f3g5 e8c8  g5e6 a1e5  e6d8 e5h2
""".split()  # noqa: SIM905


async def play(page, snapshot):
    move = rival(snapshot)
    await click_square(page, move[:2])
    await click_square(page, move[2:4])
    if move[4:]:
        await click_action(page, move[4:])


def rival(snapshot):
    return GAME[snapshot.moves]


def is_midway(snapshot):
    return snapshot.moves >= 19
