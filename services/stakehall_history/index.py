"""The index of the past: on which page of a journal each paid match, hand, pool and lobby table is."""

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


def hand_key(room: str, hand: int) -> str:
    return f"{room}.hand.{hand}"


def entries_in(page: Page) -> list[Entry]:
    return [entry for record in page.records_of(BATCH_KEY) for entry in Batch.decode(record.data).entries]


def ledger_rows(page: Page, entries: list[Entry]) -> list[PageRow]:
    rows = [
        PageRow(f"{entry.match}{PROPOSED if isinstance(entry.request, MatchProposed) else PAID}", page.n)
        for entry in entries
        if isinstance(entry.request, MatchProposed | MatchEnded) and not entry.declined
    ]
    rows += [
        PageRow(hand_key(entry.match or "", hand.hand), page.n)
        for entry in entries
        if isinstance(hand := entry.request, HandSettled) and not entry.declined and _has_two_people(hand)
    ]
    rows += [
        PageRow(entry.subject + (PAID if isinstance(entry.request, PoolPaid) else REVERSED), page.n)
        for entry in entries
        if isinstance(entry.request, PoolPaid | PrizesReversed) and not entry.declined
    ]
    for record in page.records_of(ORIGINS_KEY):
        rows += [PageRow(match + LOG, last) for match, last in Origins.decode(record.data).logs.items()]
    return rows


def lobby_rows(pages: Iterable[Page]) -> list[PageRow]:
    last = {
        record.key: page.n for page in pages for record in page.records() if record.key.startswith(TABLE_KEY)
    }
    return [PageRow(key, page) for key, page in last.items()]


def pages_of(database: Database, names: list[str]) -> list[int]:
    """0 for each that is not there."""
    found = {row.name: row.page for row in database.fetch(PageRow, [(name,) for name in names])}
    return [found.get(name, 0) for name in names]


def _has_two_people(hand: HandSettled) -> bool:
    """Only such a hand can be flagged, and so reversed."""
    return sum(not is_bot(player) for player in hand.payoffs) > 1
