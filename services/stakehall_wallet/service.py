"""The wallet's life under its lease."""

from functools import partial

from stakehall.log import Handlers, Lease
from stakehall.messages.calls.wallet import AskBalance, AskEscrows, AskTopUp, AwaitReceipt
from stakehall.service import Context
from stakehall.service.gauges import gauge
from stakehall_wallet.bookkeeper import Bookkeeper
from stakehall_wallet.teller import Teller


async def run(context: Context) -> None:
    await context.leases("wallet", partial(_work, context)).run()


async def _work(context: Context, lease: Lease) -> None:
    """Any failed append ends this, and it is begun again from what is stored."""
    bookkeeper = Bookkeeper(context.link, lease)
    await bookkeeper.load()
    teller = Teller(bookkeeper)
    handlers: Handlers = {
        AskBalance: teller.balance,
        AskTopUp: teller.top_up,
        AwaitReceipt: teller.receipt,
        AskEscrows: teller.escrows,
    }
    async with context.bus.serving("wallet", handlers):
        lease.now_serving()
        escrows, held = bookkeeper.books.position.escrows, bookkeeper.books.position.held
        with (
            gauge("stakehall_live_matches", "Matches and rooms with an open escrow", lambda: len(escrows)),
            gauge("stakehall_escrow_chips", "Chips held in open escrows", lambda: sum(held.values())),
        ):
            await bookkeeper.keep_up()
