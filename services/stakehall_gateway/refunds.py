"""The admin's requests to the wallet. Each has a subject to itself, and so is stored only once."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from stakehall.log import Chain, Conflict, layout
from stakehall.messages.calls.wallet import AwaitReceipt
from stakehall.messages.records.ledger import Entry
from stakehall.messages.records.stakes import (
    Adjusted,
    MatchEnded,
    MatchReversed,
    WalletRequest,
    match_subject,
    reversal_subject,
)
from stakehall.messages.refusals import Refusal
from stakehall.service import Context, now_ms


class Refunds:
    def __init__(self, context: Context) -> None:
        self._bus = context.bus
        self._stakes = layout.stakes(context.link)

    async def settlement(self, match: str) -> Entry | None:
        """None if the match's end has not been sent to the wallet."""
        chain = Chain(self._stakes, match_subject(match), WalletRequest)
        found = await chain.find(lambda stake: isinstance(stake.request, MatchEnded))
        return await self._entry(found[1].seq) if found else None

    async def reversal(self, match: str) -> MatchReversed | None:
        stored = await self._stakes.next_record(reversal_subject(match), 0)
        entry = await self._entry(stored.seq) if stored else None
        return (
            entry.request
            if entry and not entry.declined and isinstance(entry.request, MatchReversed)
            else None
        )

    async def send(
        self, subject: str, request: MatchReversed | Adjusted, record: Callable[[], Awaitable[None]]
    ) -> Entry:
        """Gives the subject's one entry. `record` is awaited first, unless the request is stored already."""
        if not await self._stakes.last_record(subject):
            await record()
            with suppress(Conflict):
                stake = WalletRequest(n=1, at=now_ms(), prev="", request=request)
                await Chain(self._stakes, subject, WalletRequest).append(stake.encode())
        if not (stored := await self._stakes.next_record(subject, 0)):
            raise Conflict
        entry = await self._entry(stored.seq)
        if entry.request != request:
            reversal = isinstance(request, MatchReversed)
            cause = "this match has been reversed" if reversal else "this id has gone to another adjustment"
            raise Refusal("already_done", f"{cause} already")
        return entry

    async def _entry(self, seq: int) -> Entry:
        return (await self._bus.call(AwaitReceipt(seq=seq))).entry
