import re

from tests.support.browser import click_action, click_card

CONFIG = {"hand_size": 3}


async def play(page, snapshot):
    word, _, rest = snapshot.legal[0].partition(" ")
    if word == "pl":
        card = re.sub("(?<=[w4])[rgby]$", "", rest)
        await click_card(page, card)
        if card != rest and len(snapshot.view["hand"]) > 1:
            await click_action(page, f"colour-{rest[-1]}")
    elif word == "co":
        await click_action(page, f"colour-{rest}")
    elif word == "pe":
        await page.locator(".draw-pile").click()
    else:
        await click_action(page, "draw")


def rival(snapshot):
    """Draws at first, so that it cannot go out before the page has had a turn."""
    return snapshot.legal[-1 if snapshot.moves < 2 else 0]


def is_midway(snapshot):
    return snapshot.moves >= 2 or min(snapshot.view["counts"]) < 3
