"""The open escrows, and so the matches in play: asked of the wallet once, then followed in the ledger."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing
from typing import Self

import structlog

from stakehall.books import fold_escrows
from stakehall.log import Chain, follow, layout
from stakehall.messages.base import Unreadable
from stakehall.messages.calls.wallet import AskEscrows
from stakehall.messages.records import ledger
from stakehall.messages.records.ledger import Batch, Entry, Escrow
from stakehall.messages.refusals import Unavailable
from stakehall.service.context import Context

_RETRY_S = 1.0
_log = structlog.get_logger()


class Escrows:
    """Services in one process share one, which they get with `shared`."""

    def __init__(self, context: Context) -> None:
        self.open: dict[str, Escrow] = {}
        self.loaded = asyncio.Event()
        self._context = context
        self._listeners: list[Callable[[Entry], None]] = []
        self._following = asyncio.Lock()
        self._ledger = Chain(layout.ledger(context.link), ledger.SUBJECT, Batch)

    @classmethod
    def shared(cls, context: Context, on_entry: Callable[[Entry], None]) -> Self:
        """`on_entry` hears of each entry after those that `open` began with, once `open` includes it."""
        escrows = context.one(cls)
        escrows._listeners.append(on_entry)
        return escrows

    @property
    def batch(self) -> int:
        """The last one that `open` includes."""
        return self._ledger.head.n

    async def run(self) -> None:
        """Each service that shares it runs it, and the first does the work."""
        async with self._following:
            await self._load()
            while True:
                try:
                    await self._follow()
                except Unreadable as error:
                    _log.error("the ledger cannot be read", error=str(error))
                    await asyncio.sleep(_RETRY_S)

    async def _load(self) -> None:
        while not self.loaded.is_set():
            await self._context.link.ready()
            try:
                answer = await self._context.bus.call(AskEscrows())
            except Unavailable:
                await asyncio.sleep(_RETRY_S / 10)
            else:
                self.open, self._ledger.head = answer.escrows, answer.head
                self.loaded.set()

    async def _follow(self) -> None:
        # The ledger is one subject, so batch n is never before message n.
        async with aclosing(follow(self._ledger.stream, ledger.SUBJECT, after=self.batch)) as batches:
            async for messages in batches:
                for batch in filter(None, map(self._ledger.take, messages)):
                    for entry in batch.entries:
                        fold_escrows(self.open, entry)
                        for on_entry in self._listeners:
                            on_entry(entry)
