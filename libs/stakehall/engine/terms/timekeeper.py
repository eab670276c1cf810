"""Keeps a match's banks in step with its turns, and says what running out does."""

from typing import Any

from stakehall.engine.clocks import Timer
from stakehall.engine.events import OutOfTime
from stakehall.engine.game import Game
from stakehall.engine.terms.time_control import Banks, TimeControl


class Timekeeper:
    """A seat's bank runs while it is to act, unless the rules have put a clock of their own on that turn."""

    def __init__(self, control: TimeControl, seats: int) -> None:
        self.banks = Banks((control.bank_ms,) * seats)
        self._control = control
        self._after_moves: list[tuple[int, ...]] = []
        """Where moves can be taken back: the banks after each number of moves, from none."""

    def follow(self, game: Game[Any]) -> None:
        """Call it after each step. It makes the first flag the turn's deadline."""
        phase = game.clocks.phase
        running = game.to_act if phase and not phase.then else ()
        banks = self.banks = self.banks.switched(game.now_ms, running)
        if running:
            flag_ms = min(map(banks.flag_ms, running))
            length_ms = max(self._control.bank_ms, flag_ms - game.now_ms)
            game.clocks.phase = Timer(flag_ms, length_ms, None, secret=False, is_bank=True)
        if game.standing_moves is not None:
            self._after_moves += [banks.left_ms] * (len(game.standing_moves) + 1 - len(self._after_moves))

    def note_move(self, game: Game[Any], seat: int, phase_before: Timer | None) -> None:
        """A move earns the increment if it ends its seat's turn. Drawing a card in Uno does not."""
        if game.clocks.phase is not phase_before or seat not in game.to_act:
            self.banks = self.banks.switched(game.now_ms, ()).credited(seat, self._control.increment_ms)

    def flag(self, due_ms: int) -> list[int]:
        """The seats that ran out then. Every bank stops as of then, however late the hall finds it."""
        running, self.banks = self.banks.running, self.banks.switched(due_ms, ())
        return [seat for seat in running if not self.banks.left_ms[seat]]

    def add_seat(self) -> None:
        self.banks = self.banks.joined(self._control.bank_ms)

    def rewind(self, moves: int, now_ms: int) -> None:
        """Gives every seat the time that it had after that many moves."""
        del self._after_moves[moves + 1 :]
        self.banks = Banks(self._after_moves[moves], now_ms)


def lose_on_time(game: Game[Any], late: list[int], *, aborts: bool) -> None:
    for seat in late:
        game.emit(OutOfTime(seat))
    if aborts:
        game.call_off("aborted")
    elif late == game.seats_in:
        game.call_off("abandoned")
    else:
        for seat in late:
            if not game.result:
                game.lose_seat_on_time(seat)
