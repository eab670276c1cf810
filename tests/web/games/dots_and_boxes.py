from tests.support.phone import tap

NEEDS = [".sheet"]


async def play(page, snapshot):
    await tap(page, f'[data-line="{snapshot.legal[0]}"]')
