CONFIG = {"wins_needed": 2, "min_wait": "100ms", "max_wait": "200ms", "react_time": "90s"}


async def play(page, snapshot):
    await page.locator('button[data-phase="lit"]').click()


def is_midway(snapshot):
    return snapshot.view["wins"][0] == 1 and snapshot.legal
