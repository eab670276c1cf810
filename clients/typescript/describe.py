"""Prints what the client's types are generated from: the API's description, and the bundled games."""

import json
from collections.abc import Iterator
from typing import Any

from stakehall.engine import Catalog
from stakehall.engine.schemas import schemas_of
from stakehall_gateway.http.app import create_api


def _named_in(value: Any, schemas: dict[str, Any], seen: set[str]) -> Iterator[str]:
    """The schemas that a part of the description refers to, at any depth."""
    if isinstance(value, dict) and (name := str(value.get("$ref", "")).rpartition("/")[2]) in schemas:
        if name not in seen:
            seen.add(name)
            yield name
            yield from _named_in(schemas[name], schemas, seen)
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _named_in(part, schemas, seen)


def described_api() -> dict[str, Any]:
    """A field with a default is always in an answer, but may be left out of a request."""
    api = create_api().openapi()
    schemas = api["components"]["schemas"]
    bodies = [route.get("requestBody") for routes in api["paths"].values() for route in routes.values()]
    for name in _named_in(bodies, schemas, set()):
        for field in schemas[name].get("properties", {}).values():
            field.pop("default", None)
    return api


if __name__ == "__main__":
    games = {
        module.id: {"has_chance": module.game.has_chance, **dict(schemas_of(module.game))}
        for module in Catalog()
    }
    print(json.dumps({"api": described_api(), "games": games}))
