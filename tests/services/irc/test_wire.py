"""Connecting. ngircd has no SASL, so a scripted server stands in for one that has."""

import asyncio
import base64
from contextlib import asynccontextmanager, closing

import pytest

from stakehall.settings.irc import IrcNetwork
from stakehall_irc import wire
from stakehall_irc.network import Network
from stakehall_irc.venue import BridgedHall
from stakehall_irc.wire import Dropped, IrcConnection
from tests.support.hall import eventually
from tests.support.irc import deal


def network(port, **keys):
    return IrcNetwork.model_validate(
        {"host": "127.0.0.1", "port": port, "tls": False, "channels": "uno"} | keys
    )


@asynccontextmanager
async def scripted_server(password="", then=()):
    """Gives its port, and the lines that it is sent. After its welcome it says `then`, and no more."""
    heard = []

    async def converse(reader, writer):
        answer = ""
        while line := (await reader.readline()).decode().strip():
            heard.append(line)
            replies = {
                "CAP LS 302": ["CAP * LS * :account-notify batch", "CAP * LS :sasl=PLAIN,EXTERNAL"],
                "AUTHENTICATE PLAIN": ["AUTHENTICATE +"],
                "CAP END": [":irc.test 001 stakehall :Welcome", *then],
            }.get(line, [])
            if line.startswith("CAP REQ"):
                replies = [line.replace("REQ", "* ACK")]
            elif line.startswith("AUTHENTICATE") and not replies:
                answer += (chunk := line.split()[1])
                if len(chunk) < 400:
                    is_right = base64.b64decode(answer) == f"\0dealer\0{password}".encode()
                    replies = [f":irc.test {903 if is_right else 904} stakehall :SASL"]
            writer.write("".join(f"{reply}\r\n" for reply in replies).encode("latin-1"))
        writer.close()

    async with await asyncio.start_server(converse, "127.0.0.1", 0) as server:
        yield server.sockets[0].getsockname()[1], heard


@pytest.mark.parametrize("password", ["pass wörd", "x" * 300])
async def test_the_bot_logs_in_with_sasl_before_it_registers(password):
    async with scripted_server(password) as (port, heard):
        with closing(
            IrcConnection(network(port, sasl_account="dealer", sasl_password=password), print)
        ) as link:
            await link.open()

    assert "CAP REQ :account-notify sasl" in heard
    assert heard[heard.index("CAP END") - 1].startswith("AUTHENTICATE")


async def test_a_refused_login_ends_the_connection_and_its_cause_holds_no_password():
    async with scripted_server("right") as (port, heard):
        link = IrcConnection(network(port, sasl_account="dealer", sasl_password="hunter2"), print)
        with closing(link), pytest.raises(Dropped, match="refused the login") as raised:
            await link.open()

    assert "CAP END" not in heard
    assert "hunter2" not in str(raised.value)


async def test_a_silent_server_is_pinged_and_then_given_up_and_any_encoding_is_read(monkeypatch):
    monkeypatch.setattr(wire, "SILENCE_S", 0.05)
    events = []
    async with scripted_server(then=[":ann!a@h PRIVMSG #uno :café"]) as (port, heard):
        with closing(IrcConnection(network(port), events.append)) as link:
            await link.open()
            await eventually(lambda: ["café"] in [event.arguments for event in events])
            with pytest.raises(Dropped, match="gone silent"):
                await link.keep_alive()
        await eventually(lambda: "PING :stakehall" in heard)


async def test_the_bridge_stops_even_if_its_server_goes_at_that_very_moment(monkeypatch):
    """As when a machine shuts down, and stops both."""

    async def drop_as_the_bridge_is_stopped(_):
        running.cancel()
        raise Dropped("the server is going down")

    monkeypatch.setattr(IrcConnection, "keep_alive", drop_as_the_bridge_is_stopped)
    async with scripted_server() as (port, heard):
        bridge = Network("test", network(port), BridgedHall(None, None, rate_limits=False), {})
        running = asyncio.create_task(bridge.run())
        await eventually(lambda: running.done() or heard.count("CAP END") > 1)

    assert running.cancelled()
    assert heard.count("CAP END") == 1


async def test_a_real_server_is_refused_for_an_untrusted_certificate_or_for_lacking_sasl(ngircd):
    for settings, cause in [
        (network(ngircd.tls_port, tls=True), "certificate is not trusted"),
        (network(ngircd.port, sasl_account="dealer", sasl_password="hunter2"), "offers no SASL"),
    ]:
        with closing(IrcConnection(settings, print)) as link, pytest.raises(Dropped, match=cause):
            await link.open()


async def test_the_bot_takes_another_nick_when_its_own_is_in_use_and_tells_nicks_apart_as_the_server_does(
    scene,
):
    await scene.chatter("stakehall", user="squatter")
    square, curly = await scene.chatter("[ann]", user="square"), await scene.chatter("{ann}", user="curly")
    await scene.bring_bot(square)

    await deal(square, curly)

    await square.is_told("Your cards")
    await curly.is_told("Your cards")
