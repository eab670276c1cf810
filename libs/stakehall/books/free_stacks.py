"""The house's free stacks: who gets one, and what it takes back when the seat is left."""

from stakehall.books.position import Declined, Holdings
from stakehall.messages.records.ledger import HOUSE, Entry, hold
from stakehall.messages.records.room_stakes import (
    FreeStack,
    RoomClosed,
    RoomEmptied,
    StackBought,
    StackReleased,
)

DAY_MS = 86_400_000


def require_free_stack(position: Holdings, player: str, offer: FreeStack, at: int) -> None:
    """Raises Declined unless a player whose wallet is empty may have one now."""
    if position.held.get(player):
        raise Declined("not_broke", (player,))
    if len(_in_the_last_day(position, player, at)) >= offer.a_day:
        raise Declined("too_soon", (player,))


def free_stack_in(entry: Entry) -> int | None:
    """The chips of the free stack that an entry gave, if it gave one."""
    request = entry.request
    if not (isinstance(request, StackBought) and request.free):
        return None
    return next((-chips for account, chips in entry.postings if account == HOUSE), None)


def fold_free_stacks(position: Holdings, entry: Entry) -> None:
    """Call it before the entry changes the escrows."""
    match, request = entry.match, entry.request
    if not match or entry.declined:
        return
    if isinstance(request, StackBought) and (chips := free_stack_in(entry)):
        player, account = request.player, hold(match, request.player)
        position.free_stacks[player] = [*_in_the_last_day(position, player, entry.at), entry.at]
        position.lent[account] = position.lent.get(account, 0) + chips
    elif isinstance(request, StackReleased):
        position.lent.pop(hold(match, request.player), None)
    elif isinstance(request, RoomEmptied | RoomClosed):
        for player in position.escrows[match].holds:
            position.lent.pop(hold(match, player), None)


def house_reason(entry: Entry, chips: int) -> str | None:
    """The statement's reason for a posting to a wallet, if it is the house's rebuy or take-back."""
    if isinstance(entry.request, StackBought) and chips > 0:
        return "house_rebuy"
    if isinstance(entry.request, StackReleased | RoomEmptied | RoomClosed) and chips < 0:
        return "house_take_back"
    return None


def _in_the_last_day(position: Holdings, player: str, at: int) -> list[int]:
    return [given for given in position.free_stacks.get(player, ()) if given > at - DAY_MS]
