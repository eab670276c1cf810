"""A tournament's pool: the postings that its requests call for, and the holds that they leave."""

from collections.abc import Iterable, Iterator, Mapping

from stakehall.books.payout import fee_on
from stakehall.books.position import Declined, Holdings, require
from stakehall.books.refunds import take_back
from stakehall.messages.names import TOURNAMENT_ID, is_bot
from stakehall.messages.records.ledger import FEES, Entry, Posting, hold
from stakehall.messages.records.pools import (
    POOL_SUBJECT,
    EntryHeld,
    EntryReturned,
    PoolPaid,
    PoolRequest,
    PoolReturned,
    PrizesReversed,
)


def pool_transaction(position: Holdings, subject: str, request: PoolRequest) -> Iterable[Posting]:
    """Raises Declined."""
    tournament = subject.removeprefix(POOL_SUBJECT)
    require(subject.startswith(POOL_SUBJECT) and bool(TOURNAMENT_ID.fullmatch(tournament)))
    holds = position.pools.get(tournament, {})
    match request:
        case EntryHeld(player=player, chips=chips):
            require(player not in holds and chips > 0 and not is_bot(player))
            if not position.can_pay(player, chips):
                raise Declined("insufficient_funds", (player,))
            return [(player, -chips), (hold(tournament, player), chips)]
        case EntryReturned(player=player):
            require(player in holds)
            return _release(tournament, {player: holds[player]}, holds)
        case PoolReturned():
            return _release(tournament, holds, holds)
        case PoolPaid(prizes=prizes):
            fee = fee_on(entries := sum(holds.values()), request.fee_bps)
            require(bool(holds) and prizes.keys() <= holds.keys() and sum(prizes.values()) == entries - fee)
            return [*_release(tournament, holds, prizes), (FEES, fee)]
        case PrizesReversed(gains=gains):
            require(not holds and sum(gains.values()) + request.fee == 0 and not any(map(is_bot, gains)))
            return take_back(position, request)


def fold_pools(position: Holdings, entry: Entry) -> None:
    """An empty hold is dropped, and so is an empty pool."""
    if not (tournament := entry.tournament):
        return
    holds = position.pools.pop(tournament, {})
    for account, chips in entry.postings:
        if (player := account.partition("/")[2]) and (left := holds.pop(player, 0) + chips):
            holds[player] = left
    if holds:
        position.pools[tournament] = holds


def _release(tournament: str, holds: Mapping[str, int], paid: Mapping[str, int]) -> Iterator[Posting]:
    for player, chips in holds.items():
        yield hold(tournament, player), -chips
        yield player, paid.get(player, 0)
