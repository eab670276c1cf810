"""Checks views and events against their game's JSON Schemas."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from jsonschema_rs import Draft202012Validator

from stakehall.engine.events import Json
from stakehall.engine.game import Game
from stakehall.engine.match import Match
from stakehall.engine.schemas import schemas_of


class SchemaCheck:
    """Each method returns a sentence that says what does not fit, or None."""

    def __init__(self, game: type[Game[Any]]) -> None:
        self._schemas = schemas_of(game)
        self._view = Draft202012Validator(self._schemas.view)
        self._events = Draft202012Validator(self._schemas.events)

    def of_view(self, view: Json) -> str | None:
        if self._view.is_valid(view):
            return None
        schema = self._schemas.view
        dealt = schema["anyOf"][0]
        return f"does not fit the type that `view` returns: {_cause(schema, dealt, view)}"

    def of_event(self, event: Json) -> str | None:
        if self._events.is_valid(event):
            return None
        schema, name = self._schemas.events, event["type"]
        for variant in schema["$defs"]["AnyEvent"]["anyOf"]:
            if variant["properties"]["type"].get("const") == name:
                return f"the event `{name}` does not fit its dataclass: {_cause(schema, variant, event)}"
        return f"the event `{name}` is not in the game's `event_types`; add its dataclass there"


def _cause(document: Json, branch: Json, value: Json) -> str:
    """Why it fails the one branch that it was meant for."""
    schema = {**branch, "$defs": document.get("$defs", {})}
    error = next(Draft202012Validator(schema).iter_errors(value))
    place = ".".join(map(str, error.instance_path))
    return f"{place}: {error.message}" if place else error.message


@cache
def schema_check(game: type[Game[Any]]) -> SchemaCheck:
    return SchemaCheck(game)


def schema_misfit(match: Match, viewers: Iterable[int | None] | None = None) -> str | None:
    """The first of the last step's events, or of the views now, that does not fit its schema.

    By default it checks the view of every seat, and the spectator's.
    """
    check = schema_check(type(match.game))
    for event in match.events:
        if misfit := check.of_event(event.data):
            return misfit
    for seat in (None, *range(match.seats)) if viewers is None else viewers:
        if misfit := check.of_view(match.view(seat)):
            return f"the view of {'a spectator' if seat is None else f'seat {seat}'} {misfit}"
    return None
