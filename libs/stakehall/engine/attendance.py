"""Which of a match's people are playing, and which have left it to the clock."""

from collections.abc import Iterable

MISSED_TURNS_TO_BE_ABSENT = 3
ABSENT_TURN_MS = 5000
"""The longest that an absent person's turn lasts."""


class Attendance:
    def __init__(self, people: Iterable[int]) -> None:
        self.missed = dict.fromkeys(people, 0)
        """For each seat that a person plays, how many of its turns in a row have run out."""
        self.absent: set[int] = set()
        self.asked: set[int] = set()
        self.moved: set[int] = set()
        """The seats that have made a move by themselves. Resigning is not one."""

    @property
    def idle(self) -> tuple[int, ...]:
        """The people who were asked to move and never did."""
        return tuple(sorted((self.asked & self.missed.keys()) - self.moved))

    def note_move(self, seat: int) -> bool:
        """Returns True if the move brings the seat back from absence."""
        self.moved.add(seat)
        if not self.missed.get(seat):
            return False
        self.missed[seat] = 0
        was_absent = seat in self.absent
        self.absent.discard(seat)
        return was_absent

    def note_missed_turn(self, seat: int) -> bool:
        """Returns True if that turn makes the seat absent."""
        if seat not in self.missed:
            return False
        self.missed[seat] += 1
        if self.missed[seat] == MISSED_TURNS_TO_BE_ABSENT:
            self.absent.add(seat)
            return True
        return False

    def note_resignation(self, seat: int) -> None:
        """Resigning before anybody has moved counts as being asked, even in a game with no moves."""
        if not self.moved:
            self.asked.add(seat)
