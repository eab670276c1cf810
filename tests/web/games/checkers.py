import re

from tests.support.phone import tap_square

NEEDS = [".grid", ".ruler"]
TURNS = 6


async def play(page, snapshot):
    path = re.split("[-x]", snapshot.legal[0])
    ways = [re.split("[-x]", move) for move in snapshot.legal]
    await tap_square(page, path[0])
    for step, square in enumerate(path[1:], 2):
        await tap_square(page, square)
        if sum(way[:step] == path[:step] for way in ways) == 1:
            break
