from tests.support.phone import tap_action

NEEDS = [".ring-place .card", ".total"]
TURNS = 3


async def play(page, snapshot):
    await tap_action(page, "hit" if snapshot.view["hands"][snapshot.seat]["total"] < 17 else "stand")
