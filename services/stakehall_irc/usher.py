"""Showing people to their seats: for the first time, and when they come back."""

from stakehall.client import Refusal, Unavailable
from stakehall.client.paths import new_id
from stakehall_irc.accounts import BridgedAccounts, is_guest, member_name
from stakehall_irc.game import ChannelGame
from stakehall_irc.house import GAME
from stakehall_irc.people import Person
from stakehall_irc.seats import Seats
from stakehall_irc.venue import Venue


class SeatRefused(Exception):
    """The bridge's own refusal: the key of its text."""


class SeatAssigner:
    def __init__(self, venue: Venue, accounts: BridgedAccounts) -> None:
        self._venue = venue
        self._accounts = accounts

    async def open(self, person: Person, variations: str) -> ChannelGame:
        venue, house = self._venue, self._venue.house
        stake, seats = house.play.stake, Seats(venue.network, {})
        await self._look_up(person)
        player = _fit_to_play(seats.name_for(person), stake)
        options, table_id = {"rules": house.variations(variations)}, new_id()
        table = await self._accounts.call(
            player, lambda host: host.open_table(GAME, stake, seats=house.seats, options=options, id=table_id)
        )
        game = ChannelGame(venue, table.id, seats, self._accounts)
        game.table = table
        seats.give(player, person)
        await self._hand_over(game, player, person)
        venue.say(venue.voice.line("opened_staked" if stake else "opened", name=person.nick, stake=stake))
        return game

    async def join(self, game: ChannelGame, person: Person) -> None:
        if (held := game.seats.held_by(person)) and game.has(held):
            raise SeatRefused("already_in")
        await self._look_up(person)
        if (proven := game.seats.proven_by(person)) and game.has(proven):
            await self._return(game, proven, person)
            return
        table = game.table or await self._venue.hall.admin.table(game.id)
        player = _fit_to_play(game.seats.name_for(person), table.stake)
        was_known = player in game.seats.saved
        game.seats.give(player, person)
        await game.save()  # first, so that a crash cannot leave a stake in a seat that is nobody's
        try:
            await self._accounts.call(player, lambda client: client.join(game.id, revision=table.revision))
        except Refusal as refusal:
            if not was_known and not isinstance(refusal, Unavailable):
                game.seats.remove(player)
                await game.save()
            raise
        await self._hand_over(game, player, person)
        game.stir()

    async def claim(self, game: ChannelGame, person: Person, code: str) -> None:
        player = game.seats.opened_by(code)
        if not player or not _is_still_in(game, player):
            raise SeatRefused("wrong_code")
        if game.seats.held_by(person) not in (None, player):
            raise SeatRefused("already_in")
        await self._look_up(person)
        game.seats.give(player, person)
        await self._hand_over(game, player, person)
        await self._return(game, player, person)

    async def sign_up(self, person: Person, code: str) -> None:
        """Makes the hall account of a network login, with a sign-up code from the hall's admin."""
        venue = self._venue
        await self._look_up(person)
        if not person.account:
            raise SeatRefused("sign_up_needs_login")
        player = member_name(person.account, venue.network)
        await venue.hall.admin.bridge_token(venue.network, player.partition("@")[0], sign_up_code=code)
        venue.whisper(person, venue.voice.line("seated", account=player))

    async def seat_of(self, game: ChannelGame, person: Person) -> str | None:
        if not game.seats.held_by(person) and game.seats.vacant():
            await self.welcome_back(game, person)
        return game.seats.held_by(person)

    def may_be_back(self, game: ChannelGame, person: Person) -> bool:
        """Whether they are worth asking the server about."""
        vacant = game.seats.vacant()
        return self._venue.channel in person.channels and (
            person.nick in map(game.seats.nick, vacant) or game.seats.proven_by(person) in vacant
        )

    async def welcome_back(self, game: ChannelGame, person: Person) -> None:
        if not person.is_looked_up:
            await self._venue.people.look_up(person)
        player = game.seats.proven_by(person)
        if not player or game.seats.holder(player) or game.seats.held_by(person):
            return
        if _is_still_in(game, player):
            await self._return(game, player, person)

    async def stand_up(self, game: ChannelGame, player: str) -> None:
        await game.save()
        await self._accounts.call(player, lambda client: client.leave(game.id))
        game.stir()

    async def _look_up(self, person: Person) -> None:
        if not await self._venue.people.look_up(person):
            raise SeatRefused("unknown_person")

    async def _return(self, game: ChannelGame, player: str, person: Person) -> None:
        game.seats.give(player, person)
        await game.save()
        if game.table:  # or else the game is only now being picked up, and will say so itself
            self._venue.say(self._venue.voice.line("back", name=person.nick))
            await game.show_hand(player)

    async def _hand_over(self, game: ChannelGame, player: str, person: Person) -> None:
        code = game.seats.new_code(player)
        await game.save()
        key = "seated_guest" if code else "seated"
        game.welcomes[player] = self._venue.voice.line(key, account=player, code=code)
        self._venue.whisper(person, game.welcomes[player])


def _is_still_in(game: ChannelGame, player: str) -> bool:
    """As far as is known: a game that is being picked up has not seen its table yet."""
    return not game.table or game.has(player)


def _fit_to_play(player: str, stake: int) -> str:
    if stake and is_guest(player):
        raise SeatRefused("needs_login")
    return player
