from tests.support.phone import tap, tap_action

NEEDS = [".ring-near .die", ".standing", ".builder button"]
SEATS = 3


async def play(page, snapshot):
    if "liar" in snapshot.legal and len(snapshot.view["bids"]) >= 2:
        await tap_action(page, "liar")
    elif snapshot.view["bids"]:
        await tap_action(page, "bid" if snapshot.legal[0].startswith("bid") else "liar")
    else:
        await tap(page, '[data-step="plus"]')
        await tap_action(page, "bid")
