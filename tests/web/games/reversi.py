from tests.support.phone import tap_square

NEEDS = [".grid", ".ruler"]


async def play(page, snapshot):
    await tap_square(page, snapshot.legal[0])
