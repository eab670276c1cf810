"""Private matches and a members' hall, as their users meet them.

tests/services/gateway has the walks of every route and frame.
"""

import asyncio
from contextlib import aclosing

import orjson

from tests.services.gateway.test_sockets import socket
from tests.support.hall import refusal_of, stakehall, start_match


async def duel(hall, game="four_in_a_row"):
    ann, bob = await hall.players(2)
    return await start_match([ann, bob], game, invite=[bob.username]), ann, bob


async def test_a_link_shows_a_spectators_view_of_one_match_and_gives_no_other_right(hall):
    match, ann, bob = await duel(hall, "uno")
    other, *_ = await duel(hall)
    key, cat = (await ann.watch_link(match)).key, await hall.player()
    await ann.say(match, "between us")

    for wrong in (key[:-1], key.upper() + "0", "hall:admin", "é\n"):
        assert (await refusal_of(cat.match(match, key=wrong))).code == "not_found"
    assert (await refusal_of(cat.match(other, key=key))).code == "not_found"
    line = cat.request("POST", f"/v1/matches/{match}/chat", {"text": "hi"}, {"key": key})
    assert (await refusal_of(line)).code == "not_found"
    assert [line["text"] for line in await cat.chat(match, key=key)] == ["between us"]

    async with hall.spectator.live() as live, aclosing(live.watch(match, key=key)) as steps:
        first = await anext(steps)
        await bob.move(match, "resign")
        last = [step async for step in steps][-1]
    assert (first.seat, first.legal, last.state) == (None, [], "ended")
    assert await cat.history(match, key=key) == await hall.admin.history(match)


async def test_a_new_link_ends_the_old_one_even_for_whoever_is_watching(hall):
    match, ann, bob = await duel(hall)
    stranger, keys = hall.spectator, [(await ann.watch_link(match)).key]
    async with socket(hall) as watcher:
        assert (await watcher.ask(type="watch", match=match, key=keys[0]))["type"] == "state"
        keys += [(await each.watch_link(match, renew=True)).key for each in (bob, hall.admin)]
        await watcher.connection.wait_closed()

    *ended, present = keys
    assert (await ann.watch_link(match)).key == present
    assert (await stranger.match(match, key=present)).seat is None
    async with socket(hall) as watcher:
        for key in ended:
            assert (await refusal_of(stranger.chat(match, key=key))).code == "not_found"
            assert (await watcher.ask(type="watch", match=match, key=key))["code"] == "not_found"
        assert (await watcher.ask(type="watch", match=match, key=present))["type"] == "state"
    outsider = await hall.player()
    assert (await refusal_of(outsider.watch_link(match, renew=True))).code == "not_found"


async def test_a_history_lists_a_private_match_only_for_its_players_and_the_admin(hall):
    private, ann, bob = await duel(hall)
    await bob.move(private, "resign")
    cat = await hall.player()
    public = await start_match([ann, cat])
    await cat.move(public, "resign")

    async def listed(viewer):
        page = await viewer.past_matches(ann.username, limit=1)
        older = (await viewer.past_matches(ann.username, before=page.next)).matches if page.next else []
        return [(each.match, each.private) for each in page.matches + older]

    for viewer in (ann, bob, hall.admin):
        assert await listed(viewer) == [(public, False), (private, True)]
    for viewer in (cat, hall.spectator):
        assert await listed(viewer) == [(public, False)]
        assert (await viewer.past_matches(ann.username, limit=1)).next is None


async def test_a_bot_plays_at_a_private_table(hall):
    ann = await hall.player()
    match = (await ann.open_table("tictactoe", bots=1, private=True)).match
    async with ann.live() as live, aclosing(live.watch(match)) as steps:
        async for step in steps:
            if step.moves >= 2:
                break
            if step.legal:
                await live.move(match, step.legal[0])

    assert not any(event["type"] == "automatic" for step in await ann.history(match) for event in step.events)
    assert (await refusal_of(hall.spectator.match(match))).code == "not_found"


async def test_the_operators_commands_cover_a_private_match(hall, shared_hall, tmp_path):
    match, ann, bob = await duel(hall)
    await bob.move(match, "resign")
    download = await ann.request("GET", f"/v1/matches/{match}/download")
    (tmp_path / "kept.json").write_bytes(orjson.dumps(download))

    def run(*arguments):
        return asyncio.to_thread(stakehall, *arguments)

    link, listed, verified = await asyncio.gather(
        run("admin", "watch-link", match, "--url", hall.url),
        run("matches", "--data", shared_hall.data, "--player", ann.username),
        run("verify", tmp_path / "kept.json"),
    )
    assert link.stdout == (await ann.watch_link(match)).url + "\n"
    assert listed.stdout.endswith(", private\n")
    assert verified.returncode == 0, verified.stdout + verified.stderr
    assert (await ann.watch_link(match)).key not in str(download)


async def test_the_admin_sets_the_visibility_from_the_command_line(hall):
    def run(*value):
        return asyncio.to_thread(stakehall, "admin", "visibility", *value, "--url", hall.url)

    async with hall.set_to(visibility="public"):
        changed, wrong = await asyncio.gather(run("Members"), run("friends"))
        assert (await refusal_of(hall.spectator.tables())).facts["cause"] == "members_only"
    assert changed.stdout.startswith("Only members")
    assert (wrong.returncode, "'public' or 'members'" in wrong.stderr) == (1, True), wrong.stderr


async def test_a_strangers_socket_is_closed_when_the_hall_becomes_one_for_members(hall):
    match, (ann, _) = await hall.match()
    async with socket(hall) as stranger, socket(hall, ann) as member, socket(hall, hall.admin) as admin:
        await stranger.ask(type="watch", match=match)
        async with hall.set_to(visibility="members"):
            assert (await stranger.next())["cause"] == "members_only"
            await stranger.connection.wait_closed()
            for other in (member, admin):
                assert (await other.ask(type="watch", match=match))["type"] == "state"
