"""The postings that each request calls for. Nothing here changes anything, or reads any setting."""

from collections.abc import Iterable, Iterator

from stakehall.books.closing import close_account
from stakehall.books.payout import share_out
from stakehall.books.pools import pool_transaction
from stakehall.books.position import Declined, Holdings, purse, require
from stakehall.books.refunds import adjust, reverse
from stakehall.books.rooms import room_transaction
from stakehall.books.top_ups import top_up_obstacle
from stakehall.messages.names import MATCH_ID
from stakehall.messages.records.ledger import FEES, HOUSE, Posting, hold
from stakehall.messages.records.pools import PoolRequest
from stakehall.messages.records.stakes import (
    MATCH_SUBJECT,
    REPAIR_SUBJECT,
    AccountClosed,
    Adjusted,
    Granted,
    MatchEnded,
    MatchProposed,
    MatchReversed,
    Repaired,
    StakeAdded,
    StakeReturned,
    ToppedUp,
    WalletRequest,
    account_subject,
)


def transaction(position: Holdings, subject: str, stake: WalletRequest) -> Iterable[Posting]:
    """Raises Declined."""
    match_id = subject.removeprefix(MATCH_SUBJECT)
    match stake.request:
        case MatchProposed(players=players) as proposal:
            require(stake.n == 1 and bool(MATCH_ID.fullmatch(match_id)) and match_id not in position.escrows)
            require(len(set(players)) == len(players))
            return _hold(position, match_id, players, proposal.stake)
        case MatchEnded() as ended:
            return _settle(position, match_id, ended)
        case Granted(player=player, chips=chips):
            require(stake.n == 1 and subject == account_subject(player) and player not in position.closed)
            return [(HOUSE, -chips), (player, chips)]
        case ToppedUp(player=player, chips=chips):
            require(subject == account_subject(player))
            if obstacle := top_up_obstacle(position, player, stake.at):
                raise Declined(obstacle)
            return [(HOUSE, -chips), (player, chips)]
        case AccountClosed(player=player):
            require(subject == account_subject(player))
            return close_account(position, player)
        case StakeAdded(player=player):
            escrow = position.escrow(match_id)
            require(player not in escrow.holds)
            return _hold(position, match_id, [player], escrow.stake)
        case StakeReturned(player=player):
            holds = position.escrow(match_id).holds
            require(player in holds)
            return [(hold(match_id, player), -holds[player]), (purse(player), holds[player])]
        case MatchReversed() as reversal:
            return reverse(position, subject, stake, reversal)
        case Adjusted() as adjustment:
            return adjust(position, subject, stake, adjustment)
        case Repaired():
            require(stake.n == 1 and subject.startswith(REPAIR_SUBJECT))
            return []
        case request if isinstance(request, PoolRequest):
            return pool_transaction(position, subject, request)
        case request:
            return room_transaction(position, match_id, request, stake.at)


def _hold(position: Holdings, match: str, players: Iterable[str], stake: int) -> Iterator[Posting]:
    if short := tuple(player for player in players if not position.can_pay(player, stake)):
        raise Declined("insufficient_funds", short)
    for player in players:
        yield purse(player), -stake
        yield hold(match, player), stake


def _settle(position: Holdings, match: str, ended: MatchEnded) -> Iterator[Posting]:
    escrow, players, winners = position.escrow(match), ended.players, ended.winners
    require(len(set(players) & escrow.holds.keys()) == len(players))
    require(len(set(winners) & set(range(len(players)))) == len(winners))
    require(not (winners and ended.called_off))
    require(ended.places is None or len(ended.places) == len(players))
    payout = share_out([escrow.holds[player] for player in players], winners, escrow.fee_bps)
    paid = dict(zip(players, payout.chips, strict=True))
    for player, stake in escrow.holds.items():
        yield hold(match, player), -stake
        yield purse(player), paid.get(player, stake)  # whoever was never dealt in gets their stake back
    yield FEES, payout.fee
