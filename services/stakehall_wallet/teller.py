"""Answers questions about the books."""

from stakehall.books.top_ups import next_top_up, top_up_obstacle
from stakehall.messages.calls.wallet import (
    AskBalance,
    AskEscrows,
    AskTopUp,
    AwaitReceipt,
    Balance,
    OpenEscrows,
    Receipt,
    TopUpProspect,
)
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.service import now_ms
from stakehall_wallet.bookkeeper import Bookkeeper


class Teller:
    def __init__(self, bookkeeper: Bookkeeper) -> None:
        self._keeper = bookkeeper

    async def balance(self, call: AskBalance) -> Balance:
        """It may include a batch still being written. That is safe: the stored requests alone decide it."""
        position = self._keeper.books.position
        if call.at_least is None or position.balances.get(call.player, 0) < call.at_least:
            await self._keeper.reach(await self._keeper.stakes.end())
        return Balance(
            available=position.balances.get(call.player, 0), held=position.held.get(call.player, 0)
        )

    async def top_up(self, call: AskTopUp) -> TopUpProspect:
        await self._keeper.reach(await self._keeper.stakes.end())
        position = self._keeper.books.position
        obstacle = top_up_obstacle(position, call.player, now_ms())
        return TopUpProspect(obstacle=obstacle, next_at=next_top_up(position, call.player))

    async def receipt(self, call: AwaitReceipt) -> Receipt:
        await self._keeper.reach(call.seq)
        if recent := self._keeper.recent.get(call.seq):
            return Receipt(batch=recent[0], entry=recent[1])
        if found := await self._keeper.ledger.find(lambda batch: batch.cursor >= call.seq):
            for entry in found[0].entries:
                if entry.seq == call.seq:
                    return Receipt(batch=found[0].n, entry=entry)
        raise Refusal("not_found", f"the ledger has no entry for request {call.seq}")

    async def escrows(self, _: AskEscrows) -> OpenEscrows:
        keeper = self._keeper
        async with keeper.writing:
            if keeper.is_ahead:
                raise Unavailable("the wallet is starting afresh; try again")
            return OpenEscrows(head=keeper.ledger.head, escrows=keeper.books.position.escrows)
