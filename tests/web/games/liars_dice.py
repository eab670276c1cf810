from tests.support.browser import click_action

CONFIG = {"dice": 3}


async def play(page, snapshot):
    if len(snapshot.view["bids"]) >= 2:
        await click_action(page, "liar")
    else:
        await page.get_by_role("button", name="Raise: How many").click()
        await click_action(page, "bid")


def rival(snapshot):
    return "liar" if len(snapshot.view["bids"]) >= 3 else snapshot.legal[0]


def is_midway(snapshot):
    return len(snapshot.view["bids"]) >= 2
