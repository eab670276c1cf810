"""Ids and names, as they go into a request."""

import secrets
from urllib.parse import quote

from stakehall.messages.refusals import Refusal

_LONGEST_IN_A_FRAME = 64


def new_id() -> str:
    return secrets.token_hex(8)


def part(text: str) -> str:
    """Text as one part of a path."""
    return quote(text, safe="").replace(".", "%2E")


def match_path(match: str) -> str:
    return f"/v1/matches/{part(match)}"


def check_subject(id: object, key: str | None = None) -> None:
    """Explains the two usual mistakes. The hall cannot name what it refuses if that has no id."""
    if not isinstance(id, str) or len(id) > _LONGEST_IN_A_FRAME:
        raise Refusal("invalid", f"{id!r} is not an id; a table has no match until it starts")
    if key and len(key) > _LONGEST_IN_A_FRAME:
        raise Refusal("invalid", "that is not a key; give the link's `key`, and not its `url`")


def not_an_address(url: str) -> Refusal:
    return Refusal("invalid", f'"{url}" is not a hall\'s address; write one like http://localhost:8000')
