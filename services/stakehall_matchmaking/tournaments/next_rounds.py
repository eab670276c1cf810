"""Works out the next round's pairings. A large Swiss takes seconds, and so is paired in another process."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import structlog

from stakehall.core.base import Core
from stakehall.messages.errors import describe
from stakehall.messages.refusals import Unavailable
from stakehall.tournaments import TournamentProgress, next_round
from stakehall.tournaments.log import TournamentLog

MOST_PAIRED_AT_ONCE = 16
"""The largest Swiss that is paired without another process."""

_RETRY_MS = 1000
_log = structlog.get_logger()

Pairings = list[tuple[str, ...]]


@dataclass
class _Draft:
    basis: tuple[int, int]
    """How many rounds had been played, and how many players had withdrawn."""
    outcome: Pairings | Exception | None = None


class NextRounds:
    def __init__(self, core: Core, on_ready: Callable[[TournamentLog], None]) -> None:
        self._core = core
        self._on_ready = on_ready
        self._drafts: dict[str, _Draft] = {}

    def pairings(self, log: TournamentLog, progress: TournamentProgress) -> Pairings | Exception | None:
        """None while they are being worked out, and `on_ready` follows. A withdrawal starts that afresh."""
        basis, draft = (len(progress.rounds), len(progress.withdrawn)), self._drafts.get(log.terms.id)
        if not draft or (draft.outcome is not None and draft.basis != basis):
            draft = self._drafts[log.terms.id] = _Draft(basis)
            if progress.format == "swiss" and len(progress.players) > MOST_PAIRED_AT_ONCE:
                self._core.compute(partial(next_round, progress), partial(self._on_computed, log, draft))
            else:
                try:
                    draft.outcome = next_round(progress)
                except Exception as error:
                    draft.outcome = error
        if isinstance(draft.outcome, Exception):
            _log.error("a round could not be paired", tournament=log.terms.id, error=describe(draft.outcome))
        return draft.outcome

    def forget(self, log: TournamentLog) -> None:
        self._drafts.pop(log.terms.id, None)

    def _on_computed(self, log: TournamentLog, draft: _Draft, outcome: Pairings | Exception) -> None:
        if isinstance(outcome, Unavailable):
            self._core.after(_RETRY_MS, partial(self._try_again, log))
        else:
            draft.outcome = outcome
            self._on_ready(log)

    def _try_again(self, log: TournamentLog) -> None:
        self.forget(log)
        self._on_ready(log)
