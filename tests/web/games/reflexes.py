from tests.support.phone import tap_action

# A bot answers the light sooner than a busy test can, so each tap is made in the dark.
CONFIG = {"min_wait": "90s", "max_wait": "90s"}
HAS_CLOCK = False
NEEDS = [".target", ".caption"]
TURNS = 3


async def play(page, snapshot):
    await tap_action(page, "click")
