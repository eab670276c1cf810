"""One channel: its commands, taken one at a time, and the comings and goings of its players."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial

import structlog

from stakehall.client import Refusal, Unavailable
from stakehall.client.api import new_id
from stakehall_irc.accounts import Accounts, is_guest
from stakehall_irc.game import Game
from stakehall_irc.house import GAME, MOVES, Command
from stakehall_irc.people import Person
from stakehall_irc.seats import CODE_BYTES, Seats
from stakehall_irc.venue import Venue

MAX_WAITING_COMMANDS = 50

_log = structlog.get_logger()


class Declined(Exception):
    """The bridge's own refusal: the key of its text."""


class Channel:
    def __init__(self, venue: Venue) -> None:
        self.venue = venue
        self.game: Game | None = None
        self._accounts = Accounts(venue.hall.admin)
        self._chores: asyncio.Queue[Callable[[], Awaitable[None]]] = asyncio.Queue()
        self._has_game = asyncio.Event()
        self._busy = asyncio.Lock()
        if saved := venue.hall.state.game(venue.place):
            self.game = Game(venue, saved.table, Seats(venue.network, saved.seats), self._accounts)

    async def run(self) -> None:
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._follow_games())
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
        command = self.venue.house.read(text)
        if not command or self._chores.qsize() >= MAX_WAITING_COMMANDS:
            return
        if is_private and not (command.name == "join" and _is_code(command.words)):
            return
        if not (self.game or command.name == "create" or command.has_prefix):
            return
        if self.venue.hall.rate_limits and person.allowance.wait_s():
            return
        person.allowance.spend()
        self._chores.put_nowait(partial(self._answer, person, command))

    def on_seen(self, person: Person) -> None:
        """They have arrived, logged in or changed their nick."""
        if not (game := self.game):
            return
        if player := game.seats.held_by(person):
            game.seats.give(player, person)
            self._chores.put_nowait(self._save)
        elif self._may_be_back(game, person) and self._chores.qsize() < MAX_WAITING_COMMANDS:
            self._chores.put_nowait(partial(self._welcome_back, game, person))

    def on_leaving(self, person: Person, *, has_quit: bool) -> None:
        """In play the seat waits, and the clock plays it. Before the deal it is given up."""
        if (game := self.game) and (player := game.seats.held_by(person)):
            if has_quit:
                game.seats.forget_connection(player)
            self._chores.put_nowait(self._save if game.step else partial(self._stand_up, game, player))

    # Games.

    async def _follow_games(self) -> None:
        while True:
            await self._has_game.wait()
            self._has_game.clear()
            if game := self.game:
                await game.follow()
            async with self._busy:
                if self.game is game:  # or else the next has been opened already
                    self.game = None
                    await self.venue.hall.state.keep(self.venue.place, None)
                    await self._accounts.close()

    async def _pick_up(self) -> None:
        if game := self.game:
            try:
                for person in self.venue.people.everyone():
                    if self._may_be_back(game, person):
                        await self._welcome_back(game, person)
            finally:
                self._has_game.set()

    async def _save(self) -> None:
        if self.game:
            await self.game.save()

    # Commands.

    async def _answer(self, person: Person, command: Command) -> None:
        venue = self.venue
        try:
            await self._obey(person, command)
        except Declined as declined:
            if not venue.outbox.is_busy:
                venue.whisper(person, venue.voice.line(str(declined)))
        except Refusal as refusal:
            if refusal.code == "unauthorized":
                _log.error("the hall does not take the bridge's admin token", place=venue.place)
            venue.whisper(person, venue.voice.refusal(refusal))

    async def _obey(self, person: Person, command: Command) -> None:
        if command.name == "create":
            await self._open(person, command.words)
        elif not (game := self.game):
            raise Declined("no_game")
        elif command.name == "join":
            if not command.words:
                await self._join(game, person)
            elif _is_code(command.words):
                await self._claim(game, person, command.words)
        elif command.name in MOVES or command.name == "resign":
            await self._move(game, person, command)
        elif not self.venue.outbox.is_busy:
            await self._show(game, person, command.name)

    async def _open(self, person: Person, variations: str) -> None:
        venue, house = self.venue, self.venue.house
        if self.game and not self.game.is_over:
            raise Declined("game_on")
        stake, seats = house.play.stake, Seats(venue.network, {})
        await self._look_up(person)
        player = _fit_to_play(seats.name_for(person), stake)
        options, table_id = {"rules": house.variations(variations)}, new_id()
        table = await self._accounts.call(
            player, lambda host: host.open_table(GAME, stake, seats=house.seats, options=options, id=table_id)
        )
        game = self.game = Game(venue, table.id, seats, self._accounts)
        game.table = table
        seats.give(player, person)
        await self._hand_over(game, player, person)
        venue.say(venue.voice.line("opened_staked" if stake else "opened", name=person.nick, stake=stake))
        self._has_game.set()

    async def _join(self, game: Game, person: Person) -> None:
        if (held := game.seats.held_by(person)) and game.has(held):
            raise Declined("already_in")
        await self._look_up(person)
        if (proven := game.seats.proven_by(person)) and game.has(proven):
            await self._return(game, proven, person)
            return
        table = game.table or await self.venue.hall.spectator.table(game.id)
        player = _fit_to_play(game.seats.name_for(person), table.stake)
        was_known = player in game.seats.saved
        game.seats.give(player, person)
        await game.save()  # first, so that a crash cannot leave a stake in a seat that is nobody's
        try:
            await self._accounts.call(player, lambda client: client.join(game.id))
        except Refusal as refusal:
            if not was_known and not isinstance(refusal, Unavailable):
                game.seats.remove(player)
                await self._save()
            raise
        await self._hand_over(game, player, person)
        game.stir()

    async def _move(self, game: Game, person: Person, command: Command) -> None:
        player = await self._seat_of(game, person)
        if not player:
            raise Declined("not_in")
        if not (step := game.step):
            if command.name != "resign":
                raise Declined("not_dealt")
            await self._stand_up(game, player)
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

    async def _show(self, game: Game, person: Person, what: str) -> None:
        if not (step := game.step):
            raise Declined("not_dealt")
        voice = self.venue.voice
        answers = {
            "show_cards": lambda: voice.counts(step, game.name),
            "show_discard": lambda: voice.top(step),
            "show_order": lambda: voice.order(step, game.name),
            "show_time": lambda: voice.time(step, time.time_ns() // 1_000_000),
            "show_turn": lambda: voice.turn(step, game.name),
        }
        self.venue.say(answers[what]())
        if what == "show_cards" and (player := await self._seat_of(game, person)):
            await game.show_hand(player)

    # Seats.

    async def _look_up(self, person: Person) -> None:
        if not await self.venue.people.look_up(person):
            raise Declined("unknown_person")

    async def _seat_of(self, game: Game, person: Person) -> str | None:
        if not game.seats.held_by(person) and game.seats.vacant():
            await self._welcome_back(game, person)
        return game.seats.held_by(person)

    def _may_be_back(self, game: Game, person: Person) -> bool:
        nicks = [game.seats.nick(player) for player in game.seats.vacant()]
        return self.venue.channel in person.channels and (
            person.nick in nicks or game.seats.proven_by(person) in game.seats.vacant()
        )

    async def _welcome_back(self, game: Game, person: Person) -> None:
        if not person.is_looked_up:
            await self.venue.people.look_up(person)
        player = game.seats.proven_by(person)
        if player and player in game.seats.vacant() and not game.seats.held_by(person):
            await self._return(game, player, person)

    async def _claim(self, game: Game, person: Person, code: str) -> None:
        player = game.seats.opened_by(code)
        if not player:
            raise Declined("wrong_code")
        if game.seats.held_by(person) not in (None, player):
            raise Declined("already_in")
        await self._look_up(person)
        game.seats.give(player, person)
        await self._hand_over(game, player, person)
        await self._return(game, player, person)

    async def _return(self, game: Game, player: str, person: Person) -> None:
        game.seats.give(player, person)
        await self._save()
        if game.table:  # or else the game is only now being picked up, and will say so itself
            self.venue.say(self.venue.voice.line("back", name=person.nick))
            await game.show_hand(player)

    async def _hand_over(self, game: Game, player: str, person: Person) -> None:
        code = game.seats.new_code(player)
        await self._save()
        key = "seated_guest" if code else "seated"
        self.venue.whisper(person, self.venue.voice.line(key, account=player, code=code))

    async def _stand_up(self, game: Game, player: str) -> None:
        await self._save()
        await self._accounts.call(player, lambda client: client.leave(game.id))
        game.stir()


def _fit_to_play(player: str, stake: int) -> str:
    if stake and is_guest(player):
        raise Declined("needs_login")
    return player


def _is_code(words: str) -> bool:
    return len(words) == 2 * CODE_BYTES and all(digit in "0123456789abcdef" for digit in words)
