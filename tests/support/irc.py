"""A real ngircd on loopback, people who chat on it, and the bridge between it and a hall."""

import asyncio
import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import suppress
from functools import cache

import pytest
import trustme

from stakehall.config import Layer, validate
from stakehall.engine import Catalog
from stakehall.settings import Settings
from stakehall.texts import Library
from stakehall_irc.service import Bridge
from tests.support.hall import ADMIN_TOKEN, PATIENCE_S, eventually

BOT = "stakehall"
CHOICES = re.compile(r"(?:You may say|Puedes escribir): (.*)")
THE_END = re.compile(r"for another game|para jugar otra")

_CONFIG = """
[Global]
Name = irc.test
Info = Tests
Listen = 127.0.0.1
Ports = {port}
MotdPhrase = Hello
[Limits]
MaxConnectionsIP = 0
MaxNickLength = 16
MaxPenaltyTime = 0
[Options]
DNS = no
Ident = no
PAM = no
IncludeDir =
[SSL]
CertFile = {folder}/server.pem
KeyFile = {folder}/server.pem
DHFile = {folder}/dh.pem
Ports = {tls_port}
[Server]
Name = services.test
MyPassword = link
PeerPassword = link
Passive = yes
"""

# The group ffdhe2048 of RFC 7919. Without one, ngircd spends seconds on making its own.
_DH_GROUP = """-----BEGIN DH PARAMETERS-----
MIIBCAKCAQEA//////////+t+FRYortKmq/cViAnPTzx2LnFg84tNpWp4TZBFGQz
+8yTnc4kmz75fS/jY2MMddj2gbICrsRhetPfHtXV/WVhJDP1H18GbtCFY2VVPe0a
87VXE15/V8k1mE8McODmi3fipona8+/och3xWKE2rec1MKzKT0g6eXq8CrGCsyT7
YdEIqUuyyOP7uWrat2DX9GgdT0Kj3jlN9K5W7edjcrsZCwenyO4KbXCeAvzhzffi
7MA0BM0oNC9hkXL+nOmFg/+OTxIy7vKBg8P+OxtMb61zO7X8vC7CIAXFjvGDfRaD
ssbzSibBsu/6iGtCOGEoXJf//////////wIBAg==
-----END DH PARAMETERS-----
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Ngircd:
    def __init__(self, folder):
        self.program = shutil.which("ngircd", path=f"{os.environ['PATH']}:/usr/sbin")
        if not self.program:
            (pytest.fail if os.environ.get("CI") else pytest.skip)("ngircd is not installed")
        self.port, self.tls_port = free_port(), free_port()
        self.folder = folder
        self.ca_file = folder / "ca.pem"
        authority = trustme.CA()
        authority.cert_pem.write_to_path(self.ca_file)
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(folder / "server.pem")
        (folder / "dh.pem").write_text(_DH_GROUP)
        (folder / "ngircd.conf").write_text(_CONFIG.format(**vars(self)))

    def __enter__(self):
        log_file = self.folder / "ngircd.log"
        with log_file.open("w") as log:
            command = [self.program, "--nodaemon", "--config", self.folder / "ngircd.conf"]
            self.process = subprocess.Popen(command, stdout=log, stderr=log)
        deadline = time.monotonic() + PATIENCE_S
        while f":{self.tls_port} (socket" not in log_file.read_text():
            assert self.process.poll() is None and time.monotonic() < deadline, log_file.read_text()
            time.sleep(0.01)
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()


class Chatter:
    """Somebody with a plain IRC client, who knows only what arrives on their screen."""

    def __init__(self, nick, channel):
        self.nick = nick
        self.channel = channel
        self.lines = []
        self.public = []
        self.private = []
        self.choices = []
        self._read = {"public": 0, "private": 0}

    async def connect(self, port, *greeting):
        reader, self._writer = await asyncio.open_connection("127.0.0.1", port)
        self._listening = asyncio.create_task(self._listen(reader))
        for line in greeting:
            self.send(line)

    def send(self, line):
        self._writer.write(f"{line}\r\n".encode())

    def say(self, text, to=None):
        self.send(f"PRIVMSG {to or self.channel} :{text}")

    async def ask(self, line, answer):
        """Sends a line to the server, and waits for one that holds `answer`."""
        start = len(self.lines)
        self.send(line)
        await eventually(lambda: any(answer in line for line in self.lines[start:]))

    async def rename(self, nick):
        await self.ask(f"NICK {nick}", f"NICK :{nick}")
        self.nick = nick

    async def sees(self, pattern):
        """The next thing that the bot says in the channel and that matches."""
        return await self._next("public", pattern)

    async def is_told(self, pattern):
        return await self._next("private", pattern)

    async def close(self):
        self._listening.cancel()
        self._writer.close()

    async def _next(self, kind, pattern):
        def search():
            for index, text in list(enumerate(getattr(self, kind)))[self._read[kind] :]:
                if found := re.search(pattern, text):
                    self._read[kind] = index + 1
                    return found
            return None

        try:
            return await eventually(search)
        except AssertionError:
            raise AssertionError(f"{self.nick} never got {pattern!r}: {self.lines[-12:]}") from None

    async def _listen(self, reader):
        with suppress(ConnectionError):
            while data := await reader.readline():
                line = data.decode().rstrip("\r\n")
                self.lines.append(line)
                if " PING " in f" {line}":
                    self.send(f"PONG {line.rpartition(' ')[2]}")
                elif said := re.match(r":(\S+)!~?stakehall@\S+ (PRIVMSG|NOTICE) \S+ :(.*)", line):
                    text = re.sub(r"\x03\d\d,\d\d|\x0f", "", said[3])
                    (self.public if said[2] == "PRIVMSG" else self.private).append(text)
                    if offered := CHOICES.search(text):
                        self.choices = offered[1].split(", ")


def shed(choices):
    """Challenges when it can, and otherwise takes the first thing offered."""
    return "ch" if "ch" in choices else choices[0]


async def play(chatters, choose=shed, until=lambda: False):
    """Whoever the bot has offered moves makes one, to the end of the game. False if `until` came first."""
    start = len(chatters[0].public)

    def is_over():
        return any(THE_END.search(text) for text in chatters[0].public[start:])

    while True:
        try:
            await eventually(lambda: is_over() or any(chatter.choices for chatter in chatters))
        except AssertionError:
            raise AssertionError([chatter.lines[-4:] for chatter in chatters]) from None
        if is_over() or until():
            return is_over()
        chatter = next(chatter for chatter in chatters if chatter.choices)
        choices, chatter.choices = chatter.choices, []
        chatter.say(choose(choices))


@cache
def _library():
    return Library()


class Scene:
    """One test's bridge and chatters. The bridge runs on the test's own loop."""

    def __init__(self, server, gateway, data, name):
        self.server = server
        self.gateway = gateway
        self.data = data
        self.network = name
        self.channel = f"#{name}"
        self._chatters = []
        self._bridge = None
        self._services = None

    async def chatter(self, nick, *, user=None, account=None, channel=None, server=None):
        chatter = Chatter(nick, channel or self.channel)
        self._chatters.append(chatter)
        await chatter.connect((server or self.server).port, f"NICK {nick}")
        await chatter.ask(f"USER {user or nick} 0 * :{nick}", " 001 ")
        if account:
            await self.log_in(chatter, account)
        await chatter.ask(f"JOIN {chatter.channel}", " 366 ")
        return chatter

    async def log_in(self, chatter, account):
        """ngircd leaves accounts to a services package. This links up as one, and says what it would."""
        await self.as_services(f"METADATA {chatter.nick} accountname :{account}")

    async def as_services(self, line):
        if not self._services:
            self._services = Chatter("services", None)
            self._chatters.append(self._services)
            await self._services.connect(self.server.port, "PASS link 0210-IRC+ test|1:CMX")
            await self._services.ask("SERVER services.test 1 :Services", "SERVER irc.test")
            await self._services.ask(":services.test 376 * :End of MOTD", "")
        self._services.send(f":services.test {line}")
        await self._services.ask(":services.test PING :services.test", "PONG")

    def network_settings(self, **keys):
        return {
            "host": "127.0.0.1",
            "port": self.server.port,
            "tls": False,
            "channels": [self.channel],
        } | keys

    def start_bridge(self, *, rate_limits=False, **irc):
        usual = {"uno": {"start_delay": "1ms"}, "networks": {self.network: self.network_settings()}}
        keys = {"data": self.data, "admin_token": ADMIN_TOKEN, "rate_limits": rate_limits, "irc": usual | irc}
        bridge = Bridge(
            validate(Settings, [Layer("test", keys)]), Catalog.bundled(), _library(), self.gateway
        )
        self._bridge = asyncio.create_task(bridge.run())
        return bridge

    async def bring_bot(self, *witnesses, **irc):
        marks = [len(witness.lines) for witness in witnesses]
        self.start_bridge(**irc)
        for witness, mark in zip(witnesses, marks, strict=True):
            await sees_bot(witness, "JOIN", mark)

    async def stop_bridge(self, witness=None):
        mark = len(witness.lines) if witness else 0
        self._bridge.cancel()
        with suppress(asyncio.CancelledError):
            await self._bridge
        if witness:
            await sees_bot(witness, "QUIT", mark)

    async def close(self):
        if self._bridge:
            await self.stop_bridge()
        for chatter in self._chatters:
            await chatter.close()


async def sees_bot(witness, verb, since=0):
    await eventually(
        lambda: any(re.match(rf":\S+stakehall@\S+ {verb} ", line) for line in witness.lines[since:])
    )


async def deal(host, *others, command="!uno", join="jo"):
    """Gives the match's id."""
    host.say(command)
    await host.sees("opens a game|abre una partida")
    for other in others:
        other.say(join)
    return (await host.sees(r"(?:Match|la partida) (\d+-\w+)"))[1]
