"""JSON Schemas of a game's view and events, made from the types in its rules."""

import ast
import dataclasses
import inspect
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import pairwise
from types import GenericAlias, ModuleType
from typing import Any, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, PydanticUserError, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from stakehall.engine import events
from stakehall.engine.events import Event, Json, shape_of
from stakehall.engine.game import Game

DEFS = "#/$defs/"

_NO_VIEW = {
    "description": "Until the first shuffle ends, and if the rules have failed.",
    "type": "object",
    "additionalProperties": False,
}


class GameSchemas(BaseModel):
    view: Json = Field(description="The JSON Schema of a snapshot's `view`.")
    events: Json = Field(description="The JSON Schema of one event, or of a snapshot's list of `events`.")


class _AsEncoded(GenerateJsonSchema):
    """Describes a dataclass as `events.encode` writes it: every field, but those that start with `_`."""

    def dataclass_schema(self, schema: core_schema.DataclassSchema) -> JsonSchemaValue:
        described = super().dataclass_schema(schema)
        sent = {name: field for name, field in described["properties"].items() if not name.startswith("_")}
        for field in sent.values():
            field.pop("default", None)
        for owner in filter(_is_dataclass, schema["cls"].__mro__):
            for name, text in _field_docstrings(owner.__module__).get(owner.__name__, {}).items():
                sent.get(name, {}).setdefault("description", text)
        return described | {"properties": sent, "required": list(sent), "additionalProperties": False}

    def field_title_should_be_set(self, schema: object) -> bool:
        return False

    def handle_invalid_for_json_schema(self, schema: object, error_info: str) -> JsonSchemaValue:
        return {}

    def sort(self, value: JsonSchemaValue, parent_key: str | None = None) -> JsonSchemaValue:
        return value


@cache
def schemas_of(game: type[Game[Any]]) -> GameSchemas:
    """Where the rules give no type, or one that cannot be resolved, the schema allows anything."""
    return GameSchemas(view=_view_schema(game), events=_events_schema(game))


def _view_schema(game: type[Game[Any]]) -> Json:
    kind = _view_type(game)
    (view,), defs = _describe([kind if _is_describable(kind) else object])
    return _document(f"{game.__name__}View", {"anyOf": [view or {"type": "object"}, _NO_VIEW]}, defs)


def _events_schema(game: type[Game[Any]]) -> Json:
    declared = [each for ancestor in game.__mro__ for each in vars(ancestor).get("event_types", ())]
    is_complete = "event_types" in vars(game)
    if not is_complete:
        in_rules = vars(inspect.getmodule(game)).values()
        declared += [each for each in in_rules if _is_dataclass(each) and each is not _view_type(game)]
    listed = list(dict.fromkeys(_dataclasses_in([*declared, events])))
    kinds = [kind for kind in listed if _is_describable(kind)]
    described, defs = _describe(kinds)
    variants = [
        _event(kind, defs[each["$ref"].removeprefix(DEFS)])
        for kind, each in zip(kinds, described, strict=True)
    ]
    if not is_complete or kinds != listed:
        other = {"type": "string", "not": {"enum": [shape_of(kind, 1)[0] for kind in kinds]}}
        variants.append({"type": "object", "properties": {"type": other}, "required": ["type"]})
    name = "AnyEvent"
    one = {"$ref": DEFS + name}
    either = {"anyOf": [one, {"type": "array", "items": one}]}
    return _document(f"{game.__name__}Events", either, defs | {name: {"anyOf": variants}})


def _event(kind: type, fields: Json) -> Json:
    """A field that a later rules version added is optional, since older matches lack it."""
    name, later = shape_of(kind, 1)
    properties = {"type": {"type": "string", "const": name}, **fields["properties"]}
    return fields | {"properties": properties, "required": [each for each in properties if each not in later]}


def _view_type(game: type[Game[Any]]) -> Any:
    with suppress(NameError):
        return get_type_hints(game.view, include_extras=True).get("return", object)
    return object


def _dataclasses_in(listed: Iterable[type | ModuleType]) -> Iterator[type]:
    for each in listed:
        if isinstance(each, ModuleType):
            members = filter(_is_dataclass, vars(each).values())
            yield from (kind for kind in members if kind.__module__ == each.__name__ and kind is not Event)
        else:
            yield each


def _is_dataclass(value: object) -> bool:
    return inspect.isclass(value) and dataclasses.is_dataclass(value)


def _is_describable(kind: Any) -> bool:
    """False if an annotation names what is not there, such as an import under TYPE_CHECKING."""
    with suppress(PydanticUserError):
        return _adapter([kind]).pydantic_complete
    return False


@cache
def _field_docstrings(module: str) -> dict[str, dict[str, str]]:
    """By class and field. pydantic could read them, but it parses the file again for each class."""
    found: dict[str, dict[str, str]] = {}
    with suppress(OSError):  # no source
        for node in ast.parse(inspect.getsource(sys.modules[module])).body:
            if isinstance(node, ast.ClassDef):
                for pair in pairwise(node.body):
                    match pair:
                        case ast.AnnAssign(target=ast.Name(field)), ast.Expr(ast.Constant(str(text))):
                            found.setdefault(node.name, {})[field] = inspect.cleandoc(text)
    return found


def _adapter(kinds: Sequence[Any]) -> TypeAdapter[Any]:
    together: Any = GenericAlias(tuple, tuple(kinds))
    return TypeAdapter(together, config=ConfigDict(arbitrary_types_allowed=True))


def _describe(kinds: Sequence[Any]) -> tuple[list[Json], Json]:
    """Each type's schema, and the definitions that they share."""
    schema = _adapter(kinds).json_schema(schema_generator=_AsEncoded, mode="serialization")
    return schema["prefixItems"], schema.get("$defs", {})


def _document(title: str, schema: Json, defs: Json) -> Json:
    """With only the definitions that it uses."""
    used: Json = {}

    def collect(part: object) -> None:
        if isinstance(part, dict) and isinstance(ref := part.get("$ref"), str):
            if (name := ref.removeprefix(DEFS)) not in used:
                used[name] = defs[name]
                collect(defs[name])
        elif isinstance(part, dict | list):
            for each in part.values() if isinstance(part, dict) else part:
                collect(each)

    collect(schema)
    return {"$schema": _AsEncoded.schema_dialect, **schema, "title": title} | (
        {"$defs": used} if used else {}
    )
