"""Takes the matches that wait long for a move out of memory, and says when to bring each one back."""

from collections import OrderedDict
from collections.abc import Callable

from stakehall.core.base import Core
from stakehall.core.far_times import FarTimes
from stakehall_table.index import PartitionIndex
from stakehall_table.runner import MatchRunner

IDLE_MS = 60_000
"""A match whose deadline is far off is unloaded once nobody has asked about it for this long."""
LONG_WAIT_MS = 6 * 3_600_000
LONG_WAITS_LOADED = 64
"""Of the matches with a long wait ahead, only so many stay loaded until they are idle."""
LOAD_AHEAD_MS = 120_000
WOKEN_AT_A_TIME = 128


class SleepSchedule:
    """A match that somebody watches keeps its runner. Any other is left with a packed summary."""

    def __init__(
        self,
        core: Core,
        index: PartitionIndex,
        runners: dict[str, MatchRunner],
        awaken: Callable[[str], MatchRunner | None],
    ) -> None:
        self._core = core
        self._index = index
        self._runners = runners
        self._awaken = awaken
        self._alarms = FarTimes()
        self._far: OrderedDict[MatchRunner, int] = OrderedDict()
        """Each with the time at which it was last found to be in use, the earliest first."""
        self._long: OrderedDict[MatchRunner, int] = OrderedDict()

    def note_far(self, runner: MatchRunner, left_ms: int) -> None:
        """Takes over from the runner's own timer."""
        self._queue(runner, left_ms)
        if len(self._long) == LONG_WAITS_LOADED + 1:
            self._core.after(0, self.sweep)

    def set_alarm(self, match: str, left_ms: int) -> None:
        self._alarms.add(match, self._core.steady + left_ms - LOAD_AHEAD_MS)

    def sweep(self) -> None:
        core = self._core
        for waiting, most in ((self._far, len(self._far)), (self._long, LONG_WAITS_LOADED)):
            for _ in range(len(waiting)):
                runner, noted_at = next(iter(waiting.items()))
                if not (is_crowded := len(waiting) > most) and core.steady - noted_at < IDLE_MS:
                    break
                del waiting[runner]
                self._settle(runner, is_idle=is_crowded or core.steady - runner.used_at >= IDLE_MS)
        for _ in range(WOKEN_AT_A_TIME):
            if not (match := self._alarms.take_due(core.steady)):
                break
            summary = self._index.summary(match)
            if summary and summary.is_due_soon(core.now) and (woken := self._awaken(match)):
                woken.wake()

    def _queue(self, runner: MatchRunner, left_ms: int) -> None:
        self._far.pop(runner, None)
        self._long.pop(runner, None)
        (self._long if left_ms >= LONG_WAIT_MS else self._far)[runner] = self._core.steady

    def _settle(self, runner: MatchRunner, *, is_idle: bool) -> None:
        left_ms = runner.summary.time_left(self._core.now)
        if left_ms is None or runner.is_retired:
            return
        if runner.needs_loading():
            runner.wake()
        elif not is_idle or runner.is_loading:
            self._queue(runner, left_ms)
        else:
            runner.unload()
            self.set_alarm(runner.match, left_ms)
            if not runner.watchers:
                runner.is_retired = True
                del self._runners[runner.match]
                self._index.put_to_sleep(runner.match)
