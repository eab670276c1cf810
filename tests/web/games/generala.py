from playwright.async_api import expect

from tests.support.browser import click_action, shown

MAY_END_EARLY = True


async def play(page, snapshot):
    view = snapshot.view
    if not view["dice"]:
        await click_action(page, "throw")
    elif view["round"] == 1 and view["throws_left"] == 2:
        for place in (1, 3):
            await page.locator(f'[data-die="{place}"]').click()
        await click_action(page, "throw")
        await shown(page, snapshot.version + 1)
        for place, face in enumerate(sorted(view["dice"][1::2])):
            await expect(page.locator("[data-held]").nth(place)).to_have_attribute("data-face", str(face))
    else:
        await click_action(page, rival(snapshot))


def rival(snapshot):
    offers = snapshot.view["offers"]
    return f"score {max(offers, key=offers.get)}" if offers else "throw"


def is_midway(snapshot):
    return snapshot.view["round"] >= 5 and snapshot.view["dice"]
