"""One connection to an IRC server: TLS, registration with SASL, and noticing when it has died."""

import asyncio
import base64
import secrets
import ssl
import string
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import structlog
from irc.client import Event, ServerNotConnectedError
from irc.client_aio import AioReactor
from irc.connection import AioFactory
from jaraco.stream.buffer import LenientDecodingLineBuffer

from stakehall.settings.irc import IrcNetwork

REGISTRATION_S = 60
SILENCE_S = 60
"""After this much the server is pinged, and after as much again it is given up."""
MAX_LINE_BYTES = 16 * 1024

_SASL_CHUNK = 400
_SASL_FAILURES = ("nicklocked", "saslfail", "sasltoolong", "saslaborted")
_ASCII = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
_CASE_MAPS = {
    "rfc1459": _ASCII | str.maketrans("[]\\~", "{}|^"),
    "strict-rfc1459": _ASCII | str.maketrans("[]\\", "{}|"),
}

_log = structlog.get_logger()


class Dropped(Exception):
    """The connection is over. The message is fit for a log."""


class IrcConnection:
    """`hear` gets each event at once and in the server's order, which is what makes a nick traceable."""

    def __init__(self, network: IrcNetwork, hear: Callable[[Event], None]) -> None:
        self._network = network
        self._hear = hear
        loop = asyncio.get_running_loop()
        self._reactor = AioReactor(on_connect=lambda *_: self.send("CAP LS 302"), loop=loop)
        self._reactor.add_global_handler("all_events", self._on_event)
        self._connection = self._reactor.server()
        self._connection.buffer_class = LenientDecodingLineBuffer
        self._take, self._connection.process_data = self._connection.process_data, self._on_data
        self._offered: set[str] = set()
        self._is_logged_in = False
        self._has_heard = False
        self._welcomed: asyncio.Future[None] = loop.create_future()
        self._end: asyncio.Future[str] = loop.create_future()

    @property
    def nick(self) -> str:
        return str(self._connection.get_nickname())

    def fold(self, name: str) -> str:
        """Equal for two names just when this server takes them for one."""
        mapping = getattr(self._connection.features, "casemapping", "rfc1459")
        return name.translate(_CASE_MAPS.get(mapping, _ASCII))

    def send(self, line: str) -> None:
        if self._connection.is_connected():
            with suppress(ServerNotConnectedError):
                self._connection.send_raw(line)

    async def open(self) -> None:
        """Returns once the server has welcomed the bot."""
        network = self._network
        try:
            async with asyncio.timeout(REGISTRATION_S):
                trust = None
                if network.tls:
                    trust = await asyncio.to_thread(ssl.create_default_context, cafile=network.ca_file)
                await self._connection.connect(
                    *network.address,
                    network.nick,
                    password=network.password and f":{network.password.get_secret_value()}",
                    username="stakehall",
                    ircname="Uno at Stakehall",
                    connect_factory=AioFactory(ssl=trust),
                )
                outcomes: list[asyncio.Future[Any]] = [self._welcomed, self._end]
                await asyncio.wait(outcomes, return_when=asyncio.FIRST_COMPLETED)
        except ssl.SSLCertVerificationError as error:
            raise Dropped(f"its certificate is not trusted ({error.verify_message}); see ca_file") from None
        except (OSError, UnicodeError) as error:
            raise Dropped(str(error) or "the server did not answer in time") from None
        if self._end.done():
            raise Dropped(self._end.result())

    async def keep_alive(self) -> None:
        """Ends only by raising Dropped."""
        is_pinged = False
        while not self._end.done():
            self._has_heard = False
            await asyncio.wait([self._end], timeout=SILENCE_S)
            if is_pinged and not self._has_heard:
                self._drop("the server has gone silent")
            if is_pinged := not self._has_heard:
                self.send("PING :stakehall")
            if self.nick != self._network.nick:
                self.send(f"NICK {self._network.nick}")
        raise Dropped(self._end.result())

    def close(self) -> None:
        self._drop("the bridge closed it")
        if self._connection.is_connected():
            self._connection.disconnect("The games go on; back soon")

    def _drop(self, cause: str) -> None:
        if not self._end.done():
            self._end.set_result(cause)

    def _on_data(self, data: bytes) -> None:
        self._has_heard = True
        try:
            self._take(data)
        except (LookupError, ValueError, TypeError, AttributeError) as error:
            # The lines that follow may have been lost, and one of them may have been a change of nick.
            self._drop(f"the server sent a line that could not be read ({type(error).__name__})")
        if len(self._connection.buffer) > MAX_LINE_BYTES:
            self._drop(f"the server sent a line of over {MAX_LINE_BYTES} bytes")

    def _on_event(self, _: object, event: Event) -> None:
        if self._end.done():
            return
        if event.type == "error":
            self._drop(f"the server closed the connection: {event.target}")
        elif event.type == "disconnect":
            self._drop("the connection was lost")
        elif self._welcomed.done():
            self._hear(event)
        else:
            self._register(event)

    def _register(self, event: Event) -> None:
        if event.type == "cap":
            self._negotiate(event.arguments[0], event.arguments[1:])
        elif event.type == "authenticate":
            self._authenticate()
        elif event.type == "saslsuccess":
            self._is_logged_in = True
            self.send("CAP END")
        elif event.type in _SASL_FAILURES:
            self._drop("the network refused the login; check sasl_account and sasl_password")
        elif event.type in ("nicknameinuse", "unavailresource"):
            stand_in = f"{self._network.nick[:6]}{secrets.randbelow(1000):03}"
            _log.warning("the IRC nick is in use", host=self._network.host, stand_in=stand_in)
            self.send(f"NICK {stand_in}")
        elif event.type == "erroneusnickname":
            self._drop(f"the server does not allow the nick {self._network.nick}; set another")
        elif event.type == "welcome" and self._network.sasl_account and not self._is_logged_in:
            self._drop("the server offers no SASL; remove sasl_account and sasl_password")
        elif event.type == "welcome":
            self._welcomed.set_result(None)

    def _negotiate(self, verb: str, rest: list[str]) -> None:
        named = {word.partition("=")[0] for word in " ".join(rest).split()}
        if verb == "LS":
            self._offered |= named & {"account-notify", "sasl" if self._network.sasl_account else ""}
            if "*" not in named:  # which says that the list goes on
                self.send(f"CAP REQ :{' '.join(sorted(self._offered))}" if self._offered else "CAP END")
        elif verb in ("ACK", "NAK"):
            self.send("AUTHENTICATE PLAIN" if verb == "ACK" and "sasl" in named else "CAP END")

    def _authenticate(self) -> None:
        account, password = self._network.sasl_account, self._network.sasl_password
        if account and password:
            answer = base64.b64encode(f"\0{account}\0{password.get_secret_value()}".encode()).decode()
            for start in range(0, len(answer) + 1, _SASL_CHUNK):
                self.send(f"AUTHENTICATE {answer[start : start + _SASL_CHUNK] or '+'}")
