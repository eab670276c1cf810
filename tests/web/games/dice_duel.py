from tests.support.browser import click_action


async def play(page, snapshot):
    await click_action(page, "throw")


def is_midway(snapshot):
    return snapshot.moves >= 1
