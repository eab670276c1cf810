"""Memory: flip two tiles a try, and keep the pairs."""

from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import Field, model_validator

from stakehall.engine import Allows, Duration, Game, Json, Rules, Whole
from stakehall.rules.grid import grid


class MemoryRules(Rules):
    host_choices = {"rows": (2, 4, 6), "columns": (2, 4, 6)}

    turn_time: Duration
    rows: Annotated[Whole, Field(ge=2, le=6)]
    columns: Annotated[Whole, Field(ge=2, le=6)]
    reveal_time: Duration

    @model_validator(mode="after")
    def _tiles_pair_up(self) -> Self:
        if self.rows * self.columns % 2:
            raise ValueError(f"columns: {self.columns} by {self.rows} rows leaves a tile over; make one even")
        return self


@dataclass(frozen=True)
class Flipped:
    seat: int
    square: str
    face: int | None
    """None in the history of a live match, while the tile is down."""


@dataclass(frozen=True)
class Paired:
    seat: int
    squares: list[str]


@dataclass(frozen=True)
class Missed:
    seat: int


@dataclass(frozen=True)
class TurnedDown:
    squares: list[str]


@dataclass(frozen=True)
class View:
    columns: int
    faces: list[int | None]
    """Row by row from a1; None for a tile that is down."""
    owners: list[int | None]
    """The seat that found each tile's pair."""
    up: list[str]
    """The tiles of the present try. Two of them are a miss, about to be turned down."""
    scores: list[int]
    first: int
    seat: int
    """Whose try it is, or last was."""


class Memory(Game[MemoryRules]):
    event_types = (Flipped, Paired, Missed, TurnedDown)
    keeps_seed = False
    allows = Allows.CLOCK | Allows.FIRST | Allows.DRAW

    def start(self) -> None:
        self.grid = grid(self.rules.columns, self.rules.rows)
        self.faces = self.random.shuffled(cell // 2 for cell in range(len(self.grid)))
        self.shown: list[int | None] = [None] * len(self.grid)
        self.owners: list[int | None] = [None] * len(self.grid)
        self.up: list[str] = []
        self.scores = [0, 0]
        self.first = self.seat = self.draw_first()
        self.ask(self.seat, self.rules.turn_time)

    def legal(self, seat: int) -> list[str]:
        return [square for square, face in zip(self.grid.names, self.shown, strict=True) if face is None]

    def play(self, seat: int, move: str) -> None:
        cell = self.grid.cells[move]
        self.shown[cell] = self.faces[cell]
        self.up.append(move)
        self.emit(Flipped(seat, move, self.faces[cell]))

        if len(self.up) == 1:
            self.ask(seat, self.rules.turn_time)
        elif self.faces[self.grid.cells[self.up[0]]] == self.faces[cell]:
            self.take_pair(seat)
        else:
            self.emit(Missed(seat))
            self.pause(self.rules.reveal_time, self.turn_down)

    def take_pair(self, seat: int) -> None:
        for square in self.up:
            self.owners[self.grid.cells[square]] = seat
        self.scores[seat] += 1
        self.emit(Paired(seat, self.up))
        self.up = []
        if None in self.owners:
            self.ask(seat, self.rules.turn_time)
        else:
            self.reveals_seed = True
            self.finish_on_score(self.scores, "all_pairs_found")

    def turn_down(self) -> None:
        for square in self.up:
            self.shown[self.grid.cells[square]] = None
        self.emit(TurnedDown(self.up))
        self.up = []
        self.seat = self.after(self.seat)
        self.ask(self.seat, self.rules.turn_time)

    def view(self, seat: int | None) -> View:
        return View(self.grid.columns, self.shown, self.owners, self.up, self.scores, self.first, self.seat)

    def forget(self, view: Json, events: list[Json]) -> None:
        view["faces"] = [
            None if now is None else then for then, now in zip(view["faces"], self.shown, strict=True)
        ]
        for event in events:
            if event["type"] == "flipped":
                event["face"] = self.shown[self.grid.cells[event["square"]]]

    def bound_ms(self) -> int:
        pairs = len(self.grid) // 2
        return (4 * pairs**2 + 50) * (2 * self.rules.turn_time + self.rules.reveal_time)
