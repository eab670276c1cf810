"""One JetStream stream. Every read here is answered by its leader, never by a replica that may be behind."""

import asyncio
import math
import time
from base64 import b64decode
from dataclasses import dataclass
from typing import Any

import orjson
import structlog

from stakehall.log.link import REQUEST_TIMEOUT_S, Link
from stakehall.log.metrics import APPEND_FAILURES, APPENDS
from stakehall.messages.refusals import Unavailable

ORDERS = "hall.make."
_MAKERS = ("table", "hall")
"""The NATS users that may make streams. making.py says why the others may not."""

UNFINISHED = "unfinished_restore"
"""In a stream's metadata while a restore is under way; see refill.py."""

_WRONG_SEQUENCE = {10071, 10164}
_NO_MESSAGE = 10037
_NO_STREAM = 10059
_FULL = {10002, 10023, 10028, 10047, 10077}
_ENSURE_RETRY_S = 0.25
_ENSURE_QUIETLY_S = 2  # a new stream takes a moment to choose its leader
_log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class Stored:
    seq: int
    subject: str
    data: bytes

    @property
    def is_stray(self) -> bool:
        """Whether it is no record at all, not even a damaged one. Every reader passes over those.

        NATS sends a reply to whatever subject the asker names, so any of its users can have one stored.
        """
        if self.data.startswith(b'{"v":'):
            return False
        try:
            fields = orjson.loads(self.data)
        except ValueError:
            return b'"prev":' not in self.data
        return not (isinstance(fields, dict) and ("v" in fields or "prev" in fields))


class Conflict(Unavailable):
    """Somebody else wrote to the subject first. Nothing was stored."""

    def __init__(self) -> None:
        super().__init__("another replica got there first; try again")


class StoreError(Unavailable):
    def __init__(self, error: dict[str, Any]) -> None:
        self.number = error.get("err_code")
        cause = "is full" if self.number in _FULL else "refused"
        super().__init__(f"the hall's store {cause} ({error.get('description')}); try again later")


async def ask_jetstream(
    link: Link, verb: str, question: object = None, timeout_s: float = REQUEST_TIMEOUT_S
) -> dict[str, Any]:
    data = b"" if question is None else orjson.dumps(question)
    answer: dict[str, Any] = orjson.loads((await link.request(f"$JS.API.{verb}", data, b"", timeout_s)).data)
    if "error" in answer:
        raise StoreError(answer["error"])
    return answer


def unfinished(info: dict[str, Any] | None) -> list[str]:
    """The streams of a restore that has not finished, if this one bears its mark."""
    return str(info["config"].get("metadata", {}).get(UNFINISHED, "")).split() if info else []


class Stream:
    def __init__(self, link: Link, name: str, subjects: str, **config: object) -> None:
        self.link = link
        self.name = name
        self.subjects = subjects
        self._config = {"name": name, "subjects": [subjects], "storage": "file", "discard": "new", **config}

    async def ensure(self) -> None:
        """Makes the stream if it is missing, and waits for as long as that takes."""
        complaint, quiet_until = "", time.monotonic() + _ENSURE_QUIETLY_S
        while True:
            await self.link.ready()
            try:
                return await self._make_or_update()
            except Unavailable as error:
                if time.monotonic() > quiet_until and complaint != (complaint := error.detail):
                    _log.warning("waiting for a stream", stream=self.name, error=complaint)
                await asyncio.sleep(_ENSURE_RETRY_S)

    async def info(self) -> dict[str, Any] | None:
        """JetStream's own account of it; None if it has not been made."""
        try:
            info = await ask_jetstream(self.link, f"STREAM.INFO.{self.name}")
        except StoreError as error:
            if error.number == _NO_STREAM:
                return None
            raise
        if "cluster" in info and not info["cluster"].get("leader"):
            raise Unavailable("the hall's store is choosing a leader; try again")
        return info

    async def end(self) -> int:
        """The last sequence number."""
        info = await self.info()
        return int(info["state"]["last_seq"]) if info else 0

    async def append(self, subject: str, data: bytes, after: int | None, headers: bytes = b"") -> int:
        """Stores a message if `after` is still the subject's last sequence number, and gives its own.

        Any Unavailable but a Conflict leaves it unknown whether the message was stored.
        """
        if after is not None:
            headers += b"Nats-Expected-Last-Subject-Sequence: %d\r\n" % after
        began = time.perf_counter()
        try:
            answer = orjson.loads((await self.link.request(subject, data, headers)).data)
        except Unavailable:
            APPEND_FAILURES.labels(self.name).inc()
            raise
        if error := answer.get("error"):
            if error.get("err_code") in _WRONG_SEQUENCE:
                raise Conflict
            APPEND_FAILURES.labels(self.name).inc()
            raise StoreError(error)
        APPENDS.observe(self.name, time.perf_counter() - began)
        return int(answer["seq"])

    async def last(self, subject: str) -> Stored | None:
        return await self._get({"last_by_subj": subject})

    async def next(self, subject: str, after: int) -> Stored | None:
        return await self._get({"seq": after + 1, "next_by_subj": subject})

    async def next_record(self, subject: str, after: int, until: float = math.inf) -> Stored | None:
        """Like `next`, passing over strays."""
        while (stored := await self.next(subject, after)) and stored.seq <= until:
            if not stored.is_stray:
                return stored
            after = stored.seq
        return None

    async def last_record(self, subject: str) -> Stored | None:
        """Like `last`, passing over strays. A subject cannot be read backwards, so that takes a bisection."""
        if not (last := await self.last(subject)) or not last.is_stray:
            return last
        found, low, high = None, 0, last.seq
        while low < high:
            middle = (low + high) // 2
            if stored := await self.next_record(subject, middle, high):
                found, low = stored, stored.seq
            else:
                high = middle
        return found

    async def _get(self, question: dict[str, object]) -> Stored | None:
        try:
            message = (await ask_jetstream(self.link, f"STREAM.MSG.GET.{self.name}", question))["message"]
        except StoreError as error:
            if error.number == _NO_MESSAGE:
                return None
            raise
        return Stored(message["seq"], message["subject"], b64decode(message.get("data", "")))

    async def _make_or_update(self) -> None:
        wanted = {**self._config, "num_replicas": self.link.replicas}
        if not (info := await self.info()):
            await self._configure("CREATE", wanted)
            return
        if unfinished(info):
            raise Unavailable(
                "a restore has not finished; if it was cut short, run `stakehall restore` again"
            )
        present = info["config"]
        # Replicas are only ever added: one process with a stale setting must not thin out the store.
        changes = {"num_replicas": max(present["num_replicas"], self.link.replicas)}
        if max_age := wanted.get("max_age"):
            changes |= {"max_age": max_age, "duplicate_window": min(present["duplicate_window"], max_age)}
        if present | changes != present:
            await self._configure("UPDATE", present | changes)

    async def _configure(self, verb: str, config: dict[str, Any]) -> None:
        if self.link.has_own_user and self.link.name not in _MAKERS:
            self.link.send(ORDERS + self.name, orjson.dumps(config))
            raise Unavailable("the table service has been asked to make it")
        await ask_jetstream(self.link, f"STREAM.{verb}.{self.name}", config)
