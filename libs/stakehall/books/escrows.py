"""The open escrows, as the ledger's entries change them."""

from stakehall.messages.open_escrows import Escrows
from stakehall.messages.records.ledger import Entry, Escrow
from stakehall.messages.records.room_stakes import (
    RoomClosed,
    RoomEmptied,
    RoomOpened,
    StackBought,
    StackReleased,
)
from stakehall.messages.records.stakes import MatchEnded, MatchProposed, StakeAdded, StakeReturned


def fold_escrows(escrows: Escrows, entry: Entry) -> None:
    match, request = entry.match, entry.request
    if not match or entry.declined:
        return
    if isinstance(request, MatchProposed):
        escrows[match] = Escrow(
            request.game,
            request.table,
            request.stake,
            request.fee_bps,
            entry.at,
            dict.fromkeys(request.players, 0),
            options=request.options,
            privacy=request.privacy,
            tournament=request.tournament,
            pledges=request.pledges,
        )
    elif isinstance(request, MatchEnded | RoomClosed):
        del escrows[match]
        return
    elif isinstance(request, RoomOpened):
        escrows[match] = Escrow(request.game, "", 0, 0, entry.at, {}, request.room)
    elif isinstance(request, StakeAdded | StackBought):
        escrows.unpack(match).holds[request.player] = 0

    for account, chips in entry.postings:
        holder, _, player = account.partition("/")
        if player:
            escrows.unpack(holder).holds[player] += chips

    if isinstance(request, StakeReturned | StackReleased):
        del escrows.unpack(match).holds[request.player]
    elif isinstance(request, RoomEmptied):
        escrows.unpack(match).holds.clear()


def chips_into_holds(entry: Entry) -> int:
    """What an entry moved into its match's escrow; below zero, out of it."""
    return sum(chips for account, chips in entry.postings if "/" in account)
