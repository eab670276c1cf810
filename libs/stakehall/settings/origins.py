"""The setting `cors_origins`: the other sites whose pages may call the API."""

import re

ANY_ORIGIN = "*"
_ORIGIN = re.compile(r"(https?)://([a-z0-9_-]+(?:\.[a-z0-9_-]+)*|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?/?")
USUAL_PORTS = {"http": 80, "https": 443}


def cors_origin(text: str) -> str:
    """Returns an origin as a browser writes it in the `Origin` header. Raises ValueError."""
    if text == ANY_ORIGIN:
        return text
    found = _ORIGIN.fullmatch(text.lower())
    if not found or not 0 < (port := int(found[3] or USUAL_PORTS[found[1]])) < 2**16:
        raise ValueError(
            f'"{text[:80]}" is not an origin; write one like https://club.example.org, '
            "in ASCII and with no path, or * alone for every site"
        )
    return f"{found[1]}://{found[2]}" + ("" if port == USUAL_PORTS[found[1]] else f":{port}")
