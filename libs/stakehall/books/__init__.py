"""Double-entry books in whole chips. Pure, so that the wallet and an audit work them the same way."""

from stakehall.books.books import Books
from stakehall.books.escrows import chips_into_holds, fold_escrows
from stakehall.books.free_stacks import free_stack_in, house_reason
from stakehall.books.payout import Payout, share_out
from stakehall.books.refunds import reversal_of

__all__ = [
    "Books",
    "Payout",
    "chips_into_holds",
    "fold_escrows",
    "free_stack_in",
    "house_reason",
    "reversal_of",
    "share_out",
]
