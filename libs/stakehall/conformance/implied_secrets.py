"""Finds leaks with no word from the author, where a game hides a thing in one place and shows it in another.

Many matches are begun from different seeds. Two places hold the same thing if they are equal in all of them,
and vary too much for that to be luck.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from stakehall.conformance.subject import Broken, Subject
from stakehall.conformance.walks import name_of, random_walk, viewers
from stakehall.engine import Event, Json

_MATCHES = 64
_STEPS = 6
_LUCK = 1e-6

Content = tuple[str, ...]
"""The scalars in a value, sorted. So order does not matter, and a card equals a hand of that one card."""
Places = dict[str, Content]
Column = tuple[Content | None, ...]
"""What one place holds in each match."""


@dataclass(frozen=True)
class _Step:
    views: dict[int | None, Json]
    events: list[Event]
    public_so_far: str

    def told(self, viewer: int | None) -> Json:
        return _by_type(event for event in self.events if event.reaches(viewer))


def check_implied_secrets(subject: Subject, views_rule: str, events_rule: str) -> None:
    openings = list(_openings(subject))
    for (name, to), steps in _first_private_events(openings).items():
        if leak := _leak_of_private_event(name, to, steps):
            what, is_in_a_view = leak
            raise Broken(what, views_rule if is_in_a_view else events_rule)
    if not subject.module.game.reveals_seed:
        for number in range(_STEPS + 1):
            if found := _leak_of_own_view([steps[number] for steps in openings if number < len(steps)]):
                raise Broken(found, events_rule)


def _openings(subject: Subject) -> Iterator[list[_Step]]:
    setup = subject.setups[0]
    for number in range(setup.number, setup.number + _MATCHES):
        steps, public = [], ""
        for match in random_walk(subject.start(setup, number), number, _STEPS):
            if not match.result:  # the end may show all
                public += repr(match.seen(None))
                steps.append(_Step({each: match.view(each) for each in viewers(match)}, match.events, public))
        yield steps


def _first_private_events(openings: list[list[_Step]]) -> dict[tuple[str, tuple[int, ...]], list[_Step]]:
    """Only a type's first step counts: the last of several secret picks is rightly shown at once."""
    found = defaultdict(list)
    for steps in openings:
        earlier: set[str] = set()
        for step in steps:
            kinds = {(each.data["type"], each.to) for each in step.events if each.to is not None}
            for name, to in sorted(kinds):
                if name not in earlier:
                    found[name, to].append(step)
            earlier.update(name for name, _ in kinds)
    return found


def _leak_of_private_event(name: str, to: tuple[int, ...], steps: list[_Step]) -> tuple[str, bool] | None:
    """It is a leak if all that varies in the event reaches somebody else. Also says whether by a view."""
    sent = [
        [each.data for each in step.events if (each.data["type"], each.to) == (name, to)] for step in steps
    ]
    fields = {key: tuple(_content([data.get(key) for data in each]) for each in sent) for key in sent[0][0]}
    secrets = {key: column for key, column in fields.items() if len(set(column)) > 1}
    if not any(map(_is_beyond_luck, secrets.values())):
        return None
    is_announced = _decides([step.public_so_far for step in steps], list(map(repr, sent)))
    key = next(iter(secrets))
    whom = ", ".join(map(name_of, to)) or "the log"
    for viewer in steps[0].views:
        if viewer in to or [step.told(viewer).get(name) for step in steps] == sent:  # it has its own copy
            continue
        shown = _columns([step.views[viewer] for step in steps])
        told = _columns([step.told(viewer) for step in steps])
        start = f"the event `{name}` sends `{key}` only to {whom}, but"
        if all(column in shown for column in secrets.values()):
            if not is_announced:  # what public events tell and views show was never meant as a secret
                return f"{start} `{shown[secrets[key]]}` in the view of {name_of(viewer)} shows it", True
        elif all(column in told for column in secrets.values()):
            return f"{start} the event `{told[secrets[key]]}` tells it to {name_of(viewer)}", False
    return None


def _leak_of_own_view(steps: list[_Step]) -> str | None:
    """It is a leak if an event tells others what only a seat's own view shows."""
    seats = [seat for seat in steps[0].views if seat is not None] if steps else []
    for seat in seats:
        if all(step.views[seat] == step.views[None] for step in steps):
            continue
        own = _columns([step.views[seat] for step in steps])
        public = [repr(step.views[None]) for step in steps]
        rival = seats[seat - 1]
        shown = _columns([step.views[rival] for step in steps])
        told = _columns([step.told(rival) for step in steps])
        for column, place in own.items():
            if (
                column in told
                and column not in shown
                and _is_beyond_luck(column)
                and not _decides(public, column)
            ):
                return (
                    f"the event `{told[column]}` tells seat {rival} what only seat {seat} sees, as "
                    f"`{place}` in its view; send it with `to=[seat]`, or show it in every view"
                )
    return None


def _by_type(events: Iterable[Event]) -> Json:
    grouped = defaultdict(list)
    for event in events:
        grouped[event.data["type"]].append(event.data)
    return grouped


def _columns(documents: Sequence[Json]) -> dict[Column, str]:
    """Each column that the documents hold, with the name of a place that holds it."""
    each: list[Places] = [{} for _ in documents]
    for document, places in zip(documents, each, strict=True):
        _content(document, places)
    names = dict.fromkeys(name for places in each for name in places)
    return {tuple(places.get(name) for places in each): name for name in reversed(names)}


def _content(value: object, places: Places | None = None, name: str = "") -> Content:
    """Also notes, in `places`, that of each part of the value."""
    if isinstance(value, dict | list):
        parts = value.items() if isinstance(value, dict) else enumerate(value)
        inner = (_content(part, places, f"{name}.{key}" if name else str(key)) for key, part in parts)
        content = tuple(sorted(scalar for each in inner for scalar in each))
    else:
        content = (repr(value),)
    if places is not None:
        places[name] = content
    return content


def _is_beyond_luck(column: Column) -> bool:
    """Whether an unrelated place, with the same values as often, would hardly ever equal it throughout."""
    held = [content for content in column if content is not None]
    return math.prod((count / len(held)) ** count for count in Counter(held).values()) < _LUCK


def _decides(causes: Sequence[str], effects: Sequence[object]) -> bool:
    """Whether equal causes always come with equal effects."""
    return len(set(zip(causes, effects, strict=True))) == len(set(causes))
