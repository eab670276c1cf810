"""The bot on one network. A lost connection is treated as a restart: only the saved state outlives it."""

import asyncio
import random
import time
from collections.abc import Mapping

import structlog
from irc.client import Event

from stakehall.local import LocalError
from stakehall.messages.errors import describe, first_failure
from stakehall.settings.irc import IrcNetwork
from stakehall_irc.allowance import CommandAllowance
from stakehall_irc.channel import Channel
from stakehall_irc.house import House
from stakehall_irc.outbox import FloodQueue
from stakehall_irc.people import People, Person
from stakehall_irc.venue import BridgedHall, Venue
from stakehall_irc.voice import Voice
from stakehall_irc.wire import Dropped, IrcConnection

FIRST_RETRY_S, LONGEST_RETRY_S = 1, 120
REJOIN_S = 30

_WHOIS = ("whoisuser", "whoisaccount", "whoisidle", "endofwhois")
_NOT_LET_IN = ("channelisfull", "inviteonlychan", "bannedfromchan", "badchannelkey", "nochanmodes")
_LINE_REFUSED = ("cannotsendtochan", "707")
_FROM_PEOPLE = ("pubmsg", "privmsg", "nick", "account", "quit")
_RANKS = "~&@%+!"

_log = structlog.get_logger()


class Network:
    def __init__(
        self, name: str, settings: IrcNetwork, hall: BridgedHall, houses: Mapping[str, tuple[House, Voice]]
    ) -> None:
        self.name = name
        self.settings = settings
        self.hall = hall
        self.houses = houses
        self.is_connected = False

    async def run(self) -> None:
        """No failure here may stop the hall, which can be in the same process."""
        wait_s: float = FIRST_RETRY_S
        while True:
            began = time.monotonic()
            # In a task of its own: a task group that fails while it is cancelled drops the cancellation.
            await asyncio.gather(self._visit(), return_exceptions=True)
            self.is_connected = False
            if time.monotonic() - began > LONGEST_RETRY_S:
                wait_s = FIRST_RETRY_S
            await asyncio.sleep(random.uniform(0.5, 1) * wait_s)
            wait_s = min(2 * wait_s, LONGEST_RETRY_S)

    async def _visit(self) -> None:
        try:
            await _Visit(self).run()
        except* (Dropped, LocalError) as failures:
            _log.warning("not connected to IRC", network=self.name, cause=str(first_failure(failures)))
        except* Exception as failures:
            _log.error("the IRC bridge failed", network=self.name, error=describe(failures))


class _Visit:
    """One connection, from the first byte to the last."""

    def __init__(self, network: Network) -> None:
        self._network = network
        settings = network.settings
        interval_s = settings.flood_interval / 1000 if network.hall.rate_limits else 0
        self._wire = IrcConnection(settings, self._hear)
        self._outbox = FloodQueue(self._wire.send, CommandAllowance(settings.flood_burst, interval_s))
        self._people = People(self._wire.fold, self._outbox.command)
        self._channels = {
            name: Channel(Venue(network.hall, network.name, name, house, voice, self._people, self._outbox))
            for name, (house, voice) in network.houses.items()
        }
        self._inside: set[str] = set()

    async def run(self) -> None:
        try:
            await self._wire.open()
            self._network.is_connected = True
            _log.info("connected to IRC", network=self._network.name, nick=self._wire.nick)
            async with asyncio.TaskGroup() as tasks:
                for work in (self._wire.keep_alive(), self._outbox.run(), self._stay_inside()):
                    tasks.create_task(work)
                for channel in self._channels.values():
                    tasks.create_task(channel.run())
        finally:
            self._wire.close()

    async def _stay_inside(self) -> None:
        while True:
            for channel in self._network.settings.channels:
                if channel.name not in self._inside:
                    key = channel.key.get_secret_value() if channel.key else ""
                    self._outbox.command(f"JOIN {channel.name} {key}".rstrip())
            await asyncio.sleep(REJOIN_S)

    def _hear(self, event: Event) -> None:
        if event.type in _WHOIS:
            self._people.hear_whois(event)
        elif event.type in _NOT_LET_IN:
            _log.warning("cannot join an IRC channel", network=self._network.name, cause=event.arguments)
        elif event.type in _LINE_REFUSED:
            self._hear_refusal(event.arguments[0])
        elif event.type == "mode" and (name := self._named(event.target)):
            self._channels[name].on_mode()
        elif event.type == "namreply" and (name := self._named(event.arguments[1])) in self._inside:
            for nick in event.arguments[2].split():
                self._enter(nick.lstrip(_RANKS), str(name))
        elif event.type == "endofnames" and (name := self._named(event.arguments[0])):
            self._channels[name].on_entered()
        elif event.type == "join" and (name := self._named(event.target)):
            if person := self._enter(event.source.nick, name):
                self._channels[name].on_seen(person)
        elif event.type in ("part", "kick") and (name := self._named(event.target)):
            self._leave(event.arguments[0] if event.type == "kick" else event.source.nick, name)
        elif event.type in _FROM_PEOPLE and event.source and (person := self._people.find(event.source.nick)):
            self._hear_from(person, event)

    def _hear_refusal(self, target: str) -> None:
        if name := self._named(target):
            self._channels[name].on_refused(None)
        elif person := self._people.find(target):
            theirs = [self._channels[name] for name in sorted(person.channels)]
            seated = [each for each in theirs if each.game and each.game.seats.held_by(person)]
            for channel in seated or theirs[:1]:
                channel.on_refused(person)

    def _hear_from(self, person: Person, event: Event) -> None:
        theirs = {name: self._channels[name] for name in person.channels}
        if event.type == "pubmsg":
            if channel := theirs.get(self._named(event.target) or ""):
                channel.on_message(person, event.arguments[0])
        elif event.type == "privmsg":
            for channel in theirs.values():
                channel.on_message(person, event.arguments[0], is_private=True)
        elif event.type == "quit":
            for channel in self._channels.values():
                channel.on_leaving(person, has_quit=True)
            for name in theirs:
                self._people.leave(person, name)
        else:
            if event.type == "nick":
                self._people.rename(person, event.target)
            else:
                person.account = None if event.target == "*" else event.target
            for channel in self._channels.values():
                channel.on_seen(person)

    def _enter(self, nick: str, name: str) -> Person | None:
        if self._is_me(nick):
            self._inside.add(name)
            return None
        return self._people.enter(nick, name)

    def _leave(self, nick: str, name: str) -> None:
        if self._is_me(nick):
            _log.warning("put out of an IRC channel", network=self._network.name, channel=name)
            self._inside.discard(name)
            for other in self._people.everyone():
                self._people.leave(other, name)
        elif person := self._people.find(nick):
            self._channels[name].on_leaving(person, has_quit=False)
            self._people.leave(person, name)

    def _is_me(self, nick: str) -> bool:
        return self._wire.fold(nick) == self._wire.fold(self._wire.nick)

    def _named(self, channel: str) -> str | None:
        """The configured spelling."""
        fold = self._wire.fold
        return next((name for name in self._channels if fold(name) == fold(channel)), None)
