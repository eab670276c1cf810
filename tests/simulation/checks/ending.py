"""What must hold once the faults have stopped and everybody has gone home."""

import asyncio

import orjson

from stakehall.messages.calls.clock import AskOverdue
from stakehall.messages.calls.lobby import ListMatches
from stakehall.messages.calls.table import Look
from stakehall.messages.calls.wallet import AskBalance
from stakehall.messages.names import is_bot, is_room
from stakehall.messages.records.privacy import ADMIN
from tests.simulation.checks.broken import AUDIT, CHIPS, SETTLES, require
from tests.support.audit import audit_of
from tests.support.memory_journals import MemoryJournals


def unsettled(observer):
    """What the stored journals say is still owed, or None."""
    chips, lobby = observer.chips, observer.folds.lobby_shards()
    if unpaid := chips.staked - chips.paid.keys():
        return f"{min(unpaid)} is not paid"
    if unbooked := chips.requested - {(entry.subject, entry.hash) for entry in chips.entries.values()}:
        return f"a request on {min(unbooked)[0]} is not booked"
    if starting := [table.id for each in lobby for table in each.waiting.values() if table.state != "open"]:
        return f"table {starting[0]} is not open"
    if any(each.tickets.paired() for each in lobby):
        return "a ticket is paired and not matched"
    if problem := observer.tournaments.unsettled():
        return problem
    for match in filter(is_room, observer.logs):
        referee = observer.logs[match].referee
        if referee.owed or referee.room.in_hand or not all(map(is_bot, referee.viewers)):
            return f"{match} is still in play"
        if (holds := chips.holds(match)) != {
            name: each for name, each in referee.room.stacks.items() if each
        }:
            return f"{match} has the stacks {referee.room.stacks}, and the wallet holds {holds}"
    return None


def check_ending(hall, observer, players):
    """Asks the hall again for all that it has acknowledged."""
    chips = observer.chips
    for player in players:
        balance = hall.call(AskBalance(player=player))
        is_right = (balance.available, balance.held) == chips.balance(player) and not balance.held
        require(
            is_right, CHIPS, f"{player} ends with {balance}, and the ledger gives {chips.balance(player)}"
        )
    for match, entry in chips.paid.items():
        shown = orjson.loads(hall.call(Look(match=match, viewer=ADMIN)).json)
        require(shown["result"], CHIPS, f"{match} is paid and not over")
        for player, payout in zip(shown["players"], shown["result"]["payouts"], strict=True):
            paid = sum(amount for account, amount in entry.postings if account == player)
            require(
                is_bot(player) or paid == payout, CHIPS, f"{match} shows {player} {payout}, and paid {paid}"
            )
    require(not hall.call(ListMatches(limit=1)).total, SETTLES, "the lobby lists a match that is over")
    require(not hall.call(AskOverdue()).escrows, SETTLES, "the clock has an overdue escrow")


def check_audit(hall, observer):
    """The audit that `stakehall audit` runs, on every message in the store."""
    messages = {name: stream.messages for name, stream in hall.streams.items()}
    marks = {name: stream.mark for name, stream in hall.streams.items() if stream.mark}
    report = asyncio.run(audit_of(MemoryJournals(messages, marks)))
    require(not report.problems, AUDIT, "; ".join(map(str, report.problems)))
    found = report.matches, report.live, report.entries, report.ledger_sum
    wanted = len(observer.chips.paid), 0, len(observer.chips.entries), 0
    require(found == wanted, AUDIT, f"its matches, live matches, entries and sum are {found}, not {wanted}")
