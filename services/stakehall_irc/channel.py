"""One channel: its commands, taken one at a time, and the comings and goings of its players."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial

import structlog

from stakehall.client import Refusal
from stakehall_irc import redelivery
from stakehall_irc.accounts import BridgedAccounts
from stakehall_irc.game import ChannelGame
from stakehall_irc.house import MOVES, Command
from stakehall_irc.people import Person
from stakehall_irc.seats import Seats, is_code
from stakehall_irc.usher import SeatAssigner, SeatRefused
from stakehall_irc.venue import Venue

MAX_WAITING_COMMANDS = 50

_log = structlog.get_logger()


class Channel:
    def __init__(self, venue: Venue) -> None:
        self.venue = venue
        self.game: ChannelGame | None = None
        self._last_game: ChannelGame | None = None
        """Kept because the refusal of its last line can come after its end."""
        self._accounts = BridgedAccounts(venue.hall.admin)
        self._usher = SeatAssigner(venue, self._accounts)
        self._redelivery = redelivery.Redelivery(venue)
        self._chores: asyncio.Queue[Callable[[], Awaitable[None]]] = asyncio.Queue()
        self._has_game = asyncio.Event()
        self._busy = asyncio.Lock()
        self._openings = 0
        """Games asked for and not yet opened. A `jo` said meanwhile waits its turn, and is not mere talk."""
        if saved := venue.hall.state.game(venue.place):
            self.game = ChannelGame(venue, saved.table, Seats(venue.network, saved.seats), self._accounts)

    async def run(self) -> None:
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._follow_games())
                tasks.create_task(self._retry_in_time())
                while True:
                    chore = await self._chores.get()
                    try:
                        async with self._busy:
                            await chore()
                    except Refusal as refusal:
                        _log.warning(
                            "the hall refused the bridge", place=self.venue.place, cause=refusal.detail
                        )
        finally:
            await self._accounts.close()

    # What the network reports. These return at once, and leave the work to `run`.

    def on_entered(self) -> None:
        """The bot is in the channel, and knows who else is."""
        self._chores.put_nowait(self._pick_up)

    def on_message(self, person: Person, text: str, *, is_private: bool = False) -> None:
        if is_private and self._redelivery.is_owed(person) and not person.allowance.wait_s():
            person.allowance.spend()
            self._retry(person)
        command = self.venue.house.read(text)
        if not command or self._chores.qsize() >= MAX_WAITING_COMMANDS:
            return
        has_code = command.name == "signup" or (command.name == "join" and is_code(command.words))
        if is_private and not has_code:
            return
        if not (self.game or self._openings or command.name in ("create", "signup") or command.has_prefix):
            return
        if self.venue.hall.rate_limits and person.allowance.wait_s():
            return
        person.allowance.spend()
        self._openings += command.name == "create"
        self._chores.put_nowait(partial(self._answer, person, command))

    def on_seen(self, person: Person) -> None:
        """They have arrived, logged in or changed their nick."""
        if not (game := self.game):
            return
        if player := game.seats.held_by(person):
            game.seats.give(player, person)
            self._chores.put_nowait(game.save)
        elif self._usher.may_be_back(game, person) and self._chores.qsize() < MAX_WAITING_COMMANDS:
            self._chores.put_nowait(partial(self._usher.welcome_back, game, person))

    def on_leaving(self, person: Person, *, has_quit: bool) -> None:
        """In play the seat waits, and the clock plays it. Before the deal it is given up."""
        if (game := self.game) and (player := game.seats.held_by(person)):
            if has_quit:
                game.seats.forget_connection(player)
            self._chores.put_nowait(game.save if game.step else partial(self._usher.stand_up, game, player))

    def on_refused(self, person: Person | None) -> None:
        """The server has dropped a line to that person, or with None, to the channel."""

        async def note() -> None:  # as a chore, so that a game that is being opened is known
            if person:
                self._redelivery.on_private_refused(person, self.game)
            else:
                self._redelivery.on_channel_refused(self.game or self._last_game)

        self._chores.put_nowait(note)

    def on_mode(self) -> None:
        """The bot may have been given voice."""
        self._retry()

    # Refused lines.

    def _retry(self, only: Person | None = None) -> None:
        if self._chores.qsize() < MAX_WAITING_COMMANDS:
            self._chores.put_nowait(lambda: self._redelivery.retry(self.game, only))

    async def _retry_in_time(self) -> None:
        while True:
            await asyncio.sleep(redelivery.RETRY_S)
            self._retry()

    # Games.

    async def _follow_games(self) -> None:
        while True:
            await self._has_game.wait()
            self._has_game.clear()
            if game := self.game:
                await game.follow()
            async with self._busy:
                if self.game is game:  # or else the next has been opened already
                    self.game, self._last_game = None, game
                    await self.venue.hall.state.keep(self.venue.place, None)
                    await self._accounts.close()

    async def _pick_up(self) -> None:
        if game := self.game:
            try:
                for person in self.venue.people.everyone():
                    if self._usher.may_be_back(game, person):
                        await self._usher.welcome_back(game, person)
            finally:
                self._has_game.set()

    # Commands.

    async def _answer(self, person: Person, command: Command) -> None:
        venue = self.venue
        try:
            await self._obey(person, command)
        except SeatRefused as declined:
            if not venue.outbox.is_busy:
                venue.whisper(person, venue.voice.line(str(declined)))
        except Refusal as refusal:
            if refusal.code == "unauthorized":
                _log.error("the hall does not take the bridge's admin token", place=venue.place)
            venue.whisper(person, venue.voice.refusal(refusal))
        finally:
            self._openings -= command.name == "create"

    async def _obey(self, person: Person, command: Command) -> None:
        if command.name == "signup":
            await self._usher.sign_up(person, command.words)
        elif command.name == "create":
            if self.game and not self.game.is_over:
                raise SeatRefused("game_on")
            self.game = await self._usher.open(person, command.words)
            self._has_game.set()
        elif not (game := self.game):
            raise SeatRefused("no_game")
        elif command.name == "join":
            if not command.words:
                await self._usher.join(game, person)
            elif is_code(command.words):
                await self._usher.claim(game, person, command.words)
        elif command.name in MOVES or command.name == "resign":
            await self._move(game, person, command)
        elif not self.venue.outbox.is_busy:
            await self._show(game, person, command.name)

    async def _move(self, game: ChannelGame, person: Person, command: Command) -> None:
        player = await self._usher.seat_of(game, person)
        if not player:
            raise SeatRefused("not_in")
        if not (step := game.step):
            if command.name != "resign":
                raise SeatRefused("not_dealt")
            await self._usher.stand_up(game, player)
            return
        move = f"{MOVES.get(command.name, command.name)} {command.words}".strip()
        try:
            await self._accounts.call(player, lambda client: client.move(step.match, move))
        except Refusal as refusal:
            if refusal.code != "illegal_move" or not (own := await game.own_view(player)):
                raise
            voice = self.venue.voice
            self.venue.whisper(person, f"{voice.refusal(refusal)} {voice.choices(own)}")
        else:
            person.allowance.refund()  # playing fast is not flooding

    async def _show(self, game: ChannelGame, person: Person, what: str) -> None:
        if not (step := game.step):
            raise SeatRefused("not_dealt")
        voice = self.venue.voice
        answers = {
            "show_cards": lambda: voice.counts(step, game.name),
            "show_discard": lambda: voice.top(step),
            "show_order": lambda: voice.order(step, game.name),
            "show_time": lambda: voice.time(step, time.time_ns() // 1_000_000),
            "show_turn": lambda: voice.turn(step, game.name),
        }
        self.venue.say(answers[what]())
        if what == "show_cards" and (player := await self._usher.seat_of(game, person)):
            await game.show_hand(player)
