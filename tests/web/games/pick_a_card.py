import re

from tests.support.phone import tap, tap_action, tap_card

NEEDS = [".ring-near .card", ".discards", ".actions .button"]
SEATS = 3
TURNS = 6


async def play(page, snapshot):
    word, _, rest = snapshot.legal[0].partition(" ")
    if word == "pl":
        card = re.sub("(?<=[w4])[rgby]$", "", rest)
        await tap_card(page, card)
        if card != rest and len(snapshot.view["hand"]) > 1:
            await tap_action(page, f"colour-{rest[-1]}")
    elif word == "co":
        await tap_action(page, f"colour-{rest}")
    elif word == "pe":
        await tap(page, ".draw-pile")
    else:
        await tap_action(page, "draw")
