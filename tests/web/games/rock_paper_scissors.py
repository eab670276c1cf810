from tests.support.phone import tap_action

NEEDS = [".medal"]
TURNS = 3


async def play(page, snapshot):
    await tap_action(page, "paper")
