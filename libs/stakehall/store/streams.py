"""One JetStream stream. Its leader answers every read here, or vouches for where it ends."""

import asyncio
import math
import secrets
import time
from collections.abc import AsyncGenerator, Awaitable, Callable, Coroutine, Iterator
from contextlib import aclosing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import structlog
from nats.errors import Error as NatsError
from nats.js import JetStreamContext, api
from nats.js.errors import APIError, BadRequestError, NotFoundError

from stakehall.messages.refusals import Unavailable
from stakehall.transport.connection import AWAY, Connection
from stakehall.transport.metrics import APPEND_FAILURES, APPENDS
from stakehall.transport.waiting import first_answer, keeping_cancellation, wait_or_timeout
from stakehall.transport.write_faults import DISK_FULL

T = TypeVar("T")

READ_PATIENCE_S = 20.0
DOUBT_S = 30.0
"""How long a message may be missing from a replicated stream before that counts as damage."""
MISSING_SUBJECT = "stakehall.missing"
"""Where a reader names such a stream and message, so that the nodes' copies are checked."""
MAKERS = ("table", "hall")
"""The NATS users that may make streams.

Whoever may do that may have one copy any other, and so read every card.
"""

_WRONG_SEQUENCE = {10071, 10164}
_NO_MESSAGE = 10037
_FULL = {10002, 10023, 10028, 10047, 10077}
_RETRY_S = 0.25
_FOLLOW_S = 1.0
_ASKS_IN_A_TIMEOUT = 5
_DOUBT_OVER_S = 5
_ENSURE_QUIETLY_S = 2  # a new stream takes a moment to choose its leader
_WORTH_A_CONSUMER = 16
_FETCHED_AT_ONCE = 256
_FETCHED_BYTES = 2**20
_FETCH_S = 2
"""Short even for a patient reader, since a consumer falls silent at a damaged message."""
_log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class Stored:
    seq: int
    subject: str
    data: bytes


class Conflict(Unavailable):
    """Somebody else wrote first. The append does not count."""

    def __init__(self) -> None:
        super().__init__("another replica got there first; try again")


class StoreError(Unavailable):
    def __init__(self, error: APIError) -> None:
        self.number = error.err_code
        cause = "is full" if self.number in _FULL else "refused"
        super().__init__(f"the hall's store {cause} ({error.description}); try again later")


@contextmanager
def jetstream(connection: Connection, timeout_s: float | None = None) -> Iterator[JetStreamContext]:
    """nats-py's JetStream API, with each of its errors raised as Unavailable."""
    if not connection.connected:
        raise Unavailable(AWAY)
    try:
        with keeping_cancellation():
            yield connection.jetstream(timeout_s or connection.store_timeout_s)
    except APIError as error:
        if error.err_code in _WRONG_SEQUENCE:
            raise Conflict from None
        raise (
            StoreError(error) if error.err_code else Unavailable("the hall's store is not ready; try again")
        ) from None
    except (NatsError, OSError):
        raise Unavailable("the hall's store did not answer; try again") from None


class Stream:
    def __init__(self, connection: Connection, name: str, subjects: str, **config: Any) -> None:
        """`config` is more of nats-py's StreamConfig, with times in seconds."""
        self.connection = connection
        self.name = name
        self.subjects = subjects
        self.config = api.StreamConfig(
            name=name, subjects=[subjects], discard=api.DiscardPolicy.NEW, num_replicas=connection.replicas
        ).evolve(**config)
        self.is_replicated = connection.replicas > 1
        self._doubted_since = self._doubted_at = -math.inf

    async def ensure(self) -> None:
        """Makes the stream if it is missing, or waits for the table service to, however long that takes."""
        complaint, quiet_until = "", time.monotonic() + _ENSURE_QUIETLY_S
        while True:
            await self.connection.ready()
            try:
                return await self._make_or_update()
            except Unavailable as error:
                if time.monotonic() > quiet_until and complaint != (complaint := error.detail):
                    _log.warning("waiting for a stream", stream=self.name, error=complaint)
                await asyncio.sleep(_RETRY_S)

    async def info(self) -> api.StreamInfo | None:
        """None if it has not been made."""
        with jetstream(self.connection) as js:
            try:
                info = await self._answer(partial(js.stream_info, self.name))
            except NotFoundError:
                return None
        if info.cluster and not info.cluster.leader:
            raise Unavailable("the hall's store is choosing a leader; try again")
        self.is_replicated = (info.config.num_replicas or 1) > 1
        return info

    async def may_turn_up(self, seq: int) -> bool:
        """Call it when a message is missing. True, after a pause, if it is worth looking for again.

        In a cluster the answer may have come from a leader that has been deposed and does not know it yet, or
        from a damaged copy that is about to be replaced.
        """
        now = time.monotonic()
        if now - self._doubted_at > _DOUBT_OVER_S:
            self._doubted_since = now
        self._doubted_at = now
        if is_in_doubt := self.is_replicated and now - self._doubted_since < DOUBT_S:
            self.connection.post(MISSING_SUBJECT, b"%b %d" % (self.name.encode(), seq))
            await asyncio.sleep(_RETRY_S)
        return is_in_doubt

    async def end(self) -> int:
        """The last sequence number."""
        info = await self.info()
        return info.state.last_seq if info else 0

    async def append(self, subject: str, data: bytes, headers: dict[str, str] | None = None) -> int:
        """Returns the message's sequence number.

        Any Unavailable but a Conflict leaves it unknown if it was stored.
        """
        began, faults = time.perf_counter(), self.connection.write_faults
        try:
            if self.config.storage != api.StorageType.MEMORY and faults.is_disk_full():
                raise Unavailable(DISK_FULL)
            with jetstream(self.connection) as js:
                try:
                    seq = (await js.publish(subject, data, headers=headers)).seq
                except TimeoutError:
                    await self._check_if_stuck(subject, data)
                    raise
        except Unavailable as error:
            APPEND_FAILURES.labels(self.name).inc(not isinstance(error, Conflict))
            if isinstance(error, StoreError) and error.number in _FULL:
                faults.note_refusal(self.name, error.detail)
            raise
        faults.by_stream.pop(self.name, None)
        APPENDS.observe(self.name, time.perf_counter() - began)
        return seq

    async def get(self, seq: int) -> Stored | None:
        return await self._get(seq=seq)

    async def last(self, subject: str) -> Stored | None:
        return await self._get(subject=subject)

    async def next(self, after: int, subject: str | None = None) -> Stored | None:
        return await self._get(seq=after + 1, subject=subject or ">", next=True)

    async def erase(self, seq: int) -> None:
        """Deletes a message, and overwrites it on disk."""
        with jetstream(self.connection) as js:
            await js.delete_msg(self.name, seq)

    async def read(
        self,
        after: int = 0,
        until: int | None = None,
        subject: str | None = None,
        patience_s: float = READ_PATIENCE_S,
    ) -> AsyncGenerator[list[Stored], None]:
        """The messages up to `until`, or up to the present end. Close the generator with `aclosing`.

        It waits out a store that is away for less than `patience_s`, and raises Unavailable rather than stop
        short.
        """
        until = await patiently(self.end, patience_s) if until is None else until
        while after < until:
            if until - after > _WORTH_A_CONSUMER:
                async with aclosing(self._consume(after, until, subject)) as batches:
                    async for messages in batches:
                        after = messages[-1].seq
                        yield messages
            # Only the leader can say that there is no more: a consumer may sit on a copy that is behind.
            stored = (
                await patiently(partial(self.next, after, subject), patience_s) if after < until else None
            )
            if not stored or stored.seq > until:
                return
            after = stored.seq
            yield [stored]

    async def follow(self, after: int, news: asyncio.Event) -> AsyncGenerator[list[Stored], None]:
        """Every later message, for ever and through any outage.

        It looks each second, and at once on `news`.
        """
        while True:
            news.clear()
            with suppress(Unavailable):
                async with aclosing(self.read(after, patience_s=0)) as batches:
                    async for messages in batches:
                        after = messages[-1].seq
                        yield messages
            await wait_or_timeout(news, _FOLLOW_S)

    async def _consume(
        self, after: int, until: int, subject: str | None
    ) -> AsyncGenerator[list[Stored], None]:
        """Reads through a throwaway consumer, and stops at the first doubt."""
        config = api.ConsumerConfig(
            deliver_policy=api.DeliverPolicy.BY_START_SEQUENCE,
            opt_start_seq=after + 1,
            filter_subjects=[subject] if subject else None,
            ack_policy=api.AckPolicy.NONE,
            mem_storage=True,
            num_replicas=1,
            inactive_threshold=30,
        )
        with suppress(Unavailable), jetstream(self.connection) as js:
            made = await self._answer(
                lambda: js.add_consumer(self.name, config.evolve(name=secrets.token_hex(8)))
            )  # each try has its own name, since the last may have been placed on a node that is dead
            pending, delivered = made.num_pending or 0, 0
            pull = await js.pull_subscribe_bind(made.name, self.name)
            at_once = _WORTH_A_CONSUMER
            try:
                while pending and after < until:
                    messages, count = [], min(at_once, pending, until - after)
                    for message in await pull.fetch(count, _FETCH_S):
                        numbers, pending, delivered = message.metadata.sequence, pending - 1, delivered + 1
                        if numbers.consumer != delivered or numbers.stream > until:
                            pending = 0
                            break
                        if numbers.stream > after:
                            after = numbers.stream
                            messages.append(Stored(after, message.subject, message.data))
                    if messages:
                        largest = max(len(stored.data) for stored in messages) or 1
                        at_once = min(_FETCHED_AT_ONCE, 2 * at_once, 1 + _FETCHED_BYTES // largest)
                        yield messages
            finally:
                await pull.unsubscribe()
                await js.delete_consumer(self.name, made.name)

    async def _check_if_stuck(self, subject: str, data: bytes) -> None:
        """Raises Unavailable, with the cause, if the server answers reads and has dropped this append.

        nats-server does that from a failed write until it restarts. In a cluster another node takes over.
        """
        if (self.config.num_replicas or 1) > 1 or self.config.storage == api.StorageType.MEMORY:
            return
        info = await self.info()
        if not info or (info.config.num_replicas or 1) > 1:
            return
        if not (last := await self.last(subject)) or last.data != data:
            cause = "The disk is full or has failed; play resumes once it has room and NATS has restarted"
            self.connection.write_faults.note_stuck(self.name, info.state.last_seq, cause)
            raise Unavailable(cause)

    async def _get(self, **question: Any) -> Stored | None:
        with jetstream(self.connection) as js:
            try:
                message = await self._answer(partial(js.get_msg, self.name, **question))
            except NotFoundError as error:
                if error.err_code == _NO_MESSAGE:
                    return None
                raise
        return Stored(message.seq or 0, message.subject or "", message.data or b"")

    async def _answer(self, ask: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """A question to a stream that has no leader is dropped, even if one is chosen a moment later."""
        if not self.is_replicated:
            return await ask()
        return await first_answer(ask, self.connection.store_timeout_s / _ASKS_IN_A_TIMEOUT)

    async def _make_or_update(self) -> None:
        wanted, info = self.config, await self.info()
        if self.connection.has_own_user and self.connection.name not in MAKERS:
            if not info:
                raise Unavailable("the table service has not made it yet")
            return
        with jetstream(self.connection) as js:
            if not info:
                await js.add_stream(wanted)
                await until_heard(self.connection, self.subjects)
                return
            # Copies are only ever added: one process with a stale setting must not thin out the store.
            present, max_age = info.config, wanted.max_age or 0
            copies = max(present.num_replicas or 1, self.connection.replicas)
            if (present.num_replicas, present.max_age or 0) != (copies, max_age):
                await js.update_stream(wanted.evolve(num_replicas=copies, metadata=present.metadata))


async def until_heard(connection: Connection, subjects: str) -> None:
    """A new stream in a cluster misses what is sent in its first moment, which ends a restore or repair.

    This sends a message that it must refuse, until it does. Only the user `hall` may send to every stream.
    """
    if connection.replicas == 1 or connection.name != "hall":
        return
    subject = subjects.replace("*", "x").replace(">", "x")

    async def knock() -> None:
        with jetstream(connection) as js, suppress(BadRequestError):
            await js.publish(subject, b"", stream="NO_SUCH_STREAM")

    await patiently(knock, READ_PATIENCE_S)


async def patiently(ask: Callable[[], Awaitable[T]], patience_s: float) -> T:
    """Asks the store again while it is away, for up to `patience_s`."""
    give_up_at = time.monotonic() + patience_s
    while True:
        try:
            return await ask()
        except Unavailable:
            if time.monotonic() > give_up_at:
                raise
            await asyncio.sleep(_RETRY_S)
