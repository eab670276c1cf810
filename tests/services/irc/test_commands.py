import re

from tests.support.hall import eventually, refusal_of
from tests.support.irc import deal


async def test_anyone_may_ask_how_the_game_stands(scene, hall):
    ann, bob, eve = [await scene.chatter(nick) for nick in ("ann", "bob", "eve")]
    await scene.bring_bot(ann)
    view = (await hall.spectator.match(await deal(ann, bob))).view
    first, second = (("ann", "bob")[seat] for seat in view["order"])
    await eve.sees("deals 7 cards")

    for question, answer in {
        "ca": rf"^Cards in hand: {first} 7, {second} 7\.$",
        "CD": rf"^On top: .* \[{re.escape(view['top'])}\]\.$",
        "!od": rf"^Order of play: {first}, {second}\.$",
        "ti": r"^This game has run for \d+ min \d+ s\.$",
        "tu": rf"^(It is {first}'s turn|{first} must choose)",
    }.items():
        eve.say(question)
        await eve.sees(answer)
    assert eve.private == []


async def test_a_game_that_waits_for_a_reveal_from_the_web_is_told_from_its_deal(scene, hall):
    ann, web = await scene.chatter("ann"), await hall.player()
    await scene.bring_bot(ann)
    ann.say("!uno")

    async def opened():
        tables = (await web.tables(game="uno")).tables
        return [each for each in tables if (each.host or "").endswith(f"@{scene.network}")]

    path = f"/v1/tables/{(await eventually(opened))[0].id}/join"
    assert (await web.request("POST", path, {"pledge": "5a" * 32}))["pledges"] == [None, "5a" * 32]
    await ann.sees("deals 7 cards")
    await ann.is_told("Your cards")


async def test_mistakes_are_answered_in_private_and_talk_is_left_alone(scene):
    ann, bob = await scene.chatter("ann"), await scene.chatter("bob")
    await scene.bring_bot(ann)
    for talk in ("uno", "jo", "ca va?", "!", "\x01ACTION shuffles\x01", "\x01", "", "!jo"):
        ann.say(talk)
    await ann.is_told("No game is open here")
    assert len(ann.private) == 1
    ann.say("!uno chainible")
    await ann.is_told("did you mean chainable")
    ann.say("!uno skippable cancellable")
    await ann.is_told("keep one")
    assert ann.public == []

    await deal(ann, bob)
    await eventually(lambda: ann.choices or bob.choices)
    mover, other = (ann, bob) if ann.choices else (bob, ann)
    for chatter, text, answer in [
        (other, "pe", "not your turn"),
        (other, "jo", "already in this game"),
        (other, "!uno", "already open"),
        (mover, "pl w+5", "You cannot do that now.* You may say: "),
    ]:
        chatter.say(text)
        await chatter.is_told(answer)
    other.say("!resign")
    await mover.sees(f"{mover.nick} wins!")
    await deal(ann, bob)


async def test_a_command_said_while_the_game_is_being_opened_is_not_lost(scene):
    ann = await scene.chatter("ann")
    await scene.bring_bot(ann)
    ann.say("!uno")
    ann.say("jo")
    await ann.is_told("already in this game")


async def test_a_waiting_table_outlives_the_bridge_and_loses_those_who_leave(scene, hall):
    ann, bob = await scene.chatter("ann"), await scene.chatter("bob")
    await scene.bring_bot(ann, uno={})
    ann.say("!uno")
    await ann.sees("ann opens a game")
    await scene.stop_bridge(ann)
    await scene.bring_bot(ann, uno={})
    await ann.sees("is waiting, with ann\\.")

    bob.say("jo")
    await ann.sees("bob sits down. The deal is in 20 s.")
    bob.send(f"PART {scene.channel}")
    await ann.sees("bob .*leaves the table")
    await bob.ask(f"JOIN {scene.channel}", " 366 ")
    bob.say("pe")
    await bob.is_told("You have no seat")
    program = await hall.player(bot=True)
    (table,) = (
        each
        for each in (await program.tables(game="uno", limit=200)).tables
        if (each.host or "").endswith(f"@{scene.network}")
    )
    await program.join(table.id)
    await ann.sees(f"{program.username} \\(bot\\) sits down")
    await program.leave(table.id)
    ann.say("!resign")
    await ann.sees("The table has closed")


async def test_only_the_admin_gets_a_bridge_token_and_its_account_is_apart_from_the_web(scene, hall):
    web = await hall.player()
    first, second = [await hall.admin.bridge_token(scene.network, web.username) for _ in range(2)]

    assert first != second
    table = await hall.client(first).open_table("uno")
    assert (await hall.client(second).leave(table.id)).host == f"{web.username}@{scene.network}"
    assert (await hall.client(second).wallet()).available == 1000
    assert (await refusal_of(web.bridge_token(scene.network, "ann"))).code == "forbidden"
    for network, name in [("a@b", "ann"), ("net", "ann@x"), ("net", "bot:Ada"), ("net", "a" * 41), ("", "a")]:
        assert (await refusal_of(hall.admin.bridge_token(network, name))).code == "invalid"


async def test_one_person_cannot_make_the_bot_flood(scene):
    ann, bob = await scene.chatter("ann"), await scene.chatter("bob")
    await scene.bring_bot(ann, rate_limits=True, flood_interval="1ms")
    for _ in range(100):
        ann.say("!tu")
    await ann.ask("PING :done", "PONG")

    bob.say("!tu")

    await bob.is_told("No game is open")
    await ann.ask("PING :done", "PONG")
    assert 8 <= len(ann.private) < 50


async def test_a_game_is_dealt_and_told_in_a_hall_that_strangers_cannot_see(scene, hall):
    ann, bob = [await scene.chatter(nick, account=nick) for nick in ("ann", "bob")]
    async with hall.set_to(visibility="members"):
        await scene.bring_bot(ann)
        match = await deal(ann, bob)
        await bob.sees("deals 7 cards")
        assert (await refusal_of(hall.spectator.match(match))).code == "unauthorized"
