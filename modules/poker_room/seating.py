"""Who sits where, and with which chips: arriving, rebuying and leaving."""

from abc import abstractmethod
from dataclasses import replace

from pydantic import TypeAdapter

from stakehall.engine import Json, RandomStream
from stakehall.engine.room import BOT_PREFIX, BuyIn, Funding, HouseOffer, Release

from . import blinds, events
from .attendance import Attendance
from .bot_winnings import DAY_MS, BotWinnings
from .state import Block, Seat, State

BOT_NAMES = (
    *("Ada", "Bruno", "Cleo", "Dario", "Edda", "Felix", "Greta", "Hugo", "Ines", "Jonas", "Kira"),
    *("Luca", "Mira", "Nico", "Olga", "Pablo", "Radu", "Sofia", "Tomas", "Vera"),
)
CLOSING_STACKS_KEPT = 64

_STATE = TypeAdapter(State)
_WHY_NO_REBUY = {"not_broke": "chips_elsewhere", "too_soon": "free_rebuys_used"}


class Seating(Attendance):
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
        return self.state.saved(self.version)

    def load(self, saved: Json) -> None:
        configured = self.state.configured_blinds
        state = self.state = _STATE.validate_python(saved)
        if state.configured_blinds != configured or state.blinds[1] > self.rules.max_big_blind:
            state.configured_blinds = configured
            self.set_blinds(*configured)
        state.blocks = {player: block for player, block in state.blocks.items() if block.until > self.unix_ms}
        for number, seat in list(state.seats.items()):
            self.count_down(number)
            if seat.is_bot and not self.rules.bots_allowed:
                self.stand(number, "removed")
            elif self.version >= 2 and not (seat.buy_in or seat.buying or seat.is_bot):
                # Version 1 kept no buy-in. Its stand-in is never more than they have on the table.
                seat.buy_in = min(seat.stack, self.rules.starting_stack)
                if not seat.stack:
                    self.stand(number, "stack_lost")
        self.dismiss_beaten_bots()

    def close(self) -> None:
        state = self.state
        for number, seat in state.seats.items():
            self.stop_countdowns(number)
            if seat.has_arrived:
                self._tell_of_leaving(number, seat, "room_closed")
            if seat.stack > seat.lent and not seat.is_bot:
                state.stacks_at_closing[seat.player] = seat.stack - seat.lent
        for number, claim in state.claims.items():
            if claim.has_arrived:
                self.emit(events.ClaimDropped(number, claim.player, "room_closed"))
        state.stacks_at_closing = dict(list(state.stacks_at_closing.items())[-CLOSING_STACKS_KEPT:])
        state.seats, state.claims = {}, {}
        if self.version >= 2:
            self.orders.clear()  # whoever `load` stood up is released by the closing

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
        return {seat.player: seat.stack for seat in self.state.everyone if seat.has_arrived}

    def set_blinds(self, small: int, big: int, player: str | None = None) -> None:
        """With no player, it is the admin's or the config's change, which never lapses."""
        state = self.state
        if player and self.version >= 2:
            state.pending_raise = blinds.raise_after(state, player, state.find(player)[1].stack, small, big)
        else:
            state.pending_raise = None
        state.blinds = small, big
        self.emit(events.BlindsSet(small, big))

    def sit(self, player: str, number: int, chips: int | None) -> None:
        """Keeps the seat while the wallet is asked. A bot in it stays until the chips have come."""
        state = self.state
        most = self._capped(chips or state.stacks_at_closing.get(player, self.rules.starting_stack))
        (state.claims if number in state.seats else state.seats)[number] = Seat(player)
        self._buy(player, most if chips else 1, most, rebuy=False)

    def add_bot(self, number: int) -> None:
        name = None
        while not name or self.state.seat_of(name) is not None:
            name = f"{BOT_PREFIX}{self.bot_random.choice(BOT_NAMES)}{self.bot_random.between(10, 99)}"
        self.state.seats[number] = Seat(name)
        self.orders.append(BuyIn(name, 1, self.rules.starting_stack, 0, rebuy=False))

    @property
    def has_beaten_the_bots(self) -> bool:
        """Whether somebody here has won all that one may from them today."""
        won, most = self.state.bot_winnings, self.rules.bot_winnings_a_day
        if not (won and most and won.day == self.unix_ms // DAY_MS):
            return False
        return any(won.chips.get(seat.player, 0) >= most for seat in self.state.everyone)

    def count_bot_winnings(self, payoffs: dict[str, int]) -> None:
        state, day = self.state, self.unix_ms // DAY_MS
        if self.rules.bot_winnings_a_day and any(player.startswith(BOT_PREFIX) for player in payoffs):
            if not state.bot_winnings or state.bot_winnings.day != day:
                state.bot_winnings = BotWinnings(day)
            state.bot_winnings.add_hand(payoffs)

    def dismiss_beaten_bots(self) -> None:
        """Call it between hands."""
        if self.has_beaten_the_bots:
            for number, seat in list(self.state.seats.items()):
                if seat.is_bot:
                    self.stand(number, "beaten")

    def rebuy(self, seat: Seat) -> None:
        seat.buying = "rebuy"
        self._buy(seat.player, 1, self.rebuy_of(seat), rebuy=True)

    def rebuy_of(self, seat: Seat) -> int:
        """The most that a rebuy takes from the wallet."""
        return self.rules.starting_stack if seat.is_bot or self.version < 2 else self._capped(seat.buy_in)

    @property
    def house_offer(self) -> HouseOffer | None:
        rules = self.rules
        if self.version < 2 or not (rules.free_rebuy and rules.free_rebuys_a_day):
            return None
        return HouseOffer(self._capped(rules.starting_stack), rules.free_rebuys_a_day)

    def fund(self, player: str, funding: Funding) -> None:
        state, chips = self.state, funding.chips
        number, seat = state.find(player)
        is_claim, is_rebuy = seat is state.claims.get(number), seat.has_arrived
        if not (chips or is_rebuy):
            self._forget(number, is_claim=is_claim)
            return
        if not is_rebuy:
            self.moves += 1
            state.stacks_at_closing.pop(player, None)
        self._take_chips(number, seat, funding)
        if is_claim and seat.leaving:
            self.drop_claim(number, seat.leaving)
            return
        if is_claim and not self._can_make_way(number):
            self.emit(events.SeatClaimed(number, player))
        elif chips and not is_claim:
            self.emit((events.Rebought if is_rebuy else events.Sat)(number, player, chips))
        if not is_claim and (seat.leaving or not chips):
            self.free(number, seat.leaving or "no_chips")
        else:
            self.make_way(number)

    def make_way(self, number: int) -> None:
        """Gives a bot's seat to the person waiting for it, if both are ready."""
        if self._can_make_way(number):
            self.free(number, "made_way")

    def drop_claim(self, number: int, reason: str) -> None:
        claim = self.state.claims[number]
        if claim.buying:
            claim.leaving = claim.leaving or reason
            return
        del self.state.claims[number]
        self.emit(events.ClaimDropped(number, claim.player, reason))
        self._tell_of_take_back(number, claim)
        self.orders.append(Release(claim.player))

    def stand(self, number: int, reason: str, *, folds: bool = True) -> None:
        seat = self.state.seats[number]
        if not (seat.buying or self.is_playing(number)):
            self.free(number, reason)
            return
        if not seat.leaving and seat.has_arrived:
            self.emit(events.Leaving(number, seat.player, reason))
        seat.leaving = seat.leaving or reason
        self.count_down(number)
        if folds and self.is_playing(number):
            self.fold(number)

    def free(self, number: int, reason: str) -> None:
        seat = self.state.seats[number]
        self._tell_of_leaving(number, seat, reason)
        self.orders.append(Release(seat.player))
        self._pass_on(number)

    def evict(self, player: str) -> None:
        if (number := self.state.seat_of(player)) is not None:
            self.stand(number, "removed")
        elif (number := self.state.claim_of(player)) is not None:
            self.drop_claim(number, "removed")

    def kick(self, player: str) -> None:
        self.state.blocks[player.lower()] = Block(self.unix_ms + self.rules.kick_block)
        self.evict(player)

    def is_kept_out(self, player: str) -> bool:
        return player.lower() in self.state.blocks

    def pardon(self, player: str) -> None:
        self.state.blocks.pop(player.lower(), None)

    def _capped(self, chips: int) -> int:
        return min(chips, self.rules.max_buy_in or chips)

    def _buy(self, player: str, least: int, most: int, *, rebuy: bool) -> None:
        top_up_to = self.rules.starting_stack if self.rules.free_rebuy and self.version < 2 else 0
        offer = None if player.startswith(BOT_PREFIX) else self.house_offer
        self.orders.append(BuyIn(player, least, most, top_up_to, rebuy, offer))

    def _take_chips(self, number: int, seat: Seat, funding: Funding) -> None:
        state, chips = self.state, funding.chips
        seat.stack, seat.buying = chips, None
        if self.version < 2:
            return
        seat.buy_in = seat.buy_in or chips
        if funding.is_free:
            seat.lent += chips
            self.emit(events.HouseGave(number, seat.player, chips))
        elif not chips:
            reason = _WHY_NO_REBUY.get(funding.declined or "", "wallet_empty")
            self.emit(events.RebuyRefused(number, seat.player, reason))
        pending = state.pending_raise
        if (
            pending
            and pending.player == seat.player
            and not blinds.can_back(chips, state.blinds[1], pending.before)
        ):
            state.pending_raise = replace(pending, player=None)

    def _can_make_way(self, number: int) -> bool:
        claim, bot = self.state.claims.get(number), self.state.seats[number]
        return claim is not None and not (claim.buying or bot.buying or self.is_playing(number))

    def _forget(self, number: int, *, is_claim: bool) -> None:
        """Drops somebody whose first chips did not come."""
        if is_claim:
            del self.state.claims[number]
        elif self.version < 2:
            del self.state.seats[number]  # version 1 left its countdown running
        else:
            self._pass_on(number)

    def _pass_on(self, number: int) -> None:
        """Empties a seat, and moves in whoever was waiting for it."""
        state = self.state
        del state.seats[number]
        self.stop_countdowns(number)
        if claim := state.claims.pop(number, None):
            state.seats[number] = claim
            self.count_down(number)
            if claim.has_arrived:
                self.emit(events.Sat(number, claim.player, claim.stack))

    def _tell_of_leaving(self, number: int, seat: Seat, reason: str) -> None:
        self.emit(events.Left(number, seat.player, seat.stack, reason))
        self._tell_of_take_back(number, seat)

    def _tell_of_take_back(self, number: int, seat: Seat) -> None:
        if chips := min(seat.stack, seat.lent):
            self.emit(events.HouseTookBack(number, seat.player, chips))
