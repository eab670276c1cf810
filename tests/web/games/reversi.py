from playwright.async_api import expect

from tests.support.browser import click_square

SHORTEST_GAME = ["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"]


async def play(page, snapshot):
    await expect(page.locator(".square.hint")).to_have_count(len(snapshot.legal))
    await click_square(page, rival(snapshot))


def rival(snapshot):
    return SHORTEST_GAME[snapshot.moves]


def is_midway(snapshot):
    return snapshot.moves >= 7
