"""The WebSocket's AsyncAPI document, made from the models that read and write its frames."""

import inspect
from functools import cache
from importlib.metadata import version
from typing import Literal, get_args
from urllib.parse import urlsplit

from pydantic import BaseModel
from pydantic.json_schema import JsonSchemaMode, models_json_schema

from stakehall.engine import Json
from stakehall.messages.frames import SentFrame
from stakehall_gateway.sockets.frames import Frame
from stakehall_gateway.sockets.protocol import SOCKET_PATH

_DESCRIPTION = """\
Live play, as JSON text frames. Actions are the hall's: it receives what a client sends.

Send `hello` first. Ignore fields and frame types that you do not know. Times are Unix milliseconds.
"""

_MODES: dict[Literal["receive", "send"], JsonSchemaMode] = {"receive": "validation", "send": "serialization"}


def asyncapi(hall_url: str) -> Json:
    """`hall_url` is where the caller finds the page."""
    url = urlsplit(hall_url)
    server = {"host": url.netloc, "protocol": "wss" if url.scheme == "https" else "ws"}
    if path := url.path.rstrip("/"):
        server["pathname"] = path
    return {
        "asyncapi": "3.1.0",
        "info": {"title": "Stakehall", "version": version("stakehall"), "description": _DESCRIPTION},
        "defaultContentType": "application/json",
        "servers": {"hall": server},
        **_frames(),
    }


@cache
def _frames() -> Json:
    """One message and one operation for each `type`."""
    models: dict[str, list[type[BaseModel]]] = {
        "receive": list(get_args(Frame)),
        "send": list(SentFrame.__subclasses__()),
    }
    _, shared = models_json_schema(
        [(model, mode) for action, mode in _MODES.items() for model in models[action]],
        ref_template="#/components/schemas/{model}",
    )
    schemas, messages, operations = shared["$defs"], {}, {}
    for action in _MODES:
        for model in models[action]:
            fields = schemas.pop(model.__name__)
            for kind in get_args(model.model_fields["type"].annotation):
                description = inspect.cleandoc(model.__doc__ or "")
                messages[kind] = {"name": kind, "description": description, "payload": _payload(kind, fields)}
                operations[kind] = {
                    "action": action,
                    "channel": {"$ref": "#/channels/socket"},
                    "messages": [{"$ref": f"#/channels/socket/messages/{kind}"}],
                }
    on_channel = {kind: {"$ref": f"#/components/messages/{kind}"} for kind in messages}
    return {
        "channels": {"socket": {"address": SOCKET_PATH, "messages": on_channel}},
        "operations": operations,
        "components": {"messages": messages, "schemas": schemas},
    }


def _payload(kind: str, fields: Json) -> Json:
    own = {"type": {"type": "string", "const": kind}}
    return fields | {
        "properties": own | fields["properties"] | own,
        "required": list(dict.fromkeys(["type", *fields.get("required", ())])),
    }
