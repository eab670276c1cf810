"""Seeded random play on the bare engine."""

import hashlib
import itertools
from collections.abc import Iterator
from random import Random

from stakehall.engine import IllegalMove, Match

_SHARE_OF_TIME_OUTS = 0.1


def seed(number: int) -> bytes:
    return hashlib.sha256(str(number).encode()).digest()


def random_step(match: Match, chance: Random) -> tuple[int, str] | None:
    """Mostly a random legal move, and now and then a time-out. Returns (seat, move), or None."""
    if not match.to_act or chance.random() < _SHARE_OF_TIME_OUTS:
        match.expire()
        return None
    seat = chance.choice(match.to_act)
    if not (legal := match.legal(seat)):
        raise IllegalMove(f"seat {seat} is to act, and `legal` lists no move for it")
    move = chance.choice(legal)
    try:
        return seat, match.play(seat, move)
    except IllegalMove as error:
        raise IllegalMove(f"`legal` lists {move!r} for seat {seat}, and it is refused: {error}") from error


def random_walk(match: Match, number: int, steps: int | None = None) -> Iterator[Match]:
    """Yields the match before its first step and after each."""
    chance = Random(number)
    yield match
    for _ in itertools.islice(itertools.count(), steps):
        if match.result:
            return
        random_step(match, chance)
        yield match


def sent_to(match: Match, seat: int | None) -> tuple[object, ...]:
    """Everything about the present position that the hall sends to a seat, or to a spectator."""
    own = None if seat is None else (match.legal(seat), match.turn(seat))
    return match.view(seat), own, match.to_act, match.deadline, match.moves, match.result


def everything(match: Match) -> tuple[object, ...]:
    """The position from every side, with the secret deadline and events."""
    return [sent_to(match, seat) for seat in viewers(match)], match.due, match.events


def viewers(match: Match) -> tuple[int | None, ...]:
    return None, *range(match.seats)


def name_of(viewer: int | None) -> str:
    return "a spectator" if viewer is None else f"seat {viewer}"
