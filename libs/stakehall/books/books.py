"""The books: a function of the wallet's requests alone."""

import hashlib
from collections import OrderedDict
from operator import itemgetter

from stakehall.books.escrows import fold_escrows
from stakehall.books.free_stacks import fold_free_stacks
from stakehall.books.pools import fold_pools
from stakehall.books.position import Declined, Holdings
from stakehall.books.refunds import shortfalls
from stakehall.books.transactions import transaction
from stakehall.messages.base import NewerFormat, Unreadable
from stakehall.messages.records.ledger import Entry
from stakehall.messages.records.stakes import (
    AccountClosed,
    Granted,
    MatchEnded,
    MatchProposed,
    ToppedUp,
    WalletRequest,
)

MAX_REQUEST_BYTES = 16 * 1024
REPEAT_WINDOW = 10_000
"""Format 1 could store a request twice, moments apart. Its books remember this many to catch that."""


class Books:
    def __init__(self, position: Holdings | None = None) -> None:
        self.position = position or Holdings()
        self._recent: OrderedDict[str, None] = OrderedDict()

    def enter(self, seq: int, subject: str, data: bytes) -> Entry:
        """Decides the next request and posts it. Only one of a newer format raises: that must wait."""
        entry = self._decide(seq, subject, data)
        self.fold(entry)
        return entry

    def fold(self, entry: Entry) -> None:
        """Posts an entry as it stands."""
        balances, held = self.position.balances, self.position.held
        for account, chips in entry.postings:
            _, _, player = account.partition("/")
            if not player:
                balances[account] = balances.get(account, 0) + chips
            elif total := held.pop(player, 0) + chips:
                held[player] = total
        if isinstance(entry.request, MatchProposed | MatchEnded):  # nearly every entry
            fold_escrows(self.position.escrows, entry)
            return
        fold_free_stacks(self.position, entry)
        fold_escrows(self.position.escrows, entry)
        fold_pools(self.position, entry)
        if isinstance(entry.request, ToppedUp) and not entry.declined:
            self.position.topped_up[entry.request.player] = entry.at
        elif isinstance(entry.request, Granted) and not entry.declined:
            balances.setdefault(entry.request.player, 0)
        elif isinstance(entry.request, AccountClosed) and not entry.declined:
            balances.setdefault(entry.request.player, 0)  # so that no grant can follow
            self.position.closed[entry.request.player] = entry.at

    def _is_repeat(self, subject: str, stake: WalletRequest) -> bool:
        if stake.v > 1:
            return False
        key = f"{subject} {stake.n}"
        is_repeat, self._recent[key] = key in self._recent, None
        if len(self._recent) > REPEAT_WINDOW:
            self._recent.popitem(last=False)
        return is_repeat

    def _decide(self, seq: int, subject: str, data: bytes) -> Entry:
        digest = hashlib.sha256(data).hexdigest()
        if not (stake := _read(data)):
            return Entry(seq=seq, subject=subject[:200], hash=digest, declined="malformed")
        postings, declined, short = None, None, None
        try:
            if self._is_repeat(subject, stake):
                raise Declined("repeat")
            postings = tuple(filter(itemgetter(1), transaction(self.position, subject, stake)))
        except Declined as refusal:
            declined, short = refusal.reason, refusal.short
        return Entry(
            seq=seq,
            subject=subject,
            hash=digest,
            n=stake.n,
            at=stake.at,
            request=stake.request,
            postings=postings or (),
            declined=declined,
            short=short,
            covered=None if declined else shortfalls(self.position, stake.request),
        )


def _read(data: bytes) -> WalletRequest | None:
    try:
        return WalletRequest.decode(data) if len(data) <= MAX_REQUEST_BYTES else None
    except NewerFormat:
        raise
    except Unreadable:
        return None
