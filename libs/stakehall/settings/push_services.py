"""The push services that the hall may post to, and which of them an endpoint belongs to."""

import re
from collections.abc import Iterable

BROWSER_MAKERS = (
    "fcm.googleapis.com",
    "jmt17.google.com",
    "updates.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",
)

_LABEL = r"[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?"
_HOST = rf"{_LABEL}(?:\.{_LABEL}){{0,9}}"
_PORT = r"(?::([1-9][0-9]{0,4}))?"
_SERVICE = re.compile(rf"(?:(https?)://)?((?:\*\.{_LABEL}\.)?{_HOST}){_PORT}/?")
# Narrower than any URL parser, so that no two of them can disagree about its host.
_ENDPOINT = re.compile(rf"((https?)://({_HOST}){_PORT})/[A-Za-z0-9._~%!$&'()*+,;=:/?-]*")
_USUAL_PORTS = {"https": "443", "http": "80"}


def push_service(text: str) -> str:
    """One entry of the setting `push_services`. Raises ValueError."""
    found = _SERVICE.fullmatch(service := text.strip().lower())
    if not found or int(found[3] or 1) > 65535 or (found[2][0] == "*" and found[2][-1].isdigit()):
        raise ValueError(
            f'"{text}" is not a push service; write a host with no path, '
            "like push.example.org, *.push.example.org or https://push.example.org:8443"
        )
    return service.removesuffix("/")


def allowed_origin(endpoint: str, services: Iterable[str]) -> str | None:
    """The endpoint's scheme, host and port, if one of the services has exactly those."""
    if not (found := _ENDPOINT.fullmatch(endpoint)):
        return None
    origin, scheme, host, port = found.groups()
    for service in filter(None, map(_SERVICE.fullmatch, services)):
        its_scheme, its_host, its_port = service[1] or "https", service[2], service[3]
        is_its_host = host.endswith(its_host[1:]) if its_host[0] == "*" else host == its_host
        usual_port = _USUAL_PORTS[scheme]
        if is_its_host and scheme == its_scheme and (port or usual_port) == (its_port or usual_port):
            return origin
    return None
