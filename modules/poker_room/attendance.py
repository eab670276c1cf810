"""Whether each seated player is there: going away, losing the connection, and their countdowns."""

from abc import abstractmethod
from functools import partial

from stakehall.engine import Room

from . import events
from .keys import CashRules
from .state import Seat, State


class Attendance(Room[CashRules]):
    state: State

    @abstractmethod
    def stand(self, number: int, reason: str, *, folds: bool = True) -> None:
        """Frees a seat as soon as it can be freed."""

    @property
    def connections(self) -> dict[str, bool]:
        return {seat.player: seat.socket == "open" for seat in self.state.everyone if not seat.is_bot}

    def go_away(self, number: int) -> None:
        seat = self.state.seats[number]
        if seat.away_until is None:
            left_ms = self.rules.away_limit if seat.away_left is None else seat.away_left
            seat.away_until, seat.entry = self.now_ms + min(left_ms, self.rules.away_limit), None
            self.emit(events.WentAway(number, seat.player))
            self.count_down(number)

    def come_back(self, number: int, entry: str) -> None:
        seat = self.state.seats[number]
        if seat.socket == "closed":  # they are playing without one now
            self._return(seat, "never")
        if self.version >= 2 and seat.away_until is not None:
            seat.away_left = seat.away_until - self.now_ms
        seat.away_until, seat.missed_turns = None, 0
        seat.entry = entry if seat.missed_a_hand else None
        self.emit(events.CameBack(number, seat.player))
        self.count_down(number)

    def connect(self, player: str, *, connected: bool) -> None:
        number, seat = self.state.find(player)
        was_gone = seat.is_gone
        if connected:
            self._return(seat, "open")
        else:
            self._drop(seat)
        if seat is not self.state.seats[number]:
            return  # their countdowns are set when they get the seat
        if seat.has_arrived and seat.is_gone != was_gone:
            self.emit((events.Reconnected if connected else events.Disconnected)(number, player))
        elif seat.grace_until is not None:
            # An outage is measured from the last step with an event, and must not lengthen the grace.
            self.emit(events.GraceBegun(number, player), to=())
        self.count_down(number)
        if seat.is_gone and number in self.to_act:
            self.time_out(number)

    def count_down(self, number: int) -> None:
        """Sets a seat's timers from its state."""
        seat = self.state.seats[number]
        self.stop_countdowns(number)
        if seat.grace_until is not None:
            left_ms = max(0, seat.grace_until - self.now_ms)
            self.set_timer(f"grace {number}", left_ms, partial(self._end_grace, number))
        if seat.stands_at is not None:
            reason = "gone_too_long" if seat.away_until is None else "away_too_long"
            left_ms = max(0, seat.stands_at - self.now_ms)
            self.set_timer(f"seat {number}", left_ms, partial(self.stand, number, reason))

    def stop_countdowns(self, number: int) -> None:
        self.cancel_timer(f"grace {number}")
        self.cancel_timer(f"seat {number}")

    def _drop(self, seat: Seat) -> None:
        whole_ms = self.rules.reconnect_time
        seat.socket, seat.return_by = "closed", self.now_ms + whole_ms
        if self.version >= 2:
            seat.grace_until = self.now_ms + min(self.rules.disconnect_grace, whole_ms)
        if seat.grace_until is not None and seat.return_left is not None:
            seat.return_by = max(seat.grace_until, self.now_ms + min(seat.return_left, whole_ms))

    def _return(self, seat: Seat, socket: str) -> None:
        if seat.return_left is not None and seat.return_by is not None and seat.is_gone:
            seat.return_left = max(0, seat.return_by - self.now_ms)
        seat.socket, seat.return_by, seat.grace_until = socket, None, None

    def _end_grace(self, number: int) -> None:
        seat = self.state.seats[number]
        seat.grace_until = None
        if seat.has_arrived:
            self.emit(events.Disconnected(number, seat.player))
        if number in self.to_act:
            self.time_out(number)
