from tests.support.phone import assert_in_view, tap_square

NEEDS = [".grid", ".ruler"]


async def play(page, snapshot):
    await tap_square(page, snapshot.legal[0])
    await assert_in_view(page, [".board-note"])
    await tap_square(page, snapshot.legal[0])
