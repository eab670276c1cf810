from tests.support.phone import tap_action, tap_square

NEEDS = [".grid", ".ruler"]


async def play(page, snapshot):
    move = snapshot.legal[0]
    await tap_square(page, move[:2])
    await tap_square(page, move[2:4])
    if move[4:]:
        await tap_action(page, move[4:])
