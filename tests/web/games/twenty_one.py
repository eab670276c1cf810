from tests.support.browser import click_action


async def play(page, snapshot):
    await click_action(page, "hit" if snapshot.view["hands"][snapshot.seat]["total"] < 17 else "stand")


def rival(snapshot):
    return "stand"


def is_midway(snapshot):
    return True


def is_dead_deal(snapshot):
    return snapshot.view["hands"][snapshot.seat]["stood"]
