"""Reading a stream in order, through a throwaway consumer that is replaced at the first doubt."""

import asyncio
import secrets
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress

import orjson

from stakehall.log.streams import Stored, Stream, ask_jetstream
from stakehall.log.wire import Incoming
from stakehall.messages.refusals import Unavailable

_PULL_MESSAGES = 500
_PULL_BYTES = 8 * 2**20
_PULL_WAIT_S = 1
_SILENCE_S = 3
_IDLE_CONSUMER_S = 30
_RETRY_S = 0.25
_READ_PATIENCE_S = 20
_PULL = orjson.dumps({"batch": _PULL_MESSAGES, "max_bytes": _PULL_BYTES, "expires": _PULL_WAIT_S * 10**9})
_NOBODY = "="  # a token that no name or id is ever spelt as
_PULL_IS_OVER = ("Request Timeout", "Message Size Exceeds MaxBytes", "Batch Completed")


async def follow(stream: Stream, subject: str, after: int = 0) -> AsyncGenerator[list[Stored], None]:
    """Every message after a sequence number, for ever and through any outage, as many at a time as have come.

    The list is empty when a second or so has brought nothing. Close the generator with `aclosing`.
    """
    # How far behind a part of a stream is, or a bucket with its gaps, cannot be told from the numbers.
    is_whole = subject == stream.subjects and not stream.name.startswith("KV_")
    try:
        async with aclosing(_batches(stream, subject, after)) as batches:
            while True:
                if is_whole:
                    stream.link.positions[stream.name] = after
                messages = await anext(batches)
                yield messages
                after = messages[-1].seq if messages else after
    finally:
        stream.link.positions.pop(stream.name, None)


async def _batches(stream: Stream, subject: str, after: int) -> AsyncGenerator[list[Stored], None]:
    while True:
        consumer = _Consumer(stream, subject, after)
        try:
            await consumer.create()
            while True:
                messages = await consumer.take()
                after = messages[-1].seq if messages else after
                yield messages
        except Unavailable:
            pass
        finally:
            consumer.delete()
        await asyncio.sleep(_RETRY_S)
        yield []


async def read(
    stream: Stream, subject: str, after: int = 0, until: int | None = None
) -> AsyncGenerator[list[Stored], None]:
    """The messages up to `until`, or up to the leader's last. Raises Unavailable rather than stop short."""
    if until is None:
        last = await stream.last(subject)
        until = last.seq if last else 0
    if after >= until:
        return
    loop = asyncio.get_running_loop()
    heard = loop.time()
    async with aclosing(_batches(stream, subject, after)) as batches:
        async for messages in batches:
            if messages:
                after = messages[-1].seq
                yield messages if after <= until else [each for each in messages if each.seq <= until]
                if after >= until:
                    return
                heard = loop.time()
            elif loop.time() - heard > _READ_PATIENCE_S:
                raise Unavailable(f"{stream.name} could not be read to its end; try again")
            else:
                # The last message may have expired, or been on another subject.
                with suppress(Unavailable):
                    following = await stream.next(subject, after)
                    if not following or following.seq > until:
                        return


class _Consumer:
    def __init__(self, stream: Stream, subject: str, after: int) -> None:
        self._subject = subject
        self._is_whole = subject == stream.subjects
        self._prefix = subject.rstrip("*>")
        self._after = after
        self._link = stream.link
        self._stream = stream.name
        self._name = f"{stream.name}.{secrets.token_hex(8)}"
        self._inbox = self._link.new_inbox()
        self._listener = self._link.listen(self._inbox, self._on_message)
        self._messages: list[Stored] = []
        self._delivered = 0
        self._owed = 0
        """What is left of the present pull."""
        self._sound = True
        self._news = asyncio.Event()
        self._silence: asyncio.TimerHandle | None = None

    async def create(self) -> None:
        config = {
            "name": self._name.partition(".")[2],
            "deliver_policy": "by_start_sequence",
            "opt_start_seq": self._after + 1,
            "filter_subject": "" if self._is_whole else self._subject,
            "ack_policy": "none",
            "mem_storage": True,
            "num_replicas": 1,
            "inactive_threshold": _IDLE_CONSUMER_S * 10**9,
        }
        question = {"stream_name": self._stream, "config": config}
        await ask_jetstream(self._link, f"CONSUMER.CREATE.{self._name}", question)

    async def take(self) -> list[Stored]:
        if not self._messages and self._sound:
            if not self._owed:
                self._pull()
            self._news.clear()
            await self._news.wait()
        if not self._messages and not self._sound:
            raise Unavailable("the consumer was lost")
        messages, self._messages = self._messages, []
        return messages

    def delete(self) -> None:
        self._listener.close()
        self._link.send(f"$JS.API.CONSUMER.DELETE.{self._name}", b"", self._inbox)
        if self._silence:
            self._silence.cancel()

    def _pull(self) -> None:
        self._owed = _PULL_MESSAGES
        self._link.send(f"$JS.API.CONSUMER.MSG.NEXT.{self._name}", _PULL, self._inbox)
        if self._silence:
            self._silence.cancel()
        self._silence = asyncio.get_running_loop().call_later(_SILENCE_S, self._on_silence)

    def _on_silence(self) -> None:
        if self._owed:
            self._sound = False
            self._news.set()

    def _on_message(self, message: Incoming) -> None:
        self._news.set()
        if message.status:
            self._owed = 0
            self._sound &= message.status.partition(" ")[2] in _PULL_IS_OVER
            return
        # The reply subject holds both sequence numbers, in one of two layouts.
        parts = message.reply.split(".")
        seq, delivered = map(int, parts[5:7] if len(parts) == 9 else parts[7:9])
        self._delivered += 1
        self._owed = max(0, self._owed - 1)
        self._sound &= delivered == self._delivered
        # A replica that is behind starts a consumer at its own end, before the place asked for.
        if self._sound and seq > self._after:
            self._messages.append(self._stored(seq, message))

    def _stored(self, seq: int, message: Incoming) -> Stored:
        """A consumer that delivers into a stream leaves messages there under another stream's subjects.

        Each is given as an empty stray: what it says counts for nothing, but the numbers have no gap.
        """
        if self._is_whole and not message.subject.startswith(self._prefix):
            return Stored(seq, self._subject.replace("*", _NOBODY).replace(">", _NOBODY), b"")
        return Stored(seq, message.subject, message.data)
