from tests.support.phone import tap, tap_action

NEEDS = [".tray .die", ".scorecard", ".actions .button"]
SEATS = 3
TURNS = 9


async def play(page, snapshot):
    view = snapshot.view
    if not view["dice"]:
        await tap_action(page, "throw")
    elif view["throws_left"] == 2:
        for place in (1, 3):
            await tap(page, f'[data-die="{place}"]')
        await tap_action(page, "throw")
    else:
        await tap_action(page, f"score {max(view['offers'], key=view['offers'].get)}")
