from tests.support.phone import tap, tap_action

CONFIG = {"max_shuffles": 2, "placement_time": "90s"}
NEEDS = [".sea:first-child .grid", ".orders, .sea + .sea .grid"]
TURNS = 6


async def play(page, snapshot):
    if snapshot.view["phase"] == "battle":
        await tap(page, f'[data-aimed-at] [data-square="{snapshot.legal[0]}"]')
    else:
        await tap_action(page, "shuffle" if "shuffle" in snapshot.legal else "ready")
