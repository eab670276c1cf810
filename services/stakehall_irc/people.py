"""Who is in the bot's channels, and what the server vouches for about them."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from irc.client import Event

from stakehall_irc.allowance import CommandAllowance

COMMAND_BURST, COMMAND_INTERVAL_S = 8, 2.0
WHOIS_WAIT_S = 8

_WHOIS_TRIES = 2
_WHOIS_PAUSE_S = 1.5


@dataclass(frozen=True)
class Signature:
    """Tells one client's connection from the next that takes its nick."""

    mask: str
    """Its `user@host`."""
    signed_on_s: int


@dataclass(eq=False)
class Person:
    """One client, for as long as the bot has it in sight. Whoever has the nick next is another Person."""

    nick: str
    channels: set[str] = field(default_factory=set)
    is_looked_up: bool = False
    account: str | None = None
    """The network's own login."""
    signature: Signature | None = None
    guest: str | None = None
    """The hall account that they play under while they have no login."""
    allowance: CommandAllowance = field(
        default_factory=lambda: CommandAllowance(COMMAND_BURST, COMMAND_INTERVAL_S)
    )

    def address(self) -> str | None:
        """None once they are out of sight, when the nick may be anyone's."""
        return self.nick if self.channels else None


@dataclass
class _Whois:
    """An answer, as its lines arrive."""

    person: Person
    mask: str
    account: str | None = None
    signature: Signature | None = None


class People:
    def __init__(self, fold: Callable[[str], str], command: Callable[[str], None]) -> None:
        self._fold = fold
        self._command = command
        self._by_nick: dict[str, Person] = {}
        self._answers: dict[str, _Whois] = {}
        self._asked: dict[str, asyncio.Future[Person | None]] = {}

    def find(self, nick: str) -> Person | None:
        return self._by_nick.get(self._fold(nick))

    def everyone(self) -> list[Person]:
        return list(self._by_nick.values())

    def enter(self, nick: str, channel: str) -> Person:
        person = self._by_nick.setdefault(self._fold(nick), Person(nick))
        person.channels.add(channel)
        return person

    def leave(self, person: Person, channel: str) -> None:
        person.channels.discard(channel)
        if not person.channels and self.find(person.nick) is person:
            del self._by_nick[self._fold(person.nick)]

    def rename(self, person: Person, nick: str) -> None:
        del self._by_nick[self._fold(person.nick)]
        if displaced := self.find(nick):
            displaced.channels.clear()
        person.nick = nick
        self._by_nick[self._fold(nick)] = person

    async def look_up(self, person: Person) -> bool:
        """Asks the server afresh for their login and signature. False if it would not say."""
        for attempt in range(_WHOIS_TRIES):
            await asyncio.sleep(attempt * _WHOIS_PAUSE_S)  # servers ration this command
            if not (nick := person.address()):
                break
            key = self._fold(nick)
            answer = self._asked.setdefault(key, asyncio.get_running_loop().create_future())
            self._command(f"WHOIS {nick} {nick}")  # only their own server knows when they signed on
            await asyncio.wait([answer], timeout=WHOIS_WAIT_S)
            if not answer.done():
                self._asked.pop(key, None)
                break
            if answer.result() is person:
                return True
        return False

    def hear_whois(self, event: Event) -> None:
        nick, *facts = event.arguments
        key, person = self._fold(nick), self.find(nick)
        if event.type == "whoisuser" and person:
            self._answers[key] = _Whois(person, f"{facts[0]}@{facts[1]}")
        elif event.type == "endofwhois":
            self._conclude(key, person)
        elif answer := self._answers.get(key):
            if event.type == "whoisaccount" and len(facts) == 2:
                answer.account = facts[0]
            elif event.type == "whoisidle" and len(facts) == 3:
                with suppress(ValueError):
                    answer.signature = Signature(answer.mask, int(facts[1]))

    def _conclude(self, key: str, person: Person | None) -> None:
        """An answer counts only if one person had the nick from its first line to its last."""
        answer = self._answers.pop(key, None)
        if answer and answer.person is person:
            person.is_looked_up, person.account, person.signature = True, answer.account, answer.signature
        else:
            person = None
        if asked := self._asked.pop(key, None):
            asked.set_result(person)
