"""Checks socket frames against /asyncapi.json."""

from functools import cache

from jsonschema_rs import Draft7Validator

from stakehall_gateway.sockets.asyncapi import asyncapi

DOCUMENT = asyncapi("http://127.0.0.1:8000")


def kinds(action):
    """The `type` of each frame that the hall does `send` or `receive`."""
    return {kind for kind, operation in DOCUMENT["operations"].items() if operation["action"] == action}


def _closed(schema):
    """The document lets a later release add fields. Here, one that it does not describe is a mistake."""
    return {"additionalProperties": False} | schema


@cache
def _validator(kind):
    components = DOCUMENT["components"]
    schemas = {name: _closed(schema) for name, schema in components["schemas"].items()}
    payload = _closed(components["messages"][kind]["payload"])
    return Draft7Validator(payload | {"components": {"schemas": schemas}})


def misfits(frame):
    return [
        f"{error.instance_path}: {error.message}" for error in _validator(frame["type"]).iter_errors(frame)
    ]
