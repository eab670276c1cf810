"""What a game's bot.py is given, and what its `choose(sight)` answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any, Literal, TypeVar, cast

from pydantic import TypeAdapter

from stakehall.config import STORED
from stakehall.config.values import MAX_DURATION_MS
from stakehall.engine.errors import MAX_MOVE_LENGTH
from stakehall.engine.events import Json
from stakehall.engine.rules import Rules

V = TypeVar("V")
R = TypeVar("R", bound=Rules)

Level = Literal["easy", "normal", "hard"]
FUNCTIONS: dict[Level, str] = {"easy": "choose_easy", "normal": "choose", "hard": "choose_hard"}
"""What a bot.py calls the brain of each level, weakest first. Only `choose` is needed."""

LOG_LENGTH = 500
"""The most events that a Sight holds."""


@dataclass(frozen=True)
class Sight:
    """Only what a player in that seat has been sent."""

    seat: int
    seats: int
    legal: Sequence[str]
    view: Json
    rules: Json
    log: Sequence[Json]
    """The latest events that the seat has seen, oldest first. After an outage some may be missing."""
    bot: str
    """The bot's id, for habits that last."""
    random: Random
    """The bot's own. It has nothing to do with the match's stream."""

    def view_as(self, view: type[V]) -> V:
        typed: V = _adapter(view).validate_python(self.view)  # type: ignore[arg-type]
        return typed

    def rules_as(self, rules: type[R]) -> R:
        return rules.model_validate(self.rules, context=STORED)


@dataclass(frozen=True)
class Choice:
    """A move with a pace of its own. For a bare string the hall picks one."""

    move: str
    after_ms: int


Brain = Callable[[Sight], str | Choice | None]
"""None waits: the bot is asked again when the match next changes."""


class BadAnswer(TypeError):
    """A bot.py answered what no bot may."""


def checked(answer: object) -> str | Choice | None:
    """A brain's answer, if it has the shape of one. Whether the move is legal is for the match to say."""
    if answer is None or _is_a_move(answer):
        return cast(str | None, answer)
    if isinstance(answer, Choice) and _is_a_move(answer.move) and 0 <= answer.after_ms <= MAX_DURATION_MS:
        return Choice(answer.move, round(answer.after_ms))
    raise BadAnswer("choose() must answer a move, a Choice of a move and a wait, or None")


def _is_a_move(move: object) -> bool:
    return isinstance(move, str) and 0 < len(move) <= MAX_MOVE_LENGTH and move.isprintable()


@cache
def _adapter(view: Any) -> TypeAdapter[Any]:
    return TypeAdapter(view)
