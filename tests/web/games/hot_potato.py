"""A fuse short enough to wait for would race the clicks, so the rivals resign instead."""

from tests.support.browser import click_action

CONFIG = {"min_fuse": "5m", "max_fuse": "5m", "hold_limit": "90s", "catch_time": "100ms"}
SEATS = 3


async def play(page, snapshot):
    if snapshot.moves < 2:
        await page.locator("[data-arrow]:visible").first.click()
    else:
        await click_action(page, snapshot.legal[-1])


def rival(snapshot):
    return "resign" if snapshot.moves >= 3 else "throw 0"


def is_midway(snapshot):
    return bool(snapshot.legal)
