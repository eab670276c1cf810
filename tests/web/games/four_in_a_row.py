from tests.support.phone import tap_square

NEEDS = [".grid", ".ruler"]


async def play(page, snapshot):
    await tap_square(page, f"{snapshot.legal[0]}6")  # the top of the column, far from where the piece lands
