"""A room's hands: dealing each one, its turns, and settling it."""

from stakehall.engine.room import Settlement
from stakehall.holdem import Dealer, Lineup, Positions, Procedure

from . import blinds, events
from .shuffling import Shuffling
from .state import Recap


class Dealing(Shuffling):
    def start(self) -> None:
        super().start()
        self.is_open = True
        self.dealer: Dealer | None = None
        self.dealt: dict[int, str] = {}
        self.rabbit_until: int | None = None
        self.queued: dict[int, tuple[str, str]] = {}
        """Each seat's pre-action, and the street that it is for."""

    def close(self) -> None:
        super().close()
        self.is_open = False

    @property
    def in_hand(self) -> bool:
        return self.dealer is not None and not self.dealer.over

    def is_playing(self, number: int) -> bool:
        return self.in_hand and number in self.dealt

    @property
    def chips_behind(self) -> dict[str, int]:
        behind = self.dealer.stacks if self.dealer and self.in_hand else {}
        return {seat.player: behind.get(number, seat.stack) for number, seat in self.seated.items()}

    def may_be_folded(self, bot: int) -> bool:
        """Whether a player's removing this bot folds it. They must not win its chips that way."""
        if self.version < 2 or not (self.dealer and self.is_playing(bot)):
            return True
        return self.dealer.stacks[bot] == self.state.seats[bot].stack

    def can_queue(self, number: int) -> bool:
        return self.dealer is not None and self.dealer.can_fold(number) and number not in self.to_act

    def pre_action(self, number: int) -> str | None:
        action, street = self.queued.get(number, (None, None))
        dealer = self.dealer
        return action if dealer and dealer.can_fold(number) and street == dealer.hand.street else None

    # Turns.

    def legal(self, seat: int) -> list[str]:
        return self.dealer.hand.legal() if self.dealer else []

    def play(self, seat: int, move: str) -> None:
        assert self.dealer
        self.dealer.play(move)

    def fold(self, number: int) -> None:
        assert self.dealer
        self.dealer.fold(number)

    def automatic(self, seat: int) -> str:
        assert self.dealer
        return "fold" if self.version < 2 and self.state.seats[seat].is_gone else self.dealer.automatic()

    def time_out(self, seat: int) -> None:
        sitter = self.state.seats[seat]
        sitter.missed_turns += 1
        if sitter.missed_turns >= self.rules.missed_turns and not sitter.is_bot:  # it could never say `back`
            self.go_away(seat)
        self.autoplay(seat)

    def on_turn(self, number: int) -> None:
        assert self.dealer
        seat, action = self.state.seats[number], self.pre_action(number)
        self.queued.pop(number, None)
        if seat.is_gone:
            self.time_out(number)
        elif action:
            self.make(number, self.legal(number)[1] if action == "call_any" else self.dealer.automatic())
        elif seat.missed_turns >= self.rules.missed_turns and seat.away_until is not None:
            self.autoplay(number)

    # Hands.

    def can_deal(self, *, watched: bool) -> bool:
        seated = self.seated.values()
        has_audience = watched or any(not seat.is_bot for seat in seated)
        is_rebuying = any(seat.buying for seat in seated)
        has_game = has_audience and len(self.state.next_players()) >= 2 and not self.wants_seed
        return (has_game or self.has_sealed_deck) and not is_rebuying

    def deal(self) -> None:
        state, rules, numbers = self.state, self.rules, self.seats_to_deal()
        if len(numbers) < 2:
            self.set_deck_aside()
            return
        if self.wait_for_reveals():
            return
        seats = [state.seats[number] for number in numbers]
        if broke := [seat for seat in seats if not seat.stack]:
            for seat in broke:
                self.rebuy(seat)
            return
        self.settle_raise(numbers)
        has_bot = self.version >= 2 and any(seat.is_bot for seat in seats)
        if state.positions:
            positions = state.next_positions(state.positions, numbers)
        else:
            positions = Positions.first(self.random.choice(numbers), numbers)
        if has_bot:
            positions = blinds.against_dodging(state, positions, numbers, 2 * rules.max_big_blind)
        state.positions, state.big_blind_player = positions, state.seats[positions.big].player
        posts = tuple(number for number in numbers if state.seats[number].entry == "post")
        for number, seat in state.seats.items():
            if number in numbers:
                seat.entry, seat.missed_a_hand = None, False
                seat.away_left = seat.return_left = None
            elif seat.away_until is not None:
                seat.missed_a_hand = True
            elif seat.is_gone and seat.return_left is None and self.version >= 2:
                seat.return_left = rules.reconnect_time
        self.hands += 1
        self.dealt = {number: state.seats[number].player for number in numbers}
        stacks = tuple(seat.stack for seat in seats)
        lineup = Lineup(self.hands, tuple(numbers), stacks, positions, state.blinds, posts)
        if has_bot:
            blinds.count_dodged(state, lineup)
        procedure = Procedure(rules.turn_time, rules.runout_pause, rules.rabbit_enabled, rules.equity_samples)
        deal = self.next_deal()
        self.dealer = Dealer(self, lineup, procedure, deal=deal, on_over=self.end_hand, on_turn=self.on_turn)
        self.dealer.begin()

    def settle_raise(self, numbers: list[int]) -> None:
        """A player's raise of the blinds holds only if they are among those dealt in."""
        state = self.state
        pending, state.pending_raise = state.pending_raise, None
        if pending and state.seat_of(pending.player) not in numbers:
            state.blinds = pending.before
            self.emit(events.RaiseLapsed(*pending.before))

    def end_hand(self) -> None:
        assert self.dealer
        hand, payoffs = self.dealer.hand, {}
        for index, (number, stack) in enumerate(self.dealer.stacks.items()):
            seat = self.state.seats[number]
            payoffs[seat.player], seat.stack = stack - seat.stack, stack
            if not seat.is_bot:
                folded = index not in hand.betting.live
                self.recaps[seat.player] = Recap(hand.hole(index), hand.board, payoffs[seat.player], folded)
        self.orders.append(Settlement(self.hands, payoffs))
        self.count_bot_winnings(payoffs)
        rabbit_ms = self.rules.rabbit_time if self.dealer.rabbit else 0
        self.rabbit_until = self.now_ms + rabbit_ms if rabbit_ms else None
        self.rest(max(self.rules.hand_pause, rabbit_ms))

    def void(self, reason: str) -> None:
        self.emit(events.HandVoided(self.hands, reason))
        self.dealer, self.dealt = None, {}
        self.rest(self.rules.hand_pause)

    def rest(self, length_ms: int) -> None:
        for number, seat in sorted(self.state.seats.items()):
            if seat.leaving and not seat.buying:
                self.free(number, seat.leaving)
            else:
                self.make_way(number)
        self.dismiss_beaten_bots()
        self.pause(length_ms, self.await_checkpoint)
