"""Messages to and from the NATS socket, with no task, queue or coroutine for each.

nats-py connects, authenticates, pings and reconnects. Its publish and subscribe cost more than all the rest
of a move's plumbing, so this goes under them, by two of its private names: `_transport` and `_process_msg`.
That is why pyproject.toml holds nats-py to one minor release.
"""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from nats.aio.client import Client

from stakehall.events.refusals import Refusal

MAX_MESSAGE_BYTES = 1_000_000
FIRST_SID = 2**32
"""Subscriptions from here up are ours. Those below are nats-py's, for its object store."""

_ONE_WORD = re.compile(r"[!-~]+")


class Incoming(NamedTuple):
    subject: str
    reply: str
    data: bytes
    status: str
    """What the server itself says, like `503` or `408 Request Timeout`; empty on a real message."""


class WireClient(Client):
    def __init__(self, deliver: Callable[[int, Incoming], None]) -> None:
        super().__init__()
        self._deliver = deliver

    def write(self, data: bytes) -> None:
        if self.is_connected and self._transport:
            self._transport.write(data)

    async def _process_msg(self, sid: int, subject: bytes, reply: bytes, data: bytes, headers: bytes) -> None:
        if sid < FIRST_SID:
            await super()._process_msg(sid, subject, reply, data, headers)
        else:
            status = headers.partition(b"\r")[0].removeprefix(b"NATS/1.0").strip().decode() if headers else ""
            self._deliver(sid, Incoming(subject.decode(errors="replace"), reply.decode(), data, status))


def publication(subject: str, reply: str, data: bytes, headers: Mapping[str, str] | None) -> bytes:
    """`headers` are the hall's own, never a person's text."""
    if len(data) > MAX_MESSAGE_BYTES:
        raise Refusal("too_large", "that is more than the hall can send in one message")
    route = _word(subject) + b" " + _word(reply) if reply else _word(subject)
    if not headers:
        return b"PUB %b %d\r\n%b\r\n" % (route, len(data), data)
    head = "NATS/1.0\r\n" + "".join([f"{name}: {value}\r\n" for name, value in headers.items()]) + "\r\n"
    return b"HPUB %b %d %d\r\n%b%b\r\n" % (
        route,
        len(head),
        len(head) + len(data),
        head.encode("ascii"),
        data,
    )


def subscription(subject: str, queue: str, sid: int) -> bytes:
    return b"SUB %b %b %d\r\n" % (_word(subject), queue.encode(), sid)


def unsubscription(sid: int) -> bytes:
    return b"UNSUB %d\r\n" % sid


def _word(subject: str) -> bytes:
    if not _ONE_WORD.fullmatch(subject):
        raise ValueError("a subject is one word of ASCII; make one from a person's text with names.token")
    return subject.encode()
