from tests.support.browser import click_action, click_card

CONFIG = {"points": 1}
SEATS = 3


async def play(page, snapshot):
    for card in greedy(snapshot).split()[1:]:
        await click_card(page, card)
    await click_action(page, "capture")


def rival(snapshot):
    """A tied hand would be followed by another, as long as the first."""
    return "resign" if snapshot.view["number"] > 1 else greedy(snapshot)


def greedy(snapshot):
    return max(snapshot.legal, key=lambda move: move.startswith("capture"))
