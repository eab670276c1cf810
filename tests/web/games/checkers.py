import re

from tests.support.browser import click_square

# Dark's king wins it. The chain from f8 forks at d6.
GAME = """
    a3-b4 h6-g5  g3-f4 d6-c5  b4xd6 e7xc5  f4xh6 f8-e7  h6xf8 f6-e5  f8xd6xb4 c7-d6
    b4-a5 e5-d4  a5xc7xe5 a7-b6  e3xc5xa7 b8-c7  a7-b8 h8-g7  b8xd6 d8-e7  d6xf8xh6
""".split()  # noqa: SIM905


async def play(page, snapshot):
    path = re.split("[-x]", rival(snapshot))
    await click_square(page, path[0])
    await click_square(page, path[-1])


def rival(snapshot):
    return GAME[snapshot.moves]


def is_midway(snapshot):
    return snapshot.moves >= 10
