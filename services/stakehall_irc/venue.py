"""What a channel and its game work with."""

from dataclasses import dataclass

from stakehall.client import Client
from stakehall_irc.house import House
from stakehall_irc.outbox import FloodQueue
from stakehall_irc.people import People, Person
from stakehall_irc.state import State
from stakehall_irc.voice import Voice


@dataclass(frozen=True)
class BridgedHall:
    admin: Client
    """It is shown a spectator's view. All that is said in a channel comes through it, so no secret can."""
    state: State
    rate_limits: bool


@dataclass(frozen=True)
class Venue:
    hall: BridgedHall
    network: str
    channel: str
    house: House
    voice: Voice
    people: People
    outbox: FloodQueue

    @property
    def place(self) -> str:
        return f"{self.network} {self.channel.lower()}"

    def say(self, text: str) -> None:
        self.outbox.say(self.channel, text)

    def whisper(self, person: Person, text: str) -> None:
        """It names the channel, since a player may have a game in several."""
        if text:
            self.outbox.whisper(person.address, f"[{self.channel}] {text}")
