from tests.support.browser import click_action


async def play(page, snapshot):
    await click_action(page, "paper")


def is_midway(snapshot):
    return bool(snapshot.legal and snapshot.view["history"])
