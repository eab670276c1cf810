"""Games on a real ngircd, played from nothing but what the bot says."""

import asyncio
import re
import sys
from contextlib import contextmanager

import httpx
import orjson

from tests.support.forked import popen
from tests.support.hall import HallProcess, Visitors, environment, eventually, stakehall
from tests.support.irc import Ngircd, Scene, deal, free_port, play, sees_bot


def hunt_for_a_challenge(choices):
    """Hoards cards until a Wild +4 turns up, so that nobody goes out before one has been challenged."""
    for wanted in ("ch", "pl w+4r", "pe", "pa"):
        if wanted in choices:
            return wanted
    return choices[0]


async def join_late(chatter, players):
    """A pending penalty or colour keeps a newcomer out until it has been dealt with."""
    while True:
        chatter.say("jo")
        if (await chatter.is_told("You play as|join again after this turn"))[0] == "You play as":
            return await chatter.sees(f"{chatter.nick} is dealt in")
        await play(players, lambda choices: choices[-1], until=iter([False, True]).__next__)


@contextmanager
def serving_irc(scene, port):
    """Ended by SIGKILL, so that it has no chance to tidy up."""
    settings = scene.data / "stakehall.yml"
    settings.parent.mkdir(exist_ok=True)
    settings.write_text("irc:\n  uno: {start_delay: 1ms}\n")
    flags = ["--irc", f"irc://127.0.0.1:{scene.server.port}/{scene.network}", "--data", scene.data]
    command = [sys.executable, "-m", "stakehall_cli", "serve", "irc", "--nats", "nats://127.0.0.1:1", *flags]
    variables = environment(irc_gateway=scene.gateway)
    process = popen([*command, "--port", str(port)], env=variables, cwd=scene.data)
    try:
        yield
    finally:
        process.kill()
        process.wait()


async def test_a_game_with_a_late_join_a_nick_change_a_killed_bridge_and_a_challenge(scene, hall):
    ann, bob, cat = [await scene.chatter(nick) for nick in ("ann", "bob", "cat")]
    players, port = [ann, bob, cat], free_port()
    with serving_irc(scene, port):
        await sees_bot(ann, "JOIN")
        async with httpx.AsyncClient(trust_env=False, timeout=60) as probe:
            assert (await probe.get(f"http://127.0.0.1:{port}/readyz")).is_success
        match = await deal(ann, bob, command="!uno loose_draw, multiple")
        await join_late(cat, players)
        await bob.rename("robert")
        await eventually(lambda: '"robert"' in (scene.data / "irc-state.json").read_text())
    await sees_bot(ann, "QUIT")
    for player in players:
        player.choices = []

    await scene.bring_bot(ann, networks={"127.0.0.1": scene.network_settings()})
    await ann.sees("Back to the game")
    await play(players, hunt_for_a_challenge, until=lambda: any("challenges" in text for text in ann.public))
    assert await play(players)

    # Lines keep their order on each connection alone, so the last notice may trail the end as Ann saw it.
    [winner] = {(await player.sees(r"(\w+) wins!"))[1] for player in players}
    last = await hall.spectator.match(match)
    assert players[last.result.winners[0]].nick == winner
    assert last.view["variations"] == ["loose_draw", "multiple"]
    for player in players:
        challenges = sum(text.count(f"{player.nick} challenges") for text in ann.public)
        assert sum("shows you" in text for text in player.private) == challenges, "\n".join(player.lines)
    assert any("challenges" in text for text in ann.public)
    assert not any(re.search("Your cards|You get|shows you| gets ", text) for text in ann.public)
    assert not any("automatic" in text for text in ann.public)


async def test_up_hosts_a_staked_game_with_changed_triggers_and_its_audit_is_clean(ngircd, tmp_path):
    config = tmp_path / "modules" / "uno" / "config.yml"
    config.parent.mkdir(parents=True)
    config.write_text(
        "trigger_create: cards\ntrigger_play: put\ntrigger_join: me\nplayers: 2\nhand_size: 2\n"
    )
    flags = ["--irc", f"irc://127.0.0.1:{ngircd.port}/#up", "--modules", tmp_path / "modules"]
    hall = HallProcess(tmp_path / "hall", *flags, irc_stake=50, irc_prefix=".")
    scene = Scene(ngircd, None, None, "up")
    ann, bob = await scene.chatter("ann", account="ann"), await scene.chatter("bob", account="bob")
    with hall:
        visitors = Visitors(hall.url)
        await sees_bot(ann, "JOIN")
        assert '"status": 503' not in hall.log_file.read_text()
        match = await deal(ann, bob, command=".cards", join="me")
        assert await play([ann, bob])

        winner = (await ann.sees(r"(\w+) wins, and takes 95 chips"))[1]
        wallet = await visitors.client(await visitors.admin.bridge_token("127.0.0.1", winner)).wallet()
        assert (wallet.available, wallet.held) == (1045, 0)
        assert (await visitors.spectator.match(match)).state == "ended"
        assert any("You may say: put " in text for text in ann.private + bob.private)
        audit = stakehall("audit", "--data", hall.data, "--modules", tmp_path / "modules", "--json")
        await visitors.close()
        await scene.close()
    report = orjson.loads(audit.stdout)
    assert (report["matches"], report["live"], report["held"], report["problems"]) == (1, 0, 0, [])
    assert '"level": "error"' not in hall.log_file.read_text()


async def test_two_networks_play_at_once_each_channel_in_its_own_way_and_one_over_tls(scene, hall, tmp_path):
    (tmp_path / "other").mkdir()
    with Ngircd(tmp_path / "other") as other:
        english = [await scene.chatter(nick) for nick in ("ann", "bob")]
        spanish = [await scene.chatter(nick, server=other, channel="#uno-es") for nick in ("ann", "bob")]
        words = {"trigger_play": "juego", "trigger_draw": "robo", "trigger_join": "yo"}
        channel = {"name": "uno-es", "prefix": "?", "colours": False, "uno": words}
        secure = {"port": other.tls_port, "tls": True, "ca_file": other.ca_file, "channels": [channel]}
        networks = {
            scene.network: scene.network_settings(),
            "otra": scene.network_settings(**secure, language="es", uno={"default_rules": "chainable"}),
        }
        await scene.bring_bot(english[0], spanish[0], networks=networks)
        matches = [await deal(*english), await deal(*spanish, command="?uno", join="yo")]

        assert await asyncio.gather(play(english), play(spanish)) == [True, True]

    views = [(await hall.spectator.match(match)).view for match in matches]
    assert [view["variations"] for view in views] == [[], ["chainable"]]
    await spanish[0].sees("¡Gana (ann|bob)!")
    assert any("Puedes escribir: juego " in text for text in spanish[0].private + spanish[1].private)
    assert any("\x03" in line for line in english[0].lines)
    assert not any("\x03" in line for line in spanish[0].lines)
