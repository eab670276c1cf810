"""A whole race is some 150 clicks, so the rival resigns once the player has two tokens on the ring."""

from tests.support.browser import click_action

MOST_MOVES = 60
"""With few sixes, the player may never have two tokens out, nor a choice to make."""


async def play(page, snapshot):
    if snapshot.legal == ["roll"]:
        await click_action(page, "roll")
    else:
        await page.locator(f'[data-move="{snapshot.legal[-1]}"]').last.click()


def rival(snapshot):
    racing = [progress for progress in snapshot.view["tokens"][0] if 0 <= progress <= 50]
    return "resign" if len(racing) >= 2 or snapshot.moves >= MOST_MOVES else snapshot.legal[0]


def is_midway(snapshot):
    return len(snapshot.legal) > 1 or snapshot.moves >= MOST_MOVES // 2
