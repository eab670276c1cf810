"""What a receipt says of a finished match or hand. A gateway signs it."""

import hashlib

from stakehall.core.base import Core
from stakehall.core.flows import Flow
from stakehall.messages.calls.receipts import AskReceipt, UnsignedReceipt
from stakehall.messages.records.commits import MATCH_KEY, Commit
from stakehall.messages.records.privacy import no_such_match
from stakehall.messages.records.room_stakes import HandSettled
from stakehall.messages.refusals import Refusal
from stakehall.referee import MatchReferee, RoomReferee
from stakehall.signing.receipts import hand_receipt, match_receipt, write_receipt
from stakehall_table.rooms.past import log_from_hand
from stakehall_table.rooms.policy import as_room
from stakehall_table.runner import MatchRunner


def receipt_of_match(
    core: Core, runner: MatchRunner, referee: MatchReferee, call: AskReceipt
) -> Flow[UnsignedReceipt]:
    if not referee.admits(call.viewer):
        raise no_such_match()
    if not referee.result:
        raise Refusal("match_in_play", "this match is not over; ask again when it is")
    [last] = yield from core.read_back(MATCH_KEY + call.match, runner.summary.page, lambda _: True)
    return UnsignedReceipt(
        text=write_receipt(match_receipt(referee.opened, Commit.decode(last), referee.head))
    )


def receipt_of_hand(
    core: Core, runner: MatchRunner, referee: RoomReferee, call: AskReceipt
) -> Flow[UnsignedReceipt]:
    """It waits until the hand is in the ledger, so that any later export can bear it out."""
    if call.hand == referee.hands and referee.room.in_hand:
        raise Refusal("match_in_play", "this hand is not over; ask again when it is")
    while any(
        isinstance(each.request, HandSettled) and each.request.hand == call.hand
        for each in referee.owed.values()
    ):
        yield from core.wait_for(call.match, "the wallet")
        referee = as_room((yield from runner.loaded()))
    for data in (yield from log_from_hand(core, runner, referee, call.hand)):
        if (commit := Commit.decode(data)).hand != call.hand:
            break
        if fields := hand_receipt(call.match, commit, hashlib.sha256(data).hexdigest()):
            return UnsignedReceipt(text=write_receipt(fields))
    raise Refusal("not_found", "that hand never ended, so it has no receipt")
