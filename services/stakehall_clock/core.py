"""The clock's core.

It ticks each open escrow until it closes, and the answer to a tick says when to tick again.
A partition meets its own deadlines. A tick opens a match whose opening was lost, and finds one that is stuck.
"""

from functools import partial
from random import Random

from stakehall.core.base import Core
from stakehall.core.configuration import Configuration
from stakehall.core.escrow_mirror import EscrowMirror
from stakehall.core.far_times import SLOT_MS, FarTimes
from stakehall.messages.calls.clock import ADDRESS, AskOverdue, Overdue, OverdueEscrows
from stakehall.messages.calls.table import Tick, Ticked
from stakehall.messages.calls.wallet import EscrowNews
from stakehall.messages.records.ledger import OVERDUE_MS
from stakehall.messages.refusals import Refusal
from stakehall_clock.agenda import Agenda

FIRST_TICK_MS = 2000
"""Matchmaking has a new match opened at once. The first tick is for when it has not."""
RETRY_MS = 1000
TICKS_AT_ONCE = 256
FAR_TICKS_AT_ONCE = 16
"""A start ticks every game over days, and players' moves must not wait behind that."""
FAR_MS = 300_000

_SWEEP_MS = 250


class ClockCore(Core):
    addresses = (ADDRESS,)

    def __init__(self, hall: Configuration, random: Random, share: int = 0) -> None:
        super().__init__(hall, random)
        self.escrows = EscrowMirror(self.call, self._on_news, self._on_fetched)
        self._agenda = Agenda()
        self._far = FarTimes()
        """The ticks that are not in the agenda, since they are far off or in no hurry."""
        self._ticking: set[str] = set()
        """Like the agenda, it holds only open escrows, since looking up a packed one is slow."""
        self._stuck: dict[str, tuple[int, str]] = {}
        """Since when each match's ticks have failed, and why."""
        self.calls = {AskOverdue: lambda _: OverdueEscrows(escrows=self._overdue())}
        self.notices = {EscrowNews: self.escrows.hear}
        self.gauges = {("overdue_escrows", "Escrows whose ticks keep failing"): lambda: len(self._overdue())}

    def start(self, served_until: int) -> None:
        self.escrows.fetch()
        self.every(_SWEEP_MS, self._tick_due)

    def _on_news(self, news: EscrowNews) -> None:
        for match, escrow in news.escrows.items():
            if not escrow:
                self._agenda.drop(match)
                self._ticking.discard(match)
                self._stuck.pop(match, None)
            elif match not in self._agenda and match not in self._ticking:
                self._agenda.no_later_than(match, self.steady + FIRST_TICK_MS)

    def _on_fetched(self) -> None:
        self._stuck = {match: stuck for match, stuck in self._stuck.items() if match in self.escrows.open}
        self._ticking = set(filter(self.escrows.open.__contains__, self._ticking))
        self._agenda, self._far, recent = Agenda(), FarTimes(), self.escrows.open.recent
        for match in self.escrows.open:
            if match not in recent:
                self._far.add(match, self.steady)
            else:
                self._agenda.no_later_than(match, self.steady)

    def _tick_due(self) -> None:
        due = self._agenda.take_due(self.steady)
        while len(self._ticking) < TICKS_AT_ONCE and (first := next(due, None)):
            self._tick(first[0])
        while len(self._ticking) < FAR_TICKS_AT_ONCE and (match := self._far.take_due(self.steady)):
            if match not in self._agenda and match in self.escrows.open:
                self._tick(match)

    def _tick(self, match: str) -> None:
        if match not in self._ticking:
            self._ticking.add(match)
            self.call(Tick(match=match), partial(self._on_answer, match))

    def _on_answer(self, match: str, answer: Ticked | Refusal) -> None:
        if match in self._ticking:
            self._ticking.remove(match)
            if isinstance(answer, Refusal) or answer.is_over:
                cause = answer.detail if isinstance(answer, Refusal) else "its match is over and unpaid"
                self._stuck[match] = self._stuck.get(match, (self.steady,))[0], cause
                self._agenda.no_later_than(match, self.steady + RETRY_MS)
            else:
                self._stuck.pop(match, None)
                if answer.again_in_ms > FAR_MS:
                    self._far.add(match, self.steady + answer.again_in_ms + SLOT_MS)
                else:
                    self._agenda.no_later_than(match, self.steady + answer.again_in_ms)
        self._tick_due()

    def _overdue(self) -> list[Overdue]:
        return [
            Overdue(
                match=match,
                game=self.escrows.open[match].game,
                chips=sum(self.escrows.open[match].holds.values()),
                cause=cause,
                overdue_ms=self.steady - since,
            )
            for match, (since, cause) in self._stuck.items()
            if self.steady - since > OVERDUE_MS
        ]
