"""Dots and Boxes: whoever closes a box owns it, and draws again."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from stakehall.engine import Allows, Duration, Game, Rules, Whole

from .paper import Paper, paper


class DotsRules(Rules):
    host_choices = {"rows": (3, 4, 5, 6, 8), "columns": (3, 4, 5, 6, 8)}

    turn_time: Duration
    rows: Annotated[Whole, Field(ge=2, le=8)]
    columns: Annotated[Whole, Field(ge=2, le=8)]

    @property
    def paper(self) -> Paper:
        return paper(self.columns, self.rows)


@dataclass(frozen=True)
class Drew:
    seat: int
    line: str


@dataclass(frozen=True)
class Closed:
    seat: int
    boxes: list[str]
    """Each named by its bottom left dot."""


@dataclass(frozen=True)
class View:
    lines: dict[str, int]
    """Each line drawn so far, and the seat that drew it."""
    boxes: list[list[int | None]]
    """The seat that owns each box: the bottom row first, and each row from the left."""
    first: int
    scores: list[int]
    last: str | None


class DotsAndBoxes(Game[DotsRules]):
    event_types = (Drew, Closed)
    allows = Allows.ALL
    has_chance = False
    reveals_seed = True

    def start(self) -> None:
        self.lines: dict[str, int] = {}
        self.boxes: list[list[int | None]] = [[None] * self.rules.columns for _ in range(self.rules.rows)]
        self.scores = [0, 0]
        self.last: str | None = None
        self.first = self.draw_first()
        self.ask(self.first, self.rules.turn_time)

    def legal(self, seat: int) -> list[str]:
        return [line for line in self.rules.paper.boxes_beside if line not in self.lines]

    def play(self, seat: int, move: str) -> None:
        sheet = self.rules.paper
        self.lines[move] = seat
        self.last = move
        self.emit(Drew(seat, move))

        closed = [
            box for box in sheet.boxes_beside[move] if all(side in self.lines for side in sheet.sides[box])
        ]
        for box in closed:
            row, column = divmod(box, self.rules.columns)
            self.boxes[row][column] = seat
        if closed:
            self.scores[seat] += len(closed)
            self.emit(Closed(seat, [sheet.names[box] for box in closed]))

        if len(self.lines) == len(sheet.boxes_beside):
            self.finish_on_score(self.scores, "boxes")
        else:
            self.ask(seat if closed else self.after(seat), self.rules.turn_time)

    def view(self, seat: int | None) -> View:
        return View(self.lines, self.boxes, self.first, self.scores, self.last)

    def bound_ms(self) -> int:
        return len(self.rules.paper.boxes_beside) * self.rules.turn_time
