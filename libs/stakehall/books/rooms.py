"""The postings that a room's requests call for."""

from collections.abc import Iterable, Iterator

from stakehall.books.free_stacks import require_free_stack
from stakehall.books.position import Declined, Holdings, purse, require
from stakehall.messages.names import MATCH_ID, is_bot, is_room
from stakehall.messages.records.ledger import HOUSE, Posting, hold
from stakehall.messages.records.room_stakes import (
    HandSettled,
    RoomOpened,
    RoomRequest,
    StackBought,
    StackReleased,
)


def room_transaction(position: Holdings, match: str, request: RoomRequest, at: int) -> Iterable[Posting]:
    """Raises Declined."""
    require(bool(MATCH_ID.fullmatch(match)) and is_room(match))
    if isinstance(request, RoomOpened):
        require(match not in position.escrows)
        return []
    holds = position.escrow(match).holds
    match request:
        case StackBought(player=player):
            require(holds.get(player) == (0 if request.rebuy else None))
            return _buy(position, match, request, at)
        case HandSettled(payoffs=payoffs):
            require(sum(payoffs.values()) == 0)
            require(all(player in holds and holds[player] + won >= 0 for player, won in payoffs.items()))
            return [(hold(match, player), won) for player, won in payoffs.items()]
        case StackReleased(player=player):
            require(player in holds)
            return _release(position, match, {player: holds[player]})
        case _:
            return _release(position, match, holds)


def _buy(position: Holdings, match: str, request: StackBought, at: int) -> list[Posting]:
    player, most, grant = request.player, request.most, 0
    if player in position.closed:
        raise Declined("insufficient_funds", (player,))
    wallet = most if is_bot(player) else position.balances.get(player, 0)
    if request.free:
        require(not (request.top_up_to or is_bot(player)))
        if not wallet:
            require_free_stack(position, player, request.free, at)
            most = grant = request.free.chips  # all of it goes on the table, where it can be taken back
    elif not is_bot(player) and (request.rebuy or not wallet):
        # Chips held elsewhere count, so that parking them earns nothing.
        grant = max(0, request.top_up_to - wallet - position.held.get(player, 0))
    stack = min(most, wallet + grant)
    if stack < request.least:
        raise Declined("insufficient_funds", (player,))
    return [(HOUSE, -grant), (player, grant), (purse(player), -stack), (hold(match, player), stack)]


def _release(position: Holdings, match: str, stacks: dict[str, int]) -> Iterator[Posting]:
    for player, stack in stacks.items():
        taken_back = min(stack, position.lent.get(hold(match, player), 0))
        yield hold(match, player), -stack
        yield purse(player), stack
        yield purse(player), -taken_back
        yield HOUSE, taken_back
