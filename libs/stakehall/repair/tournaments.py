"""Brings each tournament into line with the repaired ledger, or gives it up and returns its entries."""

from collections.abc import Callable

from stakehall.audit.tournaments.log import TournamentCheck, TournamentEntries, TournamentFault
from stakehall.messages.records import tournaments as stored
from stakehall.messages.records.ledger import Entry
from stakehall.messages.records.pools import POOL_SUBJECT, PoolOrder, PoolPaid, PoolReturned
from stakehall.messages.records.stakes import WalletRequest, match_subject
from stakehall.rebuild.ledger import NewLedger
from stakehall.rebuild.records import unhurried
from stakehall.tournaments.log import TournamentLog

_KNOWN = """
    SELECT tournament FROM changes UNION SELECT tournament FROM tagged
    UNION SELECT id FROM doubted_tournaments
"""


class TournamentSalvage:
    def __init__(
        self,
        ledger: NewLedger,
        now: int,
        record: Callable[[str, str], None],
        end_match: Callable[[str], None],
    ) -> None:
        """`record` books a loss: what was done, and to which tournament. `end_match` calls one off."""
        self._ledger = ledger
        self._records = ledger.records
        self._now = now
        self._record = record
        self._end_match = end_match

    async def run(self) -> None:
        """The ledger must have booked every request."""
        records = self._records
        async for (tournament,) in unhurried(records.rows(_KNOWN).fetchall()):
            if records.one("SELECT 1 FROM logless WHERE subject = ?", POOL_SUBJECT + tournament):
                continue
            booked = self._entries(tournament)
            try:
                (check := TournamentCheck(tournament, booked)).run(records.changes(tournament))
            except TournamentFault:
                self._give_up(tournament, booked)
                continue
            if records.one("SELECT 1 FROM doubted_tournaments WHERE id = ?", tournament):
                self._give_up(tournament, booked)
            else:
                self._take_answers(check.log, booked)

    def _entries(self, tournament: str) -> TournamentEntries:
        def of(subject: str) -> list[Entry]:
            rows = self._records.rows("SELECT entry FROM booked WHERE subject = ? ORDER BY n", subject)
            return [Entry.decode(data) for (data,) in rows]

        query = "SELECT match FROM tagged WHERE tournament = ? AND match != ''"
        matches = {match: of(match_subject(match)) for (match,) in self._records.rows(query, tournament)}
        return TournamentEntries(of(POOL_SUBJECT + tournament), matches)

    def _take_answers(self, log: TournamentLog, booked: TournamentEntries) -> None:
        """No receipt will come for what the repair has booked."""
        for player, entrant in list(log.asking.items()):
            kind = stored.EntryDeclined if booked.pool[entrant.request - 1].declined else stored.Entered
            self._add(log, kind(player=player))
        for match in list(log.boards):
            if not (entries := booked.matches.get(match)) or entries[0].declined:
                self._add(log, stored.MatchFinished(match=match, ended=log.never_opened(match)))

    def _give_up(self, tournament: str, booked: TournamentEntries) -> None:
        records, pool = self._records, booked.pool
        for match in booked.matches:
            self._end_match(match)
        first = records.changes(tournament)[:1]
        if any(isinstance(entry.request, PoolPaid) and not entry.declined for entry in pool):
            records.rows("DELETE FROM changes WHERE tournament = ?", tournament)
            self._record("its log was lost; the prizes that the ledger paid stand", tournament)
            return
        records.rows("DELETE FROM changes WHERE tournament = ? AND data != ?", tournament, b"".join(first))
        if first:
            self._add(
                TournamentLog.of(map(stored.TournamentRecord.decode, first)), stored.Cancelled(cause="failed")
            )
        if tournament in self._ledger.books.position.pools and isinstance(
            last := pool[-1].request, PoolOrder
        ):
            returned = PoolReturned(name=last.name, game=last.game)
            request = WalletRequest(n=pool[-1].n + 1, at=self._now, request=returned)
            self._ledger.book(POOL_SUBJECT + tournament, request.encode())
        self._record("part of its log was lost, so it was called off and every entry went back", tournament)

    def _add(self, log: TournamentLog, change: stored.TournamentChange) -> None:
        log.take(record := stored.TournamentRecord(n=log.n + 1, at=self._now, change=change))
        self._records.add_change(log.terms.id, record.encode())
