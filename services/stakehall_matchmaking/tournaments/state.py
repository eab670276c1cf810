"""What is known of tournaments without reading any back: a fold of their journal."""

from pydantic import ConfigDict

from stakehall.core.wallet_client import Unbooked
from stakehall.messages.base import Versioned
from stakehall.messages.calls.tournaments import TournamentSummary
from stakehall.messages.records.pages import Page
from stakehall.messages.records.tournaments import TOURNAMENT_KEY, Announced, PayoutUndone, TournamentRecord
from stakehall.tournaments.log import TournamentLog
from stakehall_matchmaking.tournaments.shown import summary_of

PAST_LISTED = 1000


class TournamentsState(Versioned):
    model_config = ConfigDict(frozen=False)

    pages: dict[str, int] = {}  # noqa: RUF012 - pydantic copies it
    """For every tournament there has been, the page with its last record."""
    live: dict[str, TournamentLog] = {}  # noqa: RUF012
    past: dict[str, TournamentSummary] = {}  # noqa: RUF012
    """Those that closed last."""
    last_created_at: int = 0
    unbooked: Unbooked = Unbooked()

    def restore(self, saved: bytes) -> None:
        for name, value in TournamentsState.decode(saved):
            setattr(self, name, value)

    def fold(self, page: Page) -> None:
        for record in page.records():
            if record.key.startswith(TOURNAMENT_KEY):
                tournament = record.key.removeprefix(TOURNAMENT_KEY)
                self.note(tournament, TournamentRecord.decode(record.data), page.n)
            else:
                self.unbooked.fold(record)

    def note(self, tournament: str, record: TournamentRecord, page: int) -> None:
        self.pages[tournament] = page
        if isinstance(record.change, Announced):
            self.live[tournament], self.last_created_at = TournamentLog.of([record]), record.at
        elif log := self.live.get(tournament):
            log.take(record)
            if log.is_closed:
                self.past[tournament] = summary_of(self.live.pop(tournament))
                if len(self.past) > PAST_LISTED:
                    del self.past[next(iter(self.past))]
        elif isinstance(record.change, PayoutUndone) and (summary := self.past.get(tournament)):
            undone = {"version": record.n, "reversed": record.change.reason}
            self.past[tournament] = summary.model_copy(update=undone)
