"""Finds the logs that cannot be followed to their known end, or that the ledger does not bear out."""

from typing import NamedTuple

from stakehall.books import chips_into_holds, free_stack_in
from stakehall.messages.names import MATCH_ID, is_room, partition_of
from stakehall.messages.records.commits import Answered
from stakehall.messages.records.ledger import Entry
from stakehall.messages.records.stakes import MATCH_SUBJECT, match_subject
from stakehall.rebuild.ledger import NewLedger
from stakehall.rebuild.records import HallRecords, unhurried


class LogFault(NamedTuple):
    match: str
    commits: int
    """How many of its first commits are sound."""


async def find_log_faults(ledger: NewLedger) -> list[LogFault]:
    records, faults = ledger.records, {}
    logs = records.rows("SELECT match, n, requests, is_broken OR is_doubted FROM logs")
    async for match, commits, requests, is_cut in unhurried(logs):
        sound = _commits_borne_out(records, match, commits)
        later = records.one(
            "SELECT 1 FROM booked WHERE subject = ? AND n > ?", match_subject(match), requests
        )
        if is_cut or later or sound < commits:
            faults[match] = sound
    without_log = """
        SELECT substr(subject, :start) AS id, n, entry FROM booked WHERE subject GLOB :prefix || '*'
        AND id NOT IN (SELECT match FROM logs) AND subject NOT IN logless
    """
    rows = records.db.execute(without_log, {"start": len(MATCH_SUBJECT) + 1, "prefix": MATCH_SUBJECT})
    async for match, n, entry in unhurried(rows):
        # A match's stakes are held a moment before its log begins. Any other request comes from a commit.
        is_held = MATCH_ID.fullmatch(match) and not Entry.decode(entry).declined
        if is_held and (n > 1 or is_room(match) or partition_of(match) in records.doubted_partitions):
            faults[match] = 0
    return [LogFault(*fault) for fault in faults.items()]


def _commits_borne_out(records: HallRecords, match: str, commits: int) -> int:
    query = """
        SELECT m.commit_n, m.commit_hash IS b.commit_hash, m.batch, m.answer_n, m.answer, b.batch, b.entry
        FROM made m LEFT JOIN booked b USING (subject, n) WHERE m.subject = ?
    """
    for commit_n, is_same, named, answer_n, answer, batch, data in records.rows(query, match_subject(match)):
        if data and not is_same:
            commits = min(commits, commit_n - 1)
        elif named and not (named == batch and _agrees(Entry.decode(data), answer)):
            commits = min(commits, (answer_n or commit_n) - 1)
    return commits


def _agrees(entry: Entry, answer: bytes | None) -> bool:
    """With no answer, the entry is the proposal that the log's opening names."""
    if not answer:
        return not entry.declined
    given = Answered.decode(answer)
    return (given.declined, given.chips, given.free) == (
        entry.declined,
        chips_into_holds(entry),
        free_stack_in(entry),
    )
