"""Which pages may open a socket."""

from urllib.parse import urlsplit

from stakehall.settings.model import Settings
from stakehall.settings.origins import ANY_ORIGIN, USUAL_PORTS


def may_connect(origin: str, host: str, settings: Settings) -> bool:
    is_listed = origin in settings.cors_origins or ANY_ORIGIN in settings.cors_origins
    return is_listed or is_own_origin(origin, host, settings.public_url)


def is_own_origin(origin: str, host: str, public_url: str | None) -> bool:
    """`host` is the request's Host header. It names no scheme, since a proxy may have ended the TLS."""
    if not (site := _site(origin)):
        return False
    return site in (_site(f"{site[0]}://{host}"), _site(public_url or ""))


def _site(url: str) -> tuple[str, str, int] | None:
    try:
        parts = urlsplit(url)
        usual_port = USUAL_PORTS[parts.scheme]
        return (parts.scheme, parts.hostname, parts.port or usual_port) if parts.hostname else None
    except (KeyError, ValueError):
        return None
