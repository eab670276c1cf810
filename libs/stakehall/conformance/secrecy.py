"""Changing a secret changes nothing that is sent to those who may not know it."""

import copy
from collections.abc import Iterable
from itertools import zip_longest
from random import Random
from typing import Any

from stakehall.conformance.implied_secrets import check_implied_secrets
from stakehall.conformance.subject import Broken, Scramble, Subject
from stakehall.conformance.walks import name_of, sent_to
from stakehall.engine import Match

VIEWS = "no view leaks a secret"
EVENTS = "no event leaks a secret"
_SENT = ("view", "`legal`", "`to_act`", "deadline", "count of moves", "result")


def secrets_are_kept(subject: Subject) -> None:
    module, scramble = subject.module, subject.scramble
    if not scramble and module.file("hidden.py"):
        scramble = module.code("hidden").scramble
    if not scramble and module.game.has_chance and not module.game.reveals_seed:
        subject.note("It has no hidden.py, so only the secrets that its first steps imply were checked.")
    check_implied_secrets(subject, VIEWS, EVENTS)
    if not check_scrambled(scramble, subject.positions()) and scramble:
        raise Broken("`scramble` in hidden.py never changes anything, so it tests nothing")


def check_scrambled(scramble: Scramble | None, matches: Iterable[Match]) -> bool:
    """Any game hides its random stream. Returns whether `scramble` changed anything."""
    chance, has_changed = Random(0), False
    for match in matches:
        for viewer in (None, chance.randrange(match.seats)):
            other = copy.deepcopy(match)
            if scramble:
                scramble(other.game, viewer, chance)
                has_changed = has_changed or _state_of(other) != _state_of(match)
            other.game.reseed(chance.randbytes(32))
            other._legal.clear()
            for part, real, changed in zip(
                _SENT, sent_to(match, viewer), sent_to(other, viewer), strict=True
            ):
                if real != changed:
                    what = f"`{_first_difference(real, changed)}` in the view" if part == "view" else part
                    raise Broken(f"{what} of {name_of(viewer)} changes with what it may not know", VIEWS)
            if scramble and not match.result:
                _check_next_events(copy.deepcopy(match), other, viewer, chance)
    return has_changed


def _check_next_events(real: Match, other: Match, viewer: int | None, chance: Random) -> None:
    """An event may tell what the view now shows too, or a secret that is spent."""
    seat = real.to_act[0] if real.to_act else None
    common = [] if seat is None else sorted(set(real.legal(seat)) & set(other.legal(seat)))
    if seat is not None and not common:
        return
    move = chance.choice(common) if common else ""
    for match in real, other:
        match.game.reseed(bytes(32))
        if seat is None:
            match.expire()
        else:
            match.play(seat, move)
    told, changed = real.seen(viewer), other.seen(viewer)
    if (
        told != changed
        and sent_to(real, viewer) == sent_to(other, viewer)
        and _state_of(real) != _state_of(other)
    ):
        name = next((one or two)["type"] for one, two in zip_longest(told, changed) if one != two)
        raise Broken(f"the event `{name}` tells {name_of(viewer)} what its view keeps hidden", EVENTS)


def _first_difference(one: Any, other: Any) -> str:
    return next(str(key) for key in one | other if one.get(key) != other.get(key))


def _state_of(match: Match) -> object:
    """A game's whole state but for the last step's events, as comparable data, however it is nested."""

    def unpack(value: object, inside: set[int]) -> object:
        if id(value) in inside or callable(value):
            return None
        if isinstance(value, list | tuple):
            return [unpack(item, inside) for item in value]
        fields = value if isinstance(value, dict) else getattr(value, "__dict__", None)
        if fields is None:
            return value if isinstance(value, set | frozenset) else repr(value)
        return {repr(key): unpack(item, {*inside, id(value)}) for key, item in fields.items()}

    return unpack(match.game, {id(match.events)})
