"""Which pages may open a socket."""

from urllib.parse import urlsplit

_USUAL_PORTS = {"http": 80, "https": 443}


def is_own_origin(origin: str, host: str, public_url: str | None) -> bool:
    """`host` is the request's Host header. It names no scheme, since a proxy may have ended the TLS."""
    if not (site := _site(origin)):
        return False
    return site in (_site(f"{site[0]}://{host}"), _site(public_url or ""))


def _site(url: str) -> tuple[str, str, int] | None:
    try:
        parts = urlsplit(url)
        usual_port = _USUAL_PORTS[parts.scheme]
        return (parts.scheme, parts.hostname, parts.port or usual_port) if parts.hostname else None
    except (KeyError, ValueError):
        return None
