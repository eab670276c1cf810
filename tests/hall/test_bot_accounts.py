"""Bot accounts: how they are marked, and the Python bot that plays one."""

import asyncio
import re
import sys
from contextlib import asynccontextmanager, suppress

import httpx

from stakehall.client import Bot, run_bot
from tests.support.folders import ROOT
from tests.support.hall import eventually, match_with, play_out, refusal_of, stakehall, start_match


async def has_closed(host, table):
    return (await host.table(table.id)).state == "closed"


@asynccontextmanager
async def running(bot):
    task = asyncio.create_task(bot.run())
    try:
        yield
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


async def test_a_bot_account_is_marked_wherever_its_name_shows(hall, shared_hall):
    ann, bot = await hall.player(), await hall.player(bot=True)
    name = bot.username
    match = await start_match([ann, bot], "chess")
    (live,) = (await ann.engagements()).matches
    await ann.say(match, "hello"), await bot.say(match, "beep")
    await ann.move(match, "resign")

    assert live.bot_accounts == (await ann.table(live.table)).bot_accounts == (name,)
    assert (await ann.past_matches(ann.username)).matches[0].bot_accounts == (name,)
    assert [line.get("bot") for line in await ann.chat(match)] == [None, True]
    assert [(await ann.scores(each.username)).scores[0].bot for each in (ann, bot)] == [False, True]
    profiles = await ann.request("GET", "/v1/profiles", query={"names": f"{ann.username},{name}"})
    assert [each["bot"] for each in profiles["profiles"]] == [False, True]
    assert (await hall.admin.accounts(search=name))["accounts"][-1]["bot"]
    assert (await bot.export())["profile"]["bot"]
    last = (await ann.request("GET", f"/v1/matches/{match}/download"))["steps"][-1]
    assert last["bots"] == [1]
    async with httpx.AsyncClient(trust_env=False) as http:
        pgn = (await http.get(f"{hall.url}/v1/matches/{match}/download?format=pgn")).text
    assert re.findall(r'\[(\w+)Type "program"\]', pgn) == ["White" if last["view"]["first"] else "Black"]

    event = await ann.tournaments.create("Cup", "chess", "swiss")
    await ann.tournaments.join(event.id), await bot.tournaments.join(event.id)
    report = await ann.request("GET", f"/v1/tournaments/{event.id}/download", query={"format": "trf"})
    await ann.tournaments.cancel(event.id)
    assert re.findall(r"(\S+) \(bot\)", report) == [name]
    for command in (["matches", "--player", name], ["replay", match]):
        said = await asyncio.to_thread(stakehall, *command, "--data", shared_hall.data)
        assert f"{ann.username}, {name} (bot)" in said.stdout


async def test_a_bot_with_a_wrong_password_is_told_so(hall):
    name = (await hall.player(bot=True)).username
    run = asyncio.to_thread(run_bot, hall.url, str, ["chess"], username=name, password="not this one")
    refusal = await refusal_of(run)
    assert (refusal.code, "password" in refusal.detail) == ("unauthorized", True)


async def test_no_account_changes_its_kind(hall):
    bot, guest = await hall.player(bot=True), hall.client()
    await guest.come_as_guest()
    assert (await refusal_of(bot.request("PATCH", "/v1/profile", {"bot": False}))).code == "invalid"
    assert "guest cannot" in (await refusal_of(guest.sign_up("was-a-guest", "a password", bot=True))).detail


async def test_a_bot_declines_what_it_cannot_play_and_keeps_an_invitation_until_it_has_room(hall):
    ann, account = await hall.player(), await hall.player(bot=True)
    bot = Bot(account, lambda snapshot: snapshot.legal[0], ["tictactoe"], matches_at_once=1, max_stake=5)
    invite = [account.username]
    async with running(bot):
        first = await match_with(ann, account.username, "tictactoe", stake=5, options={"turn_time": "5m"})
        second = await ann.open_table("tictactoe", invite=invite)
        for game, stake in ("chess", 0), ("tictactoe", 6):
            table = await ann.open_table(game, stake, invite=invite)
            await eventually(lambda table=table: has_closed(ann, table))
        assert (await ann.table(second.id)).state == "open"
        (ending,) = await play_out(first, [ann])
        assert ending.state == "ended"

        async def has_started():
            return (await ann.table(second.id)).match

        await ann.move(await eventually(has_started), "resign")


async def test_the_manuals_bot_signs_up_and_plays_a_staked_match(hall, tmp_path):
    code = re.search(r"```python\n(.*?)```", (ROOT / "docs/bot-accounts.md").read_text(), re.DOTALL)[1]
    assert code.count("\n") < 20
    (tmp_path / "bot.py").write_text(code)
    ann = await hall.player()
    process = await asyncio.create_subprocess_exec(sys.executable, tmp_path / "bot.py", hall.url)

    async def has_signed_up():
        return (await ann.request("GET", "/v1/profiles", query={"names": "dropper"}))["profiles"]

    try:
        await eventually(has_signed_up)
        match = await match_with(ann, "dropper", stake=10, options={"first": "rival"})
        (ending,) = await play_out(match, [ann])
    finally:
        process.kill()
        await process.wait()
    assert (ending.bots, ending.result.winners, ending.view["line"]) == ([1], [1], ["d1", "d2", "d3", "d4"])


async def test_a_bot_takes_part_in_the_shuffle_and_is_asked_again_after_its_function_fails(hall, monkeypatch):
    monkeypatch.setattr("stakehall.client.bot._LOOK_EVERY_S", 0.05)
    ann, account, asked = await hall.player(), await hall.player(bot=True), []

    async def choose(snapshot, last_move):
        asked.append(snapshot)
        if len(asked) == 1:
            raise ValueError("a fault in the bot")
        return "nonsense" if len(asked) == 2 else last_move

    pledging = hall.client(account.token, pledges=True)
    async with running(Bot(pledging, lambda snapshot: choose(snapshot, "resign"), ["generala"])):
        match = await match_with(ann, account.username, "generala", options={"first": "rival"})
        (ending,) = await play_out(match, [ann])
    assert (len(asked), ending.result.winners) == (3, [0])
    assert asked[0].shuffle.pledges[1] and not asked[0].shuffle.left_out


async def test_a_bot_that_restarted_before_the_deal_does_not_hold_up_a_game_over_days(hall, monkeypatch):
    monkeypatch.setattr("stakehall.client.bot._OTHERS_REVEAL_S", 0)
    monkeypatch.setattr("stakehall.client.live.DEAL_WAIT_S", 0)
    monkeypatch.setattr("stakehall.client.shuffles.DEAL_WAIT_S", 0)
    ann, account = await hall.player(), await hall.player(bot=True)
    body = {"game": "generala", "stake": 0, "options": {"turn_time": "2d"}, "pledge": "ab" * 32}
    table = await account.request("POST", "/v1/tables", body | {"seats": 2})
    match = (await ann.join(table["id"])).match

    async def left_out():
        return (await ann.match(match)).shuffle.left_out

    async with running(Bot(account, lambda _: None, ["generala"])):
        assert await eventually(left_out) == [0]
