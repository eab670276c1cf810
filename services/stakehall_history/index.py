"""The index of the past: on which page of a journal each paid match, hand, pool and lobby table is."""

import re
from collections.abc import Iterable

from stakehall.messages.names import is_bot
from stakehall.messages.records.ledger import BATCH_KEY, Batch, Entry
from stakehall.messages.records.lobby import TABLE_KEY
from stakehall.messages.records.notes import ORIGINS_KEY, Origins
from stakehall.messages.records.pages import Page
from stakehall.messages.records.pools import PoolPaid, PrizesReversed
from stakehall.messages.records.room_stakes import HandSettled
from stakehall.messages.records.stakes import MatchEnded, MatchProposed
from stakehall_history.database import Database
from stakehall_history.rows import PageRow

PROPOSED, PAID, LOG = ".proposed", ".paid", ".log"
"""After a match id: the pages with its proposal, its payout and its last commit."""
REVERSED = ".reversed"
"""This or `PAID`, after the subject of a tournament's pool: the page with its reversal or its payout."""

_TABLE_KEYS = re.compile(rb"\n(%b\S+)" % re.escape(TABLE_KEY.encode()))


def hand_key(room: str, hand: int) -> str:
    return f"{room}.hand.{hand}"


def entries_in(page: Page) -> list[Entry]:
    return [entry for record in page.records_of(BATCH_KEY) for entry in Batch.decode(record.data).entries]


def ledger_rows(page: Page, entries: list[Entry]) -> list[PageRow]:
    rows = [PageRow(name, page.n) for entry in entries if not entry.declined and (name := _name_of(entry))]
    for record in page.records_of(ORIGINS_KEY):
        rows += [PageRow(match + LOG, last) for match, last in Origins.decode(record.data).logs.items()]
    return rows


def lobby_rows(pages: Iterable[Page]) -> list[PageRow]:
    last = {key: page.n for page in pages for key in _TABLE_KEYS.findall(page.data)}
    return [PageRow(key.decode(), page) for key, page in last.items()]


def pages_of(database: Database, names: list[str]) -> list[int]:
    """0 for each that is not there."""
    found = {row.name: row.page for row in database.fetch(PageRow, [(name,) for name in names])}
    return [found.get(name, 0) for name in names]


def _name_of(entry: Entry) -> str | None:
    match entry.request:
        case MatchProposed():
            return f"{entry.match}{PROPOSED}"
        case MatchEnded():
            return f"{entry.match}{PAID}"
        case HandSettled() as hand if _has_two_people(hand):
            return hand_key(entry.match or "", hand.hand)
        case PoolPaid():
            return entry.subject + PAID
        case PrizesReversed():
            return entry.subject + REVERSED
    return None


def _has_two_people(hand: HandSettled) -> bool:
    """Only such a hand can be flagged, and so reversed."""
    return sum(not is_bot(player) for player in hand.payoffs) > 1
