"""Playing a match out between bots, with no server."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from stakehall.engine.bot import LOG_LENGTH, Brain, Choice, Sight, checked
from stakehall.engine.events import Json
from stakehall.engine.match import Match


class TimedMove(NamedTuple):
    seat: int
    move: str
    at: int


def at_random(sight: Sight) -> str:
    """The bot to beat."""
    return sight.random.choice(sight.legal)


def play_out(match: Match, brains: Sequence[Brain], random: Random) -> None:
    """Plays to the end, with a brain for each seat. A bare move takes no time."""
    for play in plays(match, brains, random):
        if play:
            match.play(*play)
        else:
            match.expire()


def plays(match: Match, brains: Sequence[Brain], random: Random) -> Iterator[TimedMove | None]:
    """The next move, or None if a deadline comes first. The caller makes one step before it asks again."""
    rules = match.game.rules.model_dump(mode="json")
    logs: list[list[Json]] = [[] for _ in brains]
    bots = [f"bot-{random.getrandbits(32):08x}" for _ in brains]
    while not match.result:
        for seat, log in enumerate(logs):
            log.extend(match.seen(seat))
            del log[:-LOG_LENGTH]
        choices: list[tuple[int, float, int, str]] = []
        for seat in match.to_act:
            sight = Sight(
                seat, match.seats, match.legal(seat), match.view(seat), rules, logs[seat], bots[seat], random
            )
            if answer := checked(brains[seat](sight)):
                choice = answer if isinstance(answer, Choice) else Choice(answer, after_ms=0)
                choices.append((match.at + choice.after_ms, random.random(), seat, choice.move))
        if choices and min(choices)[0] < (match.due or 0):
            at, _, seat, move = min(choices)
            yield TimedMove(seat, move, at)
        else:
            yield None
