"""Messages to and from the NATS socket, with no task, queue or coroutine for each.

nats-py connects, authenticates, pings and reconnects. Its publish and subscribe cost more than all the rest
of a move's plumbing, so this goes under them, by two of its private names: `_transport` and `_ps`.
That is why pyproject.toml holds nats-py to one minor release.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from nats.aio.client import Client
from nats.protocol.parser import Parser

from stakehall.messages.refusals import Refusal

MAX_MESSAGE_BYTES = 1_000_000
FIRST_SID = 2**32
"""Subscriptions from here up are ours. Those below are nats-py's, for its object store."""

_ONE_WORD = re.compile(r"[!-~]+")
_FIXED_WORDS = {b"MSG": 4, b"HMSG": 5}
"""The verb, subject, subscription and sizes. One word more is a reply subject."""


@dataclass(slots=True)
class Incoming:
    subject: str
    reply: str
    data: bytes
    status: str
    """What the server itself says, like `503` or `408 Request Timeout`; empty on a real message."""


Deliver = Callable[[int, Incoming], None]


class WireClient(Client):
    def __init__(self, deliver: Deliver) -> None:
        super().__init__()
        self._ps = Splitter(self, deliver)

    def write(self, data: bytes) -> None:
        if self.is_connected and self._transport:
            self._transport.write(data)


class Splitter(Parser):
    """Delivers our messages. Whatever else the server says goes, whole, to nats-py's own parser."""

    def __init__(self, client: Client, deliver: Deliver) -> None:
        super().__init__(client)
        self._deliver = deliver

    def reset(self) -> None:
        super().reset()
        self._unfinished = b""

    async def parse(self, data: bytes = b"") -> None:
        data, self._unfinished = self._unfinished + data, b""
        start = 0
        while (head_end := data.find(b"\r\n", start)) >= 0:
            words = data[start:head_end].split()
            fixed = _FIXED_WORDS.get(words[0])
            body = head_end + 2
            end = body + int(words[-1]) if fixed else head_end
            if end + 2 > len(data):
                break
            if fixed and (sid := int(words[2])) >= FIRST_SID:
                reply, status = words[3].decode() if len(words) > fixed else "", ""
                if words[0] == b"HMSG":
                    status = data[body : data.index(b"\r", body)].removeprefix(b"NATS/1.0").strip().decode()
                    body += int(words[-2])
                self._deliver(sid, Incoming(words[1].decode(errors="replace"), reply, data[body:end], status))
            else:
                await super().parse(data[start : end + 2])
            start = end + 2
        self._unfinished = data[start:]


def publication(subject: str, reply: str, data: bytes, headers: bytes) -> bytes:
    """`reply` and `headers` are the hall's own, never a person's text. Each header ends its line."""
    if len(data) > MAX_MESSAGE_BYTES:
        raise Refusal("too_large", "that is more than the hall can send in one message")
    if not headers:
        return b"PUB %b %b %d\r\n%b\r\n" % (_word(subject), reply.encode(), len(data), data)
    head = b"NATS/1.0\r\n%b\r\n" % headers
    sizes = len(head), len(head) + len(data)
    return b"HPUB %b %b %d %d\r\n%b%b\r\n" % (_word(subject), reply.encode(), *sizes, head, data)


def subscription(subject: str, queue: str, sid: int) -> bytes:
    return b"SUB %b %b %d\r\n" % (_word(subject), queue.encode(), sid)


def unsubscription(sid: int) -> bytes:
    return b"UNSUB %d\r\n" % sid


def _word(subject: str) -> bytes:
    if not _ONE_WORD.fullmatch(subject):
        raise ValueError("a subject is one word of ASCII; make one from a person's text with names.token")
    return subject.encode()
