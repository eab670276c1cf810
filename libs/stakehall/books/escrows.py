"""The open escrows, as the ledger's entries change them."""

from dataclasses import replace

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
    """An escrow that changes is replaced, since news that has not been sent yet may hold the old one."""
    match, request = entry.match, entry.request
    if not match or entry.declined:
        return
    if isinstance(request, MatchEnded | RoomClosed):
        del escrows[match]
        return
    if isinstance(request, MatchProposed):
        escrow = Escrow(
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
    elif isinstance(request, RoomOpened):
        escrow = Escrow(request.game, "", 0, 0, entry.at, {}, request.room)
    else:
        escrow = replace(before := escrows[match], holds=dict(before.holds))
    if isinstance(request, StakeAdded | StackBought):
        escrow.holds[request.player] = 0
    for account, chips in entry.postings:
        if player := account.partition("/")[2]:
            escrow.holds[player] += chips
    if isinstance(request, StakeReturned | StackReleased):
        del escrow.holds[request.player]
    elif isinstance(request, RoomEmptied):
        escrow.holds.clear()
    escrows[match] = escrow


def chips_into_holds(entry: Entry) -> int:
    """What an entry moved into its match's escrow; below zero, out of it."""
    return sum(chips for account, chips in entry.postings if "/" in account)
