"""Who sits where: arriving, going away, dropping out and leaving."""

from abc import abstractmethod
from functools import partial

from pydantic import TypeAdapter

from stakehall.engine import Json, RandomStream, Room
from stakehall.engine.events import plain
from stakehall.engine.room import BOT_PREFIX, BuyIn, Release

from . import events
from .keys import CashRules
from .state import Block, Seat, State

BOT_NAMES = (
    *("Ada", "Bruno", "Cleo", "Dario", "Edda", "Felix", "Greta", "Hugo", "Ines", "Jonas", "Kira"),
    *("Luca", "Mira", "Nico", "Olga", "Pablo", "Radu", "Sofia", "Tomas", "Vera"),
)
CLOSING_STACKS_KEPT = 64

_STATE = TypeAdapter(State)


class Seating(Room[CashRules]):
    @abstractmethod
    def is_playing(self, number: int) -> bool:
        """Whether a seat was dealt into a hand that is not settled yet."""

    @abstractmethod
    def fold(self, number: int) -> None:
        """Folds a seat that is playing, unless it is past folding."""

    def reseed(self, seed: bytes) -> None:
        super().reseed(seed)
        self.bot_random = RandomStream(seed, "bots")

    def start(self) -> None:
        blinds = self.rules.small_blind, self.rules.big_blind
        self.state = State(blinds, blinds)

    def save(self) -> Json:
        return plain(self.state)

    def load(self, saved: Json) -> None:
        configured = self.state.configured_blinds
        state = self.state = _STATE.validate_python(saved)
        if state.configured_blinds != configured or state.blinds[1] > self.rules.max_big_blind:
            state.configured_blinds = configured
            self.set_blinds(*configured)
        state.blocks = {player: block for player, block in state.blocks.items() if block.until > self.unix_ms}
        for number, seat in list(state.seats.items()):
            self._count_down(number)
            if seat.is_bot and not self.rules.bots_allowed:
                self.stand(number, "removed")

    def close(self) -> None:
        state = self.state
        for number, seat in state.seats.items():
            self.cancel_timer(f"seat {number}")
            if seat.has_arrived:
                self.emit(events.Left(number, seat.player, seat.stack, "room_closed"))
            if seat.stack and not seat.is_bot:
                state.stacks_at_closing[seat.player] = seat.stack
        state.stacks_at_closing = dict(list(state.stacks_at_closing.items())[-CLOSING_STACKS_KEPT:])
        state.seats = {}

    @property
    def unix_ms(self) -> int:
        return self.clocks.origin_ms + self.now_ms

    @property
    def seated(self) -> dict[int, Seat]:
        return {number: seat for number, seat in self.state.seats.items() if seat.has_arrived}

    @property
    def players(self) -> list[str | None]:
        # Nobody loses their seat when the config makes the table smaller.
        players: list[str | None] = [None] * max(self.rules.seats, max(self.state.seats, default=0) + 1)
        for number, seat in self.seated.items():
            players[number] = seat.player
        return players

    @property
    def stacks(self) -> dict[str, int]:
        return {seat.player: seat.stack for seat in self.seated.values()}

    @property
    def connections(self) -> dict[str, bool]:
        return {seat.player: seat.socket == "open" for seat in self.state.seats.values() if not seat.is_bot}

    def set_blinds(self, small: int, big: int) -> None:
        self.state.blinds = small, big
        self.emit(events.BlindsSet(small, big))

    def sit(self, player: str, number: int, chips: int | None) -> None:
        """Keeps the seat while the wallet is asked."""
        rules = self.rules
        most = chips or self.state.stacks_at_closing.get(player, rules.starting_stack)
        most = min(most, rules.max_buy_in or most)
        self.state.seats[number] = Seat(player)
        self.orders.append(BuyIn(player, most if chips else 1, most, self._top_up_to, rebuy=False))

    def add_bot(self, number: int) -> None:
        name = None
        while not name or self.state.seat_of(name) is not None:
            name = f"{BOT_PREFIX}{self.bot_random.choice(BOT_NAMES)}{self.bot_random.between(10, 99)}"
        self.state.seats[number] = Seat(name)
        self.orders.append(BuyIn(name, 1, self.rules.starting_stack, 0, rebuy=False))

    def rebuy(self, seat: Seat) -> None:
        seat.buying = "rebuy"
        self.orders.append(BuyIn(seat.player, 1, self.rules.starting_stack, self._top_up_to, rebuy=True))

    def fund(self, player: str, chips: int) -> None:
        number = self.state.seat_of(player)
        assert number is not None
        seat = self.state.seats[number]
        if not (chips or seat.has_arrived):
            del self.state.seats[number]
            return
        if not seat.has_arrived:
            self.moves += 1
            self.state.stacks_at_closing.pop(player, None)
        if chips:
            self.emit((events.Rebought if seat.has_arrived else events.Sat)(number, player, chips))
        seat.stack, seat.buying = chips, None
        if seat.leaving or not chips:
            self.free(number, seat.leaving or "no_chips")

    def stand(self, number: int, reason: str, *, folds: bool = True) -> None:
        seat = self.state.seats[number]
        if not (seat.buying or self.is_playing(number)):
            self.free(number, reason)
            return
        if not seat.leaving and seat.has_arrived:
            self.emit(events.Leaving(number, seat.player))
        seat.leaving = seat.leaving or reason
        self._count_down(number)
        if folds and self.is_playing(number):
            self.fold(number)

    def free(self, number: int, reason: str) -> None:
        seat = self.state.seats.pop(number)
        self.cancel_timer(f"seat {number}")
        self.emit(events.Left(number, seat.player, seat.stack, reason))
        self.orders.append(Release(seat.player))

    def go_away(self, number: int) -> None:
        seat = self.state.seats[number]
        if seat.away_until is None:
            seat.away_until, seat.entry = self.now_ms + self.rules.away_limit, None
            self.emit(events.WentAway(number, seat.player))
            self._count_down(number)

    def come_back(self, number: int, entry: str) -> None:
        seat = self.state.seats[number]
        if seat.socket == "closed":  # they are playing without one now
            seat.socket, seat.return_by = "never", None
        seat.away_until, seat.missed_turns = None, 0
        seat.entry = entry if seat.missed_a_hand else None
        self.emit(events.CameBack(number, seat.player))
        self._count_down(number)

    def connect(self, player: str, *, connected: bool) -> None:
        number = self.state.seat_of(player)
        assert number is not None
        seat = self.state.seats[number]
        if seat.has_arrived and (seat.socket == "closed") == connected:
            self.emit((events.Reconnected if connected else events.Disconnected)(number, player))
        seat.socket = "open" if connected else "closed"
        seat.return_by = None if connected else self.now_ms + self.rules.reconnect_time
        self._count_down(number)
        if not connected and number in self.to_act:
            self.time_out(number)

    def evict(self, player: str) -> None:
        if (number := self.state.seat_of(player)) is not None:
            self.stand(number, "removed")

    def kick(self, player: str) -> None:
        self.state.blocks[player.lower()] = Block(self.unix_ms + self.rules.kick_block)
        self.evict(player)

    def is_kept_out(self, player: str) -> bool:
        return player.lower() in self.state.blocks

    def pardon(self, player: str) -> None:
        self.state.blocks.pop(player.lower(), None)

    @property
    def _top_up_to(self) -> int:
        return self.rules.starting_stack if self.rules.free_rebuy else 0

    def _count_down(self, number: int) -> None:
        seat, name = self.state.seats[number], f"seat {number}"
        if seat.stands_at is None:
            self.cancel_timer(name)
        else:
            reason = "gone_too_long" if seat.away_until is None else "away_too_long"
            self.set_timer(name, max(0, seat.stands_at - self.now_ms), partial(self.stand, number, reason))
