from tests.support.browser import click_action

SEATS = 3
CONFIG = {"starting_points": 200, "hands_per_level": 1}


async def play(page, snapshot):
    """The first hand is called down, with a pot-sized wager on the flop. After that it is all or nothing."""
    hand = snapshot.view["hand"]
    if not hand["offer"]["raises"]:
        await click_action(page, "call")
    elif hand["number"] > 1:
        await click_action(page, "all_in")
    elif hand["street"] == "flop":
        await page.locator('[data-preset="pot"]').click()
        await click_action(page, "raise")
    else:
        await click_action(page, "call")


def rival(snapshot):
    return snapshot.legal[1 if snapshot.view["hand"]["number"] == 1 else -1]


def is_midway(snapshot):
    return bool(snapshot.view["hand"]["board"])
