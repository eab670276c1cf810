"""A match's dealings with the wallet: its subject in STAKES, and the receipts for what is there."""

import asyncio
from collections.abc import Mapping

from stakehall.log import Bus, Chain, Lease, Stream
from stakehall.messages.base import Head, Unreadable
from stakehall.messages.calls.wallet import AwaitReceipt, Receipt
from stakehall.messages.records.stakes import WalletRequest, match_subject
from stakehall.referee import Owed


class Cashier:
    def __init__(self, bus: Bus, stakes: Stream, match: str, lease: Lease) -> None:
        self._bus = bus
        self._lease = lease
        self._chain = Chain(stakes, match_subject(match), WalletRequest)
        self._is_current = False
        self._lock = asyncio.Lock()
        self._seqs: dict[int, int] = {}
        """Where the requests that await a receipt are, if that is known."""

    async def proposal(self, seq: int | None) -> Receipt | None:
        """The receipt for the first request, if there is one. `seq` is where it has just been stored."""
        if seq:
            receipt = await self._bus.call(AwaitReceipt(seq=seq))
            entry, chain = receipt.entry, self._chain
            if (entry.subject, entry.n) == (chain.subject, 1) and entry.declined != "repeat":
                if not chain.seq:
                    chain.head, chain.seq, self._is_current = Head(1, entry.hash), seq, True
                return receipt
        async with self._lock:
            if not await self._reload():
                return None
        return await self.receipt(1)

    async def send(self, owed: Mapping[int, Owed]) -> None:
        """Appends those that are missing, in order. Each is made from its commit alone, so twice is once."""
        async with self._lock:
            if not self._is_current:
                await self._reload()
            chain = self._chain
            while due := owed.get(chain.head.n + 1):
                stake = WalletRequest(
                    n=due.n, at=due.at, prev=chain.head.hash, request=due.request, commit=due.commit
                )
                self._is_current = False
                await chain.append(stake.encode(), self._lease.is_held)
                self._is_current = True
                self._seqs[due.n] = chain.seq

    async def receipt(self, n: int) -> Receipt:
        if not (seq := self._seqs.pop(n, None)):
            if not (found := await self._chain.find(lambda stake: stake.n >= n)):
                raise Unreadable(f"request {n} is missing")
            seq = found[1].seq
        return await self._bus.call(AwaitReceipt(seq=seq))

    async def _reload(self) -> WalletRequest | None:
        self._chain = Chain(self._chain.stream, self._chain.subject, WalletRequest)
        last = await self._chain.jump_to_end()
        if last and self._chain.stream.link.replicas == 1:  # otherwise it may be a second copy
            self._seqs[last.n] = self._chain.seq
        self._is_current = True
        return last
