CONFIG = {"rows": 2, "columns": 3}


async def play(page, snapshot):
    await page.locator(f'[data-line="{snapshot.legal[0]}"]').click()


def is_midway(snapshot):
    return all(snapshot.view["scores"])
