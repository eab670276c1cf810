"""What the bot does when the server refuses its lines.

Solanum, which Libera runs, lets a client without voice write to ten new targets and then to one a minute. It
answers the rest with numeric 707. Somebody who has just written to the bot is no new target. Any server
answers 404 where the bot may not speak in a channel.
"""

from contextlib import suppress

import structlog

from stakehall.client import Refusal
from stakehall_irc.allowance import CommandAllowance
from stakehall_irc.game import ChannelGame
from stakehall_irc.people import Person
from stakehall_irc.venue import Venue

RETRY_S = 61
EXPLAIN_EVERY_S = 300

_log = structlog.get_logger()


class Redelivery:
    """For one channel. It sends how things stand now, since the refused lines may be out of date."""

    def __init__(self, venue: Venue) -> None:
        self._venue = venue
        self._unreached: set[Person] = set()
        self._is_channel_behind = False
        self._relayed: tuple[str, int] | None = None
        """The match and step that were last told in private instead of in the channel."""
        self._explanations: dict[tuple[Person, str], CommandAllowance] = {}
        self._warnings = CommandAllowance(1, EXPLAIN_EVERY_S)

    def on_private_refused(self, person: Person, game: ChannelGame | None) -> None:
        """Says in the channel what they can do about it."""
        if game and game.seats.held_by(person):
            self._unreached.add(person)
        if not self._venue.outbox.is_busy and self._may_explain(person, "unreachable"):
            self._venue.say(self._venue.voice.line("unreachable", name=person.nick))

    def on_channel_refused(self, game: ChannelGame | None) -> None:
        """Tells the players in private why the channel is silent, and how the game stands."""
        venue = self._venue
        self._is_channel_behind = True
        if not self._warnings.wait_s():
            self._warnings.spend()
            _log.warning("cannot speak in an IRC channel; give the bot voice", place=venue.place)
        if not game:
            return
        news = ""
        if (step := game.step) and self._relayed != (step.match, step.version):
            self._relayed, news = (step.match, step.version), venue.voice.step(step, game.name)
        for person in filter(None, map(game.seats.holder, game.seats.saved)):
            if self._may_explain(person, "silenced"):
                venue.whisper(person, venue.voice.line("silenced"))
            venue.whisper(person, news)

    def is_owed(self, person: Person) -> bool:
        return person in self._unreached

    async def retry(self, game: ChannelGame | None, only: Person | None = None) -> None:
        """What is refused again is reported again, and so waits for the next retry."""
        if not only and self._is_channel_behind:
            self._is_channel_behind = False
            if game and game.step and not game.is_over:
                self._venue.say(self._venue.voice.standing(game.step, game.name))
        for person in [each for each in self._unreached if only in (None, each)]:
            self._unreached.remove(person)
            if game and (player := game.seats.held_by(person)):
                self._venue.whisper(person, game.welcomes.get(player, ""))
                with suppress(Refusal):  # their next turn brings the hand too
                    await game.show_hand(player)

    def _may_explain(self, person: Person, text: str) -> bool:
        self._explanations = {key: each for key, each in self._explanations.items() if each.wait_s()}
        if (person, text) in self._explanations:
            return False
        self._explanations[person, text] = allowance = CommandAllowance(1, EXPLAIN_EVERY_S)
        allowance.spend()
        return True
