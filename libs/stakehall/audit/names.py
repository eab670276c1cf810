"""Players' names, for showing what the logs say in ids."""

import re
from collections.abc import Mapping
from typing import TypeVar

import orjson

from stakehall.engine import Json
from stakehall.messages.base import Message

M = TypeVar("M", bound=Message)

_ID = re.compile(r"\bid(?:\.|=2e)(?:bot(?:\.|=2e))?[0-9a-f]{16}\b")
"""As it is, or as a token of a subject."""


class PlayerNames:
    def __init__(self, by_id: Mapping[str, str] | None = None) -> None:
        """A bot, or a player from format 1, needs no entry: their id is their name."""
        self.by_id = {player: name for player, name in (by_id or {}).items() if player != name}

    def of(self, player: str) -> str:
        return self.by_id.get(player, player)

    def in_text(self, text: str) -> str:
        return _ID.sub(self._name_for, text)

    def in_json(self, data: bytes) -> bytes:
        return _ID.sub(
            lambda found: orjson.dumps(self._name_for(found)).decode()[1:-1], data.decode()
        ).encode()

    def in_fields(self, fields: Json) -> Json:
        named: Json = orjson.loads(self.in_json(orjson.dumps(fields)))
        return named

    def in_message(self, message: M) -> M:
        return message.decode(self.in_json(message.encode()))

    def _name_for(self, found: re.Match[str]) -> str:
        return self.by_id.get(found[0].replace("=2e", "."), found[0])
