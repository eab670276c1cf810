"""Lines that the server refuses. ngircd has no limit on targets, so a relay in front of it adds Solanum's."""

import asyncio
from contextlib import asynccontextmanager, suppress

import pytest

from stakehall_irc import redelivery
from tests.support.irc import BOT, deal


@asynccontextmanager
async def refusing_targets(port, refused):
    """Gives the port of a relay that answers a notice to any nick in `refused` with numeric 707."""

    async def relay(from_bot, to_bot):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", port)

        async def pass_back():
            while line := await from_server.readline():
                to_bot.write(line)

        passing = asyncio.create_task(pass_back())
        with suppress(ConnectionError):
            while line := await from_bot.readline():
                verb, target, *_ = [*line.decode().split(), ""]
                if verb == "NOTICE" and target in refused:
                    to_bot.write(f":irc.test 707 {BOT} {target} :Targets changing too fast\r\n".encode())
                else:
                    to_server.write(line)
        passing.cancel()
        to_server.close()
        to_bot.close()

    async with await asyncio.start_server(relay, "127.0.0.1", 0) as server:
        yield server.sockets[0].getsockname()[1]


@pytest.mark.parametrize("remedy", ["time", "a private message", "voice"])
async def test_a_player_whom_the_bot_may_not_write_to_is_told_and_then_gets_their_cards(
    scene, monkeypatch, remedy
):
    if remedy == "time":
        monkeypatch.setattr(redelivery, "RETRY_S", 0.1)
    else:
        monkeypatch.setattr(redelivery, "RETRY_S", 3600)
    ann, bob, refused = await scene.chatter("ann"), await scene.chatter("bob"), {"bob"}
    async with refusing_targets(scene.server.port, refused) as port:
        await scene.bring_bot(ann, networks={scene.network: scene.network_settings(port=port)})
        await deal(ann, bob)
        await bob.sees("bob: .*send me any private message")
        await ann.is_told("Your cards")
        ann.say("tu")
        await bob.sees("^It is .* turn|^.* must choose")  # so the bot has sent all that the deal brought
        assert not bob.private

        refused.clear()
        if remedy == "a private message":
            bob.say("hello", to=BOT)
        elif remedy == "voice":
            ann.send(f"MODE {scene.channel} +v {BOT}")

        await bob.is_told("You play as a guest")
        await bob.is_told("Your cards")
        assert sum("private message" in line for line in bob.public) == 1
        await scene.stop_bridge()


async def test_where_the_bot_may_not_speak_the_players_are_told_in_private(scene):
    ann, bob = await scene.chatter("ann"), await scene.chatter("bob")
    await scene.bring_bot(ann)
    await ann.ask(f"MODE {scene.channel} +mv bob", "+mv")

    ann.say("!uno")
    await ann.is_told("I may not speak in this channel")
    bob.say("jo")
    await bob.is_told("On top")
    assert not bob.public

    ann.send(f"MODE {scene.channel} +v {BOT}")
    await bob.sees("On top")
