from tests.support.phone import tap, tap_action

NEEDS = [".cross"]


async def play(page, snapshot):
    if snapshot.legal == ["roll"]:
        await tap_action(page, "roll")
    else:
        await tap(page, f'[data-move="{snapshot.legal[-1]}"]')
