"""Sources laid over one another key by key, with each problem traced to the source that caused it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from stakehall.config.errors import ConfigError, Problem, suggestion
from stakehall.config.files import Tree

M = TypeVar("M", bound=BaseModel)
_Path = tuple[int | str, ...]

MAX_PROBLEMS = 100
"""Those that one refusal lists."""

_CAUSES = {
    "missing": "is missing",
    "greater_than_equal": "{input} is too small; the least is {ge}",
    "less_than_equal": "{input} is too large; the most is {le}",
    "too_short": "has too few entries; the least is {min_length}",
    "too_long": "has too many entries; the most is {max_length}",
    "literal_error": '"{input}" is not one of {expected}',
    "model_type": "must hold indented `key: value` lines",
    "dict_type": "must hold indented `key: value` lines",
    "tuple_type": "must be a list, like [a, b]",
    "string_type": "must be one piece of text; put quotes around one that holds # or :",
}


@dataclass(frozen=True)
class Layer:
    source: str
    tree: Mapping[str, Any]


def merge(layers: Sequence[Layer]) -> Tree:
    """Later layers win. A heading with nothing under it changes nothing."""
    merged: Tree = {}
    for layer in layers:
        merged = _lay(merged, layer.tree)
    return merged


def validate(model: type[M], layers: Sequence[Layer], context: object = None) -> M:
    try:
        return model.model_validate(merge(layers), context=context)
    except ValidationError as error:
        first = error.errors()[:MAX_PROBLEMS]
        raise ConfigError(*(_explain(model, layers, detail) for detail in first)) from None


def _lay(under: Tree, over: Mapping[str, Any]) -> Tree:
    laid = dict(under)
    for key, value in over.items():
        if isinstance(under.get(key), dict) and (value is None or isinstance(value, Mapping)):
            laid[key] = _lay(under[key], value or {})
        else:
            laid[key] = value
    return laid


def _explain(model: type[BaseModel], layers: Sequence[Layer], detail: ErrorDetails) -> Problem:
    path, kind, context = detail["loc"], detail["type"], detail.get("ctx", {})
    if kind == "extra_forbidden":
        cause = "is not a known key" + suggestion(str(path[-1]), _keys_at(model, path[:-1]))
    elif kind == "value_error":
        cause = str(context["error"])
    elif kind in _CAUSES:
        cause = _CAUSES[kind].format(input=detail["input"], **context)
    else:
        cause = detail["msg"]
    # A clash between keys has no path of its own, and is blamed on the last layer that says anything.
    culprits = [layer for layer in layers if layer.tree and _sets(layer.tree, path)]
    return Problem((culprits[-1] if culprits else layers[0]).source, ".".join(map(str, path)), cause)


def _sets(tree: object, path: _Path) -> bool:
    if not path or not isinstance(tree, Mapping):
        return True
    return path[0] in tree and _sets(tree[path[0]], path[1:])


def _keys_at(model: type[BaseModel], path: _Path) -> list[str]:
    for key in path:
        if field := model.model_fields.get(str(key)):
            model = next(_models_in(field.annotation), model)
    return list(model.model_fields)


def _models_in(annotation: object) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)
