"""The admin's requests to the wallet. Each has a subject to itself, and so is booked only once."""

from collections.abc import Awaitable, Callable

from stakehall.messages.calls.wallet import AskCorrection, AskSettlement, BookOnce
from stakehall.messages.records.ledger import Entry
from stakehall.messages.records.stakes import Adjusted, MatchReversed, reversal_subject
from stakehall.messages.refusals import Refusal
from stakehall.service.context import Context


class Refunds:
    def __init__(self, context: Context) -> None:
        self._bus = context.bus

    async def settlement(self, match: str) -> Entry | None:
        """None if the wallet has not paid the match yet."""
        try:
            return (await self._bus.call(AskSettlement(match=match))).entry
        except Refusal as refusal:
            if refusal.code == "match_in_play":
                return None
            raise

    async def reversal(self, match: str) -> MatchReversed | None:
        entry = (await self._bus.call(AskCorrection(subject=reversal_subject(match)))).entry
        return (
            entry.request
            if entry and not entry.declined and isinstance(entry.request, MatchReversed)
            else None
        )

    async def send(
        self, subject: str, request: MatchReversed | Adjusted, record: Callable[[], Awaitable[None]]
    ) -> Entry:
        """Returns the subject's one entry.

        `record` is awaited first, unless the request is booked already.
        """
        if not (entry := (await self._bus.call(AskCorrection(subject=subject))).entry):
            await record()
            entry = await self._bus.call(BookOnce(subject=subject, request=request))
        if entry.request != request:
            reversal = isinstance(request, MatchReversed)
            cause = "this match has been reversed" if reversal else "this id has gone to another adjustment"
            raise Refusal("already_done", f"{cause} already")
        return entry
