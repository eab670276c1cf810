"""What outlasts a hand. Every checkpoint stores it, so a new field needs a default and a version."""

from dataclasses import dataclass, field, fields

from stakehall.engine import Json
from stakehall.engine.events import plain
from stakehall.engine.room import BOT_PREFIX
from stakehall.engine.shuffle import Shuffle
from stakehall.holdem import Positions, seat_after

from .bot_winnings import BotWinnings

_SINCE_2 = {"since": 2}
_SINCE_3 = {"since": 3}


@dataclass
class Seat:
    player: str
    stack: int = 0
    """As of the start of any hand in play."""
    buying: str | None = "first_stack"
    """first_stack or rebuy, until the wallet has answered."""
    leaving: str | None = None
    """Why, if the seat is to be freed as soon as it can be."""
    away_until: int | None = None
    socket: str = "never"
    """never, open or closed."""
    return_by: int | None = None
    """When a player whose socket has closed is stood up."""
    missed_turns: int = 0
    missed_a_hand: bool = False
    entry: str | None = None
    """post or wait, for a player who is back and has not been dealt in since."""
    buy_in: int = field(default=0, metadata=_SINCE_2)
    """What they sat down with, which is what a rebuy asks for."""
    lent: int = field(default=0, metadata=_SINCE_2)
    """What the house has given in this sitting."""
    away_left: int | None = field(default=None, metadata=_SINCE_2)
    """Where the away countdown stopped, if they have not been dealt a hand since."""
    return_left: int | None = field(default=None, metadata=_SINCE_2)
    """The same for `reconnect_time`, once a hand has been dealt while they were gone."""
    grace_until: int | None = field(default=None, metadata=_SINCE_2)
    """Until then, their closed socket changes nothing."""
    pledge: str | None = field(default=None, metadata=_SINCE_3)
    """For the next deck, until it is revealed."""

    @property
    def is_gone(self) -> bool:
        return self.socket == "closed" and self.grace_until is None

    @property
    def is_bot(self) -> bool:
        return self.player.startswith(BOT_PREFIX)

    @property
    def has_arrived(self) -> bool:
        return self.buying != "first_stack"

    @property
    def wants_cards(self) -> bool:
        return self.has_arrived and self.away_until is None and not self.is_gone and not self.leaving

    @property
    def stands_at(self) -> int | None:
        """For an away player, only that countdown runs."""
        return None if self.leaving else self.return_by if self.away_until is None else self.away_until


@dataclass(frozen=True)
class Block:
    until: int
    """In Unix time: it runs on through an outage."""


@dataclass(frozen=True)
class Raise:
    """A player's raise of the blinds, with which no hand has been dealt yet."""

    player: str | None
    """None once they no longer have the stack for it."""
    before: tuple[int, int]


@dataclass
class NextDeck:
    """Sealed, and not dealt yet."""

    seed: str
    players: dict[int, str]
    """By seat, those that it was sealed for."""
    shuffle: Shuffle


@dataclass
class State:
    blinds: tuple[int, int]
    configured_blinds: tuple[int, int]
    """As the config last had them. A change there counts as the latest."""
    seats: dict[int, Seat] = field(default_factory=dict)
    positions: Positions | None = None
    """Those of the last hand."""
    big_blind_player: str | None = None
    blocks: dict[str, Block] = field(default_factory=dict)
    """By player, in lower case."""
    stacks_at_closing: dict[str, int] = field(default_factory=dict)
    claims: dict[int, Seat] = field(default_factory=dict, metadata=_SINCE_2)
    """The people waiting for a bot's seat, by that seat."""
    pending_raise: Raise | None = field(default=None, metadata=_SINCE_2)
    dodged: dict[str, int] = field(default_factory=dict, metadata=_SINCE_2)
    """By person, how far their blinds in hands with bots are below an even share."""
    next_deck: NextDeck | None = field(default=None, metadata=_SINCE_3)
    redealt: list[str] = field(default_factory=list, metadata=_SINCE_3)
    """Those who have revealed, since the last hand, for a deck that was set aside."""
    bot_winnings: BotWinnings | None = None
    """Stored only while there are any."""

    def saved(self, version: int) -> Json:
        """As that version of the rules stores it."""
        saved = plain(self)
        seats = [*saved["seats"].values(), *saved["claims"].values()]
        for kind, data in (State, saved), *((Seat, seat) for seat in seats):
            for later in fields(kind):
                if later.metadata.get("since", 1) > version:
                    del data[later.name]
        if not self.bot_winnings:
            del saved["bot_winnings"]
        return saved

    @property
    def everyone(self) -> list[Seat]:
        """Those with a seat, and those waiting for one."""
        return [*self.seats.values(), *self.claims.values()]

    def find(self, player: str) -> tuple[int, Seat]:
        """The seat that a player has or is waiting for."""
        places = (*self.seats.items(), *self.claims.items())
        return next((number, seat) for number, seat in places if seat.player.lower() == player.lower())

    def claim_of(self, player: str | None) -> int | None:
        return _number_of(player, self.claims)

    def seat_of(self, player: str | None) -> int | None:
        return _number_of(player, self.seats)

    def next_players(self) -> list[int]:
        """The seats to deal in. One that is waiting comes in with the big blind, or to make up a game."""
        willing = sorted(number for number, seat in self.seats.items() if seat.wants_cards)
        playing = [number for number in willing if self.seats[number].entry != "wait"]
        if len(playing) < 2 or not self.positions:
            return willing
        return sorted({*playing, seat_after(self.positions.big, willing)})

    def next_positions(self, last: Positions, seats: list[int]) -> Positions:
        positions = last.moved_on(seats)
        # The small blind is owed by a player and not by a seat, so a newcomer to that seat has the button.
        if len(seats) > 2 and last.big in seats and self.seats[last.big].player != self.big_blind_player:
            return Positions(last.big, None, positions.big)
        return positions


def _number_of(player: str | None, seats: dict[int, Seat]) -> int | None:
    name = player and player.lower()
    return next((number for number, seat in seats.items() if seat.player.lower() == name), None)


@dataclass(frozen=True)
class Recap:
    """One player's hand, for their list."""

    cards: tuple[str, ...]
    board: list[str]
    net: int
    folded: bool
