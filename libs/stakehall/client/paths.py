"""Ids and names, as they go into a request."""

import secrets
from urllib.parse import quote


def new_id() -> str:
    return secrets.token_hex(8)


def part(text: str) -> str:
    """Text as one part of a path."""
    return quote(text, safe="").replace(".", "%2E")


def match_path(match: str) -> str:
    return f"/v1/matches/{part(match)}"
