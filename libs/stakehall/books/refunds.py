"""The admin's corrections: reversing a settled match or hand, and adjusting a wallet."""

from collections import Counter
from collections.abc import Iterator, Mapping

from stakehall.books.position import Declined, Holdings, purse
from stakehall.messages.names import is_bot
from stakehall.messages.records.ledger import FEES, HOUSE, Entry, Posting
from stakehall.messages.records.pools import PrizesReversed
from stakehall.messages.records.room_stakes import HandSettled
from stakehall.messages.records.stakes import (
    ADJUSTMENT_SUBJECT,
    Adjusted,
    MatchEnded,
    MatchReversed,
    Request,
    WalletRequest,
    reversal_subject,
)


def reversal_of(
    settlement: Entry, reason: str, lent: Mapping[str, int] | None = None
) -> MatchReversed | None:
    """The one request that undoes an entry. None unless it settled a hand, or a match with a result.

    The books forget a closed match, so they take a reversal's word. An audit makes it again and compares.
    `lent` is how much of each player's loss in a hand was the house's free stack.
    """
    request = settlement.request
    if not settlement.match or settlement.declined or not isinstance(request, MatchEnded | HandSettled):
        return None
    if isinstance(request, MatchEnded) and request.called_off:
        return None
    net: Counter[str] = Counter()
    for account, chips in settlement.postings:
        _, _, player = account.partition("/")
        net[purse(player) if player else account] += chips
    fee, hand = net.pop(FEES, 0), request.hand if isinstance(request, HandSettled) else None
    lent = {} if hand is None else {who: n for who, n in (lent or {}).items() if 0 < n <= -net[who]}
    net.update(lent)
    return MatchReversed(
        match=settlement.match,
        settlement=settlement.hash,
        gains={player: chips for player, chips in net.items() if chips and player != HOUSE},
        fee=fee,
        reason=reason,
        hand=hand,
        lent=lent or None,
    )


def reverse(
    position: Holdings, subject: str, stake: WalletRequest, reversal: MatchReversed
) -> Iterator[Posting]:
    own_subject = reversal_subject(reversal.match, reversal.hand)
    if stake.n != 1 or subject != own_subject or any(map(is_bot, reversal.gains)):
        raise Declined("malformed")
    return take_back(position, reversal)


def take_back(position: Holdings, reversal: MatchReversed | PrizesReversed) -> Iterator[Posting]:
    """The house takes the other side: that of bots, of closed accounts, and of winnings already spent."""
    covered, taken = dict(shortfalls(position, reversal) or ()), 0
    for account, gain in _gains(reversal):
        chips = 0 if account in position.closed else gain - covered.get(account, 0)
        taken += chips
        yield account, -chips
    yield HOUSE, taken


def shortfalls(position: Holdings, request: Request) -> tuple[Posting, ...] | None:
    """Who no longer has what a reversal takes back, and by how much."""
    if not isinstance(request, MatchReversed | PrizesReversed):
        return None
    lacks = [(account, gain - position.balances.get(account, 0)) for account, gain in _gains(request)]
    return tuple(lack for lack in lacks if lack[1] > 0) or None


def adjust(position: Holdings, subject: str, stake: WalletRequest, adjustment: Adjusted) -> list[Posting]:
    player, chips = adjustment.player, adjustment.chips
    if stake.n != 1 or not subject.startswith(ADJUSTMENT_SUBJECT) or is_bot(player):
        raise Declined("malformed")
    if not position.can_pay(player, -chips):
        raise Declined("insufficient_funds", (player,))
    return [(HOUSE, -chips), (player, chips)]


def _gains(reversal: MatchReversed | PrizesReversed) -> list[Posting]:
    return [*reversal.gains.items(), (FEES, reversal.fee)]
