"""A tournament as its stored records leave it. The hall, the downloads and the audit all read it so."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from stakehall.messages.calls.history import FIRST_RATING
from stakehall.messages.records import tournaments as stored
from stakehall.messages.records.stakes import MatchEnded
from stakehall.messages.records.tournaments import TournamentRecord, TournamentStage, TournamentTerms
from stakehall.tournaments.pairing import MatchOutcome
from stakehall.tournaments.progress import TournamentProgress

DECLINED = "declined"
"""The reason of a match that never opened, since the wallet declined its proposal."""

_ASK_THE_WALLET = stored.EntryAsked | stored.Left | stored.Concluded | stored.Cancelled | stored.PayoutUndone


@dataclass
class Entrant:
    rating: int | None = None
    pledge: str | None = None
    """For their next match."""
    given: list[str] = field(default_factory=list)
    """The pledges that they have sent with a join."""
    request: int = 0
    """The number of the pool's request that holds their entry."""
    missed: int = 0
    """How many matches in a row they did not show up for."""
    is_removed: bool = False
    """By a ban or an erasure."""


@dataclass
class TournamentLog:
    terms: TournamentTerms
    created_at: int
    n: int = 1
    """How many records it has."""
    requests: int = 0
    """How many its pool has made of the wallet, or would have made if it had an entry."""
    asking: dict[str, Entrant] = field(default_factory=dict)
    """Those whose entry the wallet has yet to hold."""
    entrants: dict[str, Entrant] = field(default_factory=dict)
    joins: dict[str, int] = field(default_factory=dict)
    """How often each player has asked to enter, or changed their pledge."""
    declined: list[str] = field(default_factory=list)
    """The invited players who have said no, and have not joined since."""
    progress: TournamentProgress | None = None
    started_at: int | None = None
    boards: dict[str, int] = field(default_factory=dict)
    """For each match in play, its pairing's place in the latest round."""
    unopened: list[str] = field(default_factory=list)
    """The matches whose proposals the wallet declined."""
    settled_at: int = 0
    """When a pairing was last decided. Between rounds, the pause runs from there."""
    ending: stored.Concluded | stored.Cancelled | None = None
    ended_at: int | None = None
    reversed: str | None = None

    @classmethod
    def of(cls, records: Iterable[TournamentRecord]) -> Self:
        """Raises ValueError if they are not one tournament's, whole and in order."""
        first = next(records := iter(records), None)
        if not first or first.n != 1 or not isinstance(first.change, stored.Announced):
            raise ValueError("its first record does not announce it")
        log = cls(first.change.terms, first.at)
        for record in records:
            log.take(record)
        return log

    @property
    def state(self) -> TournamentStage:
        return self.ending.type if self.ending else "playing" if self.progress else "open"

    @property
    def players(self) -> tuple[str, ...]:
        return self.progress.players if self.progress else tuple(self.entrants)

    @property
    def seeded(self) -> tuple[str, ...]:
        """The entrants: the highest rating first, and then in the order of entry."""
        return tuple(
            sorted(self.entrants, key=lambda player: -(self.entrants[player].rating or FIRST_RATING))
        )

    @property
    def is_closed(self) -> bool:
        """Whether nothing can follow but a reversal."""
        return bool(self.ending) and not (self.boards or self.asking)

    def never_opened(self, match: str) -> MatchEnded:
        """The end of a match in play whose proposal the wallet declined."""
        assert self.progress
        players = self.progress.rounds[-1][self.boards[match]].playing
        return MatchEnded(players=players, winners=(), reason=DECLINED, called_off=True)

    def take(self, record: TournamentRecord) -> None:
        """Raises ValueError or LookupError for a record that cannot follow."""
        if record.n != self.n + 1:
            raise ValueError(f"record {self.n + 1} is missing")
        self.n, change = record.n, record.change
        self.requests += isinstance(change, _ASK_THE_WALLET)
        match change:
            case stored.EntryAsked(player=player):
                given = [change.pledge] if change.pledge else []
                self.asking[player] = Entrant(change.rating, change.pledge, given, self.requests)
                self.joins[player] = self.joins.get(player, 0) + 1
            case stored.Entered(player=player):
                self.entrants[player] = self.asking.pop(player)
                self.declined = [other for other in self.declined if other != player]
            case stored.InvitationDeclined(player=player):
                self.declined.append(player)
            case stored.EntryDeclined(player=player):
                del self.asking[player]
            case stored.Pledged(player=player):
                self.entrants[player].pledge = change.pledge
                self.entrants[player].given.append(change.pledge)
                self.joins[player] += 1
            case stored.Left(player=player):
                del self.entrants[player]
            case stored.Started():
                terms = self.terms
                self.progress = TournamentProgress(terms.format, change.players, terms.seats, change.rounds)
                self.started_at = record.at
            case stored.Concluded() | stored.Cancelled():
                self.ending, self.ended_at = change, record.at
            case stored.PayoutUndone():
                self.reversed = change.reason
            case _:
                self._play(change, record.at)

    def _play(self, change: stored.TournamentChange, at: int) -> None:
        if not (progress := self.progress):
            raise ValueError(f"{change.type} comes before the start")
        match change:
            case stored.RoundPaired():
                progress.begin_round(change.pairings)
                self.settled_at = at
            case stored.MatchAssigned():
                self.boards[change.match] = change.board
                for player in progress.rounds[-1][change.board].playing:
                    self.entrants[player].pledge = None  # no pledge serves twice
            case stored.MatchFinished():
                self._finish(progress, change)
                self.settled_at = at
            case stored.LotDrawn():
                progress.draw_lot(change.board, change.share)
                self.settled_at = at
            case stored.Withdrew():
                progress.withdraw(change.player)
                self.entrants[change.player].is_removed |= change.cause == "removed"
            case _:
                raise ValueError("it is announced twice")

    def _finish(self, progress: TournamentProgress, finished: stored.MatchFinished) -> None:
        outcome = MatchOutcome.of(finished.match, finished.ended)
        progress.record(self.boards.pop(finished.match), outcome)
        if finished.ended.reason == DECLINED:
            self.unopened.append(finished.match)
        # Whoever wins because the starter's clock ran out unused had no turn in which to show up.
        is_walkover = finished.ended.reason == "time" and outcome.players[0] in outcome.absent
        for player in outcome.players:
            entrant = self.entrants[player]
            entrant.pledge = entrant.pledge or (finished.ended.next_pledges or {}).get(player)
            if player in outcome.absent:
                entrant.missed += 1
            elif not (outcome.is_void or is_walkover):
                entrant.missed = 0
