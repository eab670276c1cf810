"""One tournament's log, followed by the rules and held against the ledger."""

from collections.abc import Iterable
from dataclasses import dataclass

from stakehall.audit.findings import difference, quote
from stakehall.audit.tournaments.pool import pool_request
from stakehall.books.prize_list import prize_list
from stakehall.messages.base import NewerFormat, Unreadable
from stakehall.messages.records import tournaments as stored
from stakehall.messages.records.ledger import Entry
from stakehall.messages.records.pools import EntryHeld
from stakehall.messages.records.stakes import MatchEnded, MatchProposed, WalletRequest
from stakehall.messages.refusals import Refusal
from stakehall.tournaments.legality import fault_in_round, has_another_round
from stakehall.tournaments.log import TournamentLog
from stakehall.tournaments.pairing import MatchOutcome
from stakehall.tournaments.progress import TournamentProgress
from stakehall.tournaments.terms import check_terms, rounds_for

_ANY_SEATS = range(2, 65)
"""The replay of each match shows whether its game has so many."""


class TournamentFault(Exception):
    """A tournament's log breaks the rules, or disagrees with the ledger."""


@dataclass(frozen=True)
class TournamentEntries:
    """What the ledger holds about one tournament."""

    pool: list[Entry]
    """In order."""
    matches: dict[str, list[Entry]]
    """For each match whose proposal names the tournament, its entries in order."""


class TournamentCheck:
    """The log may run ahead of the ledger, by requests that are not booked yet. The ledger never does."""

    log: TournamentLog
    """Once the first record has been taken."""

    def __init__(self, tournament: str, booked: TournamentEntries) -> None:
        self.lots: dict[str, str] = {}
        """The share that each lot was drawn from, by the match that must give it."""
        self._tournament = tournament
        self._booked = booked
        self._requests = 0
        self._assigned: set[str] = set()

    @property
    def is_unsettled(self) -> bool:
        """Whether it is over, and the wallet has yet to deal with that."""
        return bool(self.log.ending) and len(self._booked.pool) < self._requests

    def run(self, records: Iterable[bytes]) -> None:
        """Raises TournamentFault at the first thing that is wrong."""
        n = 0
        for n, data in enumerate(records, 1):
            try:
                (self._take if n > 1 else self._take_first)(stored.TournamentRecord.decode(data))
            except NewerFormat:
                raise
            except KeyError as error:
                raise TournamentFault(f"record {n}: it names {error.args[0]}, who has not entered") from None
            except (TournamentFault, Unreadable, Refusal, ValueError) as fault:
                raise TournamentFault(f"record {n}: {fault}") from None
        _require(n > 0, "the ledger names it, but it has no log")
        if unknown := self._booked.matches.keys() - self._assigned:
            raise TournamentFault(f"match {min(unknown)} was opened in its name, but is not in its log")
        for entry in self._booked.pool[self._requests :]:
            raise TournamentFault(f"no record made request {entry.n}, {quote(entry.request)}")

    def _take_first(self, record: stored.TournamentRecord) -> None:
        self.log = TournamentLog.of([record])
        terms = self.log.terms
        _require(terms.id == self._tournament, "it announces another tournament")
        check_terms(terms.game, _ANY_SEATS, False, terms.format, terms.seats, terms.rounds, terms.prizes)

    def _take(self, record: stored.TournamentRecord) -> None:
        _require(record.n == self.log.n + 1, "it is missing")
        self._vet(record.change)
        self.log.take(record)
        if request := pool_request(self.log, record):
            self._check_request(request)

    def _vet(self, change: stored.TournamentChange) -> None:
        log = self.log
        match change:
            case stored.EntryAsked(player=player):
                _require(log.state == "open", f"{player} asks to enter after the start")
                _require(player not in log.entrants and player not in log.asking, f"{player} enters twice")
            case stored.Entered() | stored.EntryDeclined():
                self._vet_answer(change)
            case stored.Left(player=player):
                _require(log.state == "open", f"{player} takes their entry back after the start")
            case stored.Started():
                self._vet_start(change)
            case stored.RoundPaired():
                progress = self._in_progress()
                _compare("round", change.round, len(progress.rounds) + 1, "the next is")
                if fault := fault_in_round(progress, change.pairings):
                    raise TournamentFault(f"round {change.round} is not legal: {fault}")
            case stored.MatchAssigned():
                self._vet_match(change)
            case stored.MatchFinished():
                self._vet_result(change)
            case stored.LotDrawn(board=board):
                pairing = self._in_progress(board).rounds[-1][board]
                _require(pairing.needs_lot, "no lot is due")
                self.lots[pairing.outcomes[-1].match] = change.share
            case stored.Concluded():
                self._vet_end(change)
            case stored.Cancelled():
                _require(not log.ending, "it is called off after its end")
            case stored.PayoutUndone():
                _require(log.state == "ended" and log.reversed is None, "it has no payout to reverse")

    def _in_progress(self, board: int | None = None) -> TournamentProgress:
        if not (progress := self.log.progress) or self.log.ending:
            raise TournamentFault("the tournament is not being played")
        boards = len(progress.rounds[-1]) if progress.rounds else 0
        _require(board is None or 0 <= board < boards, f"the round has no board {board}")
        return progress

    def _check_request(self, request: WalletRequest) -> None:
        self._requests = request.n
        for entry in self._booked.pool[request.n - 1 : request.n]:
            _compare("its request", request.request, entry.request, "the ledger has")
            if entry.declined and not isinstance(entry.request, EntryHeld):
                raise TournamentFault(f"the wallet declined its {request.request.type} ({entry.declined})")

    def _vet_answer(self, answer: stored.Entered | stored.EntryDeclined) -> None:
        n, is_held = self.log.asking[answer.player].request, True
        if self.log.terms.entry:
            _require(n <= len(self._booked.pool), f"the ledger never dealt with the entry of {answer.player}")
            is_held = not self._booked.pool[n - 1].declined
        due = "entered" if is_held else "entry_declined"
        _compare(f"the entry of {answer.player}", answer.type, due, "the ledger gives")

    def _vet_start(self, started: stored.Started) -> None:
        log, terms = self.log, self.log.terms
        _require(log.state == "open" and not log.asking, "it cannot start now")
        _compare("players", started.players, log.seeded, "the entries give")
        rounds = rounds_for(terms.format, len(started.players), terms.seats, max(1, started.rounds))
        _compare("rounds", started.rounds, rounds, "the format gives")

    def _vet_match(self, assigned: stored.MatchAssigned) -> None:
        match, board, progress = assigned.match, assigned.board, self._in_progress(assigned.board)
        players = progress.rounds[-1][board].playing
        is_due = bool(players) and board not in self.log.boards.values() and match not in self._assigned
        _require(is_due, f"match {match} was not due")
        self._assigned.add(match)
        for entry in self._booked.matches.get(match, ())[:1]:
            if not isinstance(proposed := entry.request, MatchProposed) or not proposed.tournament:
                raise TournamentFault(f"the first request of match {match} is not its proposal")
            for part, due, booked in (
                ("game", self.log.terms.game, proposed.game),
                ("players", players, proposed.players),
                ("stake", 0, proposed.stake),
                ("round", len(progress.rounds), proposed.tournament.round),
            ):
                _compare(f"the {part} of match {match}", due, booked, "the ledger has")

    def _vet_result(self, finished: stored.MatchFinished) -> None:
        match, entries = finished.match, self._booked.matches.get(finished.match)
        _require(match in self.log.boards, f"match {match} was not in play")
        outcome = MatchOutcome.of(match, finished.ended)
        if entries and entries[0].declined:
            _require(outcome.is_void, f"match {match} has a result, but the wallet declined to open it")
        elif entries and isinstance(ended := entries[-1].request, MatchEnded) and not entries[-1].declined:
            _compare(f"the end of match {match}", outcome, MatchOutcome.of(match, ended), "the ledger has")
        else:
            raise TournamentFault(f"match {match} has not ended in the ledger")

    def _vet_end(self, concluded: stored.Concluded) -> None:
        progress = self._in_progress()
        _require(progress.is_round_over and not has_another_round(progress), "it ends with play still due")
        due = prize_list(self.log.terms, progress)
        _compare("standings", list(concluded.standings), list(due.standings), "its matches give")
        _compare("fee", concluded.fee, due.fee, "its terms give")


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise TournamentFault(otherwise)


def _compare(part: str, logged: object, derived: object, source: str) -> None:
    if logged != derived:
        raise TournamentFault(difference(part, logged, derived, source))
