from tests.support.phone import tap, tap_action

TURNS = 6
NEEDS = [".poker-seat[data-near] .card", ".poker-seat[data-near] .poker-stack-size", ".poker-pot"]


async def play(page, snapshot):
    """At most three turns in the first hand, with a pot-sized bet on the flop, and two in each later one."""
    hand = snapshot.view["hand"]
    if hand["raisers"]:
        await tap_action(page, "fold")
    elif hand["street"] == "preflop":
        await tap_action(page, "call")
    elif (hand["number"], hand["street"]) == (1, "flop"):
        await tap(page, '[data-preset="pot"]')
        await tap_action(page, "raise")
    else:
        await tap_action(page, "fold")
