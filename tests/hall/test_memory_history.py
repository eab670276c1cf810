"""A game of memory cannot be looked up."""

import asyncio


async def test_faces_that_were_turned_back_are_in_no_history_or_download_until_the_end(hall):
    match, players = await hall.match("memory")
    now = await players[0].match(match)
    mover = players[now.to_act[0]]
    for square in (await mover.match(match)).legal[:2]:
        now = await mover.move(match, square)
    shown = {face for face in now.view["faces"] if face is not None}
    while now.view["up"]:
        await asyncio.sleep(0.1)
        now = await mover.match(match)
    still_up = {face for face in now.view["faces"] if face is not None}

    for route in ("history", "download"):
        assert await faces_in(mover, match, route) == still_up
    await mover.move(match, "resign")
    assert await faces_in(mover, match, "history") == shown


async def faces_in(player, match, route):
    steps = (await player.request("GET", f"/v1/matches/{match}/{route}"))["steps"]
    in_views = {face for step in steps for face in step["view"]["faces"]}
    return (in_views | {event.get("face") for step in steps for event in step["events"]}) - {None}
