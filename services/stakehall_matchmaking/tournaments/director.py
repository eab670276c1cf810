"""Takes a tournament from its start to its prizes: whatever is due, `advance` does."""

from functools import partial

from stakehall.books.prize_list import prize_list
from stakehall.core.base import Core
from stakehall.messages.calls.table import AskLotShare, LotShare
from stakehall.messages.records import tournaments as stored
from stakehall.messages.records.pools import PoolPaid, PoolReturned
from stakehall.messages.refusals import Refusal
from stakehall.tournaments import TournamentProgress, most_rounds, rounds_for
from stakehall.tournaments.log import TournamentLog
from stakehall.tournaments.schedule import is_complete
from stakehall_matchmaking.tournaments.boards import Boards
from stakehall_matchmaking.tournaments.logbook import Logbook
from stakehall_matchmaking.tournaments.next_rounds import NextRounds
from stakehall_matchmaking.tournaments.terms import OPEN_MS, check_game

MISSES_TO_BE_WITHDRAWN = 2

OPENED_AT_ONCE, _OPEN_MORE_MS = 16, 60
"""A large round opens in steps, so that the hall's other matches do not wait for all of it."""

_RETRY_MS = 1000
_LONGEST_SLEEP_MS = 60_000


def over(log: TournamentLog) -> Refusal:
    how = "has ended" if log.state == "ended" else "has been called off"
    return Refusal("table_closed", f"this tournament {how}", cause="tournament_over")


class Director:
    def __init__(self, core: Core, logbook: Logbook) -> None:
        self.boards = Boards(core, logbook, self.advance)
        self._core = core
        self._logbook = logbook
        self._next_rounds = NextRounds(core, self.advance)
        self._alarms: dict[str, int] = {}
        self._pauses: dict[str, int] = {}
        """When each present pause ends, on the monotonic clock."""
        self._lots_asked: set[str] = set()

    def advance(self, log: TournamentLog) -> None:
        """Safe to call at any time. A replica that lacks the game decides nothing."""
        if log.ending:
            self.boards.end_unwanted(log)
        elif log.terms.game not in self._core.hall.catalog:
            return
        elif log.progress:
            self._play(log, log.progress)
        elif (left_ms := (log.terms.starts_at or log.created_at + OPEN_MS) - self._core.now) > 0:
            self._wake_in(log, left_ms)
        elif not log.terms.starts_at:
            self.call_off(log, "expired")
        elif not log.asking:
            self._start_on_time(log)

    def start(self, log: TournamentLog, rounds: int | None) -> None:
        """Raises Refusal, and then changes nothing."""
        terms, entrants = log.terms, log.entrants
        check_game(self._core.hall, terms.game, 0, terms.seats, terms.options)
        rounds = rounds_for(terms.format, len(entrants), terms.seats, rounds)
        self._logbook.commit(log, stored.Started(players=log.seeded, rounds=rounds))
        self.advance(log)

    def call_off(self, log: TournamentLog, cause: stored.CallOffCause, note: str | None = None) -> None:
        self._finish(log, cancelled := stored.Cancelled(cause=cause, note=note))
        self._logbook.ask_wallet(log, PoolReturned, note=cancelled.ledger_note)

    def _start_on_time(self, log: TournamentLog) -> None:
        """Nobody is there to be refused, so a Swiss gets as many of its rounds as its players allow."""
        asked = log.terms.rounds
        try:
            self.start(log, asked and min(asked, most_rounds(len(log.entrants))))
        except Refusal as refusal:
            self.call_off(log, "too_few_players" if refusal.code == "too_few_players" else "failed")

    def _play(self, log: TournamentLog, progress: TournamentProgress) -> None:
        while progress.is_round_over:
            if not self._begin_round(log, progress):
                return
        taken = set(log.boards.values())
        for board, pairing in enumerate(progress.rounds[-1]):
            if pairing.playing and board not in taken:
                if len(log.boards) - len(taken) < OPENED_AT_ONCE:
                    self.boards.assign(log, board, pairing.playing)
                else:
                    self._wake_in(log, _OPEN_MORE_MS)
            elif pairing.needs_lot:
                self._ask_for_lot(log, board, pairing.outcomes[-1].match)
        self.boards.end_unwanted(log)

    def _begin_round(self, log: TournamentLog, progress: TournamentProgress) -> bool:
        """False if it must wait, or if the tournament is over. The round is paired during the pause."""
        if is_complete(progress):
            return self._conclude(log, progress)
        for player in progress.remaining:
            if log.entrants[player].missed >= MISSES_TO_BE_WITHDRAWN:
                self._logbook.commit(log, stored.Withdrew(player=player, cause="no_show"))
        left_ms = self._pause_left(log) if progress.rounds else 0
        if (pairings := self._next_rounds.pairings(log, progress)) is None:
            return False
        if isinstance(pairings, Exception):
            self.call_off(log, "failed")
            return False
        if not pairings:
            return self._conclude(log, progress)
        if left_ms > 0:
            self._wake_in(log, left_ms)
            return False
        self._pauses.pop(log.terms.id, None)
        self._logbook.commit(
            log, stored.RoundPaired(round=len(progress.rounds) + 1, pairings=tuple(pairings))
        )
        return True

    def _pause_left(self, log: TournamentLog) -> int:
        """Once a pause has been seen, no step of the wall clock changes it."""
        core, pause_ms = self._core, log.terms.round_pause_ms
        left_ms = min(pause_ms, log.settled_at + pause_ms - core.now)
        return self._pauses.setdefault(log.terms.id, core.steady + left_ms) - core.steady

    def _conclude(self, log: TournamentLog, progress: TournamentProgress) -> bool:
        outcomes = [each for pairings in progress.rounds for pairing in pairings for each in pairing.outcomes]
        if outcomes and not any(each.places and len(each.absent) < len(each.players) for each in outcomes):
            self.call_off(log, "abandoned")
            return False
        self._finish(log, concluded := prize_list(log.terms, progress))
        paid = {each.player: each.prize for each in concluded.standings if each.prize}
        is_private = log.terms.key is not None
        self._logbook.ask_wallet(log, PoolPaid, prizes=paid, fee_bps=log.terms.fee_bps, private=is_private)
        return False

    def _finish(self, log: TournamentLog, ending: stored.Concluded | stored.Cancelled) -> None:
        self._logbook.commit(log, ending)
        self._pauses.pop(log.terms.id, None)
        self._next_rounds.forget(log)
        self.boards.end_unwanted(log)

    def _ask_for_lot(self, log: TournamentLog, board: int, match: str) -> None:
        if match not in self._lots_asked:
            self._lots_asked.add(match)
            self._core.call(AskLotShare(match=match), partial(self._on_lot, log, board, match))

    def _on_lot(self, log: TournamentLog, board: int, match: str, answer: LotShare | Refusal) -> None:
        self._lots_asked.discard(match)
        if log.ending:
            return
        if isinstance(answer, Refusal) and answer.code != "not_found":
            self._wake_in(log, _RETRY_MS)
            return
        share = "" if isinstance(answer, Refusal) else answer.share
        self._logbook.commit(log, stored.LotDrawn(board=board, share=share))
        self.advance(log)

    def _wake_in(self, log: TournamentLog, wait_ms: int) -> None:
        """A long wait is taken in steps, so that the timers hold no tournament long after its end."""
        core, wait_ms = self._core, min(wait_ms, _LONGEST_SLEEP_MS)
        if (at := core.steady + wait_ms) < self._alarms.get(log.terms.id, at + 1):
            self._alarms[log.terms.id] = at
            core.after(wait_ms, partial(self._on_alarm, log, at))

    def _on_alarm(self, log: TournamentLog, at: int) -> None:
        if self._alarms.get(log.terms.id) == at:
            del self._alarms[log.terms.id]
            self.advance(log)
