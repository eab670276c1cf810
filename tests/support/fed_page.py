"""A real match's page, shown made-up steps that real play would take long to reach."""

import json

from tests.support.browser import shown
from tests.support.phone import open_on_phone


async def page_fed_by_the_test(tabs, match, player, **options):
    """Gives the page, its latest snapshot, and a function that shows it a next step with these changes."""
    page, wires = await open_on_phone(tabs, None, player, **options), []
    await page.route_web_socket("**/v1/ws", lambda wire: wires.append(wire) or wire.connect_to_server())
    await page.goto(f"/#/matches/{match}")
    await shown(page, 0)
    frame = await player.request("GET", f"/v1/matches/{match}") | {"type": "state"}

    async def step(*events, **changes):
        assert set(changes) <= set(frame)
        frame.update(changes, version=frame["version"] + 1, events=events)
        wires[-1].send(json.dumps(frame))
        await shown(page, frame["version"])

    return page, frame, step
