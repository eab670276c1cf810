"""The wallet's answer to a request, as the log of a match or room records it."""

from stakehall.books import free_stack_in
from stakehall.messages.records.commits import Answered
from stakehall.messages.records.ledger import Entry


def answer_in(entry: Entry, batch: int) -> Answered:
    chips = sum(chips for account, chips in entry.postings if account.startswith(f"{entry.match}/"))
    free = free_stack_in(entry)
    return Answered(request=entry.n, batch=batch, declined=entry.declined, chips=chips, free=free)
