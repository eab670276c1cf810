from tests.support.phone import tap_action, tap_card

CONFIG = {"points": 1}
NEEDS = [".ring-near .card", ".actions .button", ".caption"]
SEATS = 3


async def play(page, snapshot):
    for card in greedy(snapshot).split()[1:]:
        await tap_card(page, card)
    await tap_action(page, "capture")


def greedy(snapshot):
    return max(snapshot.legal, key=lambda move: move.startswith("capture"))
