"""The tournaments' logs: gathering them from a journal that may be damaged, and writing them afresh."""

from collections.abc import Iterator

from stakehall.audit.tournaments.pool import pool_request
from stakehall.messages.base import NewerFormat, Unreadable
from stakehall.messages.records.commits import Answered
from stakehall.messages.records.pools import POOL_SUBJECT
from stakehall.messages.records.stakes import MATCH_SUBJECT
from stakehall.messages.records.tournaments import TOURNAMENT_KEY, Entered, TournamentRecord
from stakehall.rebuild.ledger import NewLedger
from stakehall.rebuild.pages import PagePacker
from stakehall.rebuild.records import HallRecords
from stakehall.tournaments.log import TournamentLog


class TournamentGatherer:
    """Keeps each log up to its first break, and notes what it asked of the wallet."""

    def __init__(self, records: HallRecords) -> None:
        self._records = records
        self._live: dict[str, TournamentLog] = {}

    def take(self, key: str, data: bytes) -> None:
        if key.startswith(MATCH_SUBJECT):
            self._records.add_proposal(key, data)
        elif key.startswith(TOURNAMENT_KEY):
            try:
                self._take_change(tournament := key.removeprefix(TOURNAMENT_KEY), data)
            except NewerFormat:
                raise
            except (Unreadable, ValueError, LookupError):
                self._records.doubt_tournament(tournament)

    def doubt(self) -> None:
        """Records are missing at this point. A log that goes on unbroken after it has lost none."""
        for tournament in self._live:
            self._records.doubt_tournament(tournament)

    def _take_change(self, tournament: str, data: bytes) -> None:
        records, record, subject = self._records, TournamentRecord.decode(data), POOL_SUBJECT + tournament
        log = self._live.get(tournament)
        if not log and (earlier := records.changes(tournament)):
            log = TournamentLog.of(map(TournamentRecord.decode, earlier))
        if log:
            log.take(record)
        else:
            log = TournamentLog.of([record])
        records.add_change(tournament, data)
        records.at = max(records.at, record.at)
        if request := pool_request(log, record):
            records.rows(
                "REPLACE INTO made (subject, n, data) VALUES (?, ?, ?)", subject, request.n, request.encode()
            )
        if isinstance(record.change, Entered):
            n = log.entrants[record.change.player].request
            held = Answered(request=n, batch=0, chips=log.terms.entry).encode()
            records.rows("UPDATE made SET answer = ? WHERE subject = ? AND n = ?", held, subject, n)
        self._live[tournament] = log
        if log.is_closed:
            del self._live[tournament]


async def write_tournaments(ledger: NewLedger, packer: PagePacker) -> None:
    """Each log is written whole, in the order that they were announced."""
    packer.batch, last, page = ledger.head.n, "", 0
    for tournament, data in _in_order(ledger.records):
        await packer.turn_if_full()
        last, page = (
            tournament,
            packer.add(TOURNAMENT_KEY + tournament, data, page if tournament == last else 0),
        )


def _in_order(records: HallRecords) -> Iterator[tuple[str, bytes]]:
    for (tournament,) in records.rows(
        "SELECT tournament FROM changes GROUP BY tournament ORDER BY min(rowid)"
    ):
        yield from ((tournament, data) for data in records.changes(tournament))
