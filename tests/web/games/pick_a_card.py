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
    """Keeps its last card at first, so that the page gets a turn, and gives up a match that drags on."""
    if snapshot.moves >= 30:
        return "resign"
    holds_back = snapshot.moves < 2 or (snapshot.moves < 10 and len(snapshot.view["hand"]) == 1)
    return snapshot.legal[-1 if holds_back else 0]


def is_midway(snapshot):
    return snapshot.moves >= 2 or min(snapshot.view["counts"]) < 3
