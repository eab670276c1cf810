"""The lines that are bound for one subject in one turn of the event loop travel as one NATS message."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from stakehall.log.link import Link

BUNDLE_BYTES = 400_000
"""A message is closed once it holds this much, so a line of up to as much again still fits NATS's 1 MiB."""


class Post:
    def __init__(self, link: Link, reply_for: Callable[[list[bytes]], str] | None = None) -> None:
        """`reply_for` names the reply subject for a message of these lines."""
        self._link = link
        self._reply_for = reply_for
        self._lines: dict[str, list[bytes]] = defaultdict(list)
        link.before_write.append(self._flush)

    def add(self, subject: str, line: bytes) -> None:
        if not self._lines:
            self._link.write_soon()
        self._lines[subject].append(line)

    def _flush(self) -> None:
        if not self._lines:
            return
        posted, self._lines = self._lines, defaultdict(list)
        for subject, lines in posted.items():
            for some in _bundles(lines) if sum(map(len, lines)) > BUNDLE_BYTES else (lines,):
                self._link.send(subject, b"\n".join(some), self._reply_for(some) if self._reply_for else "")


def _bundles(lines: list[bytes]) -> Iterator[list[bytes]]:
    start = size = 0
    for index, line in enumerate(lines):
        if size > BUNDLE_BYTES:
            yield lines[start:index]
            start, size = index, 0
        size += len(line)
    yield lines[start:]
