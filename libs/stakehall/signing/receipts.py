"""The text of a receipt: how one match, or one hand of a room, ended.

It names no player, so a rename or an erasure cannot touch it. The commit's hash stands for who played.
"""

import json
import re
from collections.abc import Iterable, Mapping

from stakehall.books import share_out
from stakehall.messages.base import Head
from stakehall.messages.names import MATCH_ID, is_room
from stakehall.messages.records.commits import Commit, Opened, Stopped
from stakehall.messages.records.room_stakes import HandSettled
from stakehall.signing.notes import BadNote

RECEIPT_HEADING = "stakehall receipt v1"

ReceiptFields = dict[str, str]
"""Its lines after the heading, each a name and a value."""


def match_receipt(opened: Opened, last: Commit, head: Head) -> ReceiptFields:
    """`last` has the result, and `head` is the log's after it."""
    assert last.result
    result = last.result
    payout = share_out([opened.stake] * len(opened.players), result.winners, opened.fee_bps)
    winners = f"won {_listed(result.winners)}" if result.winners else "drawn"
    return {
        "match": opened.match,
        "commit": str(head.n),
        "hash": head.hash,
        "at": str(last.at),
        "result": "called_off" if result.called_off else winners,
        "reason": json.dumps(result.reason),
        "payouts": _listed(payout.chips),
        "fee": str(payout.fee),
    }


def hand_receipt(match: str, commit: Commit, digest: str) -> ReceiptFields | None:
    """None unless this commit ends a hand.

    It has no commit number, which would tell how many private commits, such as pre-actions, were made.
    """
    if settled := next((each for each in commit.requests or () if isinstance(each, HandSettled)), None):
        outcome = {"result": "settled", "payoffs": _listed(settled.payoffs.values())}
    elif isinstance(commit.input, Stopped):
        outcome = {"result": "void", "reason": json.dumps(commit.input.reason)}
    else:
        return None
    return {"match": match, "hand": str(commit.hand), "hash": digest, "at": str(commit.at), **outcome}


def write_receipt(fields: Mapping[str, str]) -> str:
    return RECEIPT_HEADING + "\n" + "".join(f"{name} {value}\n" for name, value in fields.items())


def read_receipt(text: str) -> ReceiptFields:
    """Raises BadNote."""
    heading, *lines = text.removesuffix("\n").split("\n")
    fields = {name: value for name, _, value in (line.partition(" ") for line in lines)}
    if heading != RECEIPT_HEADING or len(fields) < len(lines):
        raise BadNote("it is not a receipt")
    match = fields.get("match", "")
    if not MATCH_ID.fullmatch(match) or is_room(match) != bool(
        re.fullmatch("[0-9]{1,16}", fields.get("hand", ""))
    ):
        raise BadNote("it names no match, and no hand of a room")
    return fields


def _listed(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))
