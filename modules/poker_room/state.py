"""What outlasts a hand. Every checkpoint stores it, so a new field needs a default."""

from dataclasses import dataclass, field

from stakehall.engine.room import BOT_PREFIX
from stakehall.holdem import Positions, seat_after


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

    @property
    def is_bot(self) -> bool:
        return self.player.startswith(BOT_PREFIX)

    @property
    def has_arrived(self) -> bool:
        return self.buying != "first_stack"

    @property
    def wants_cards(self) -> bool:
        return self.has_arrived and self.away_until is None and self.socket != "closed" and not self.leaving

    @property
    def stands_at(self) -> int | None:
        """For an away player, only that countdown runs."""
        return None if self.leaving else self.return_by if self.away_until is None else self.away_until


@dataclass(frozen=True)
class Block:
    until: int
    """In Unix time: it runs on through an outage."""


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

    def seat_of(self, player: str | None) -> int | None:
        name = player and player.lower()
        return next((number for number, seat in self.seats.items() if seat.player.lower() == name), None)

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
