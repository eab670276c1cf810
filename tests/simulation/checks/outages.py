"""Holds the time that each match is given back to the time that its partition was really away."""

from dataclasses import dataclass, replace

from stakehall.engine.clocks import SHORT_TURN_MS
from stakehall.messages.names import partition_of
from stakehall.messages.records.commits import OutageEnded, Stopped
from tests.simulation.checks.broken import TIME, require

IN_FLIGHT_MS = 8000
"""The longest that a page can be on its way."""
UNMARKED_MS = 2 * IN_FLIGHT_MS
"""For each start: how long the core before it may have run without its mark saying so."""


@dataclass
class Absence:
    """A partition's totals since the run began."""

    down_ms: int = 0
    starts: int = 0
    down_since: int | None = 0


class OutageCheck:
    def __init__(self, hall):
        self._hall = hall
        self._partitions = {share: Absence() for service, share in hall.shares if service == "table"}
        self._at_last_commit = {}
        self._steps = []

    def on_leaders(self):
        steady = self._hall.scheduler.steady
        for share, absence in self._partitions.items():
            is_served = any(replica.is_serving for replica in self._hall.shares["table", share])
            if is_served and absence.down_since is not None:
                absence.down_ms += steady - absence.down_since
                absence.down_since = None
            elif not is_served and absence.down_since is None:
                absence.down_since = steady

    def on_start(self, share):
        self._partitions[share].starts += 1

    def on_clock_step(self, step_ms):
        self._steps.append((self._hall.scheduler.steady, step_ms))

    def on_commit(self, match, before, commit):
        now = self._partitions[partition_of(match)]
        then, stored_at = self._at_last_commit.get(match, (None, 0))
        self._at_last_commit[match] = replace(now), self._hall.scheduler.steady
        if not before or before.due is None:
            return
        given, place = commit.input, f"commit {commit.n} of {match}"
        down_ms = now.down_ms - then.down_ms
        forward_ms = sum(ms for at, ms in self._steps if ms > 0 and at >= stored_at - UNMARKED_MS)
        back_ms = -sum(ms for _, ms in self._steps if ms < 0)
        most = down_ms + forward_ms + UNMARKED_MS * (1 + now.starts - then.starts)
        if isinstance(given, Stopped) and given.reason == "outage":
            is_long = most > self._hall.configuration.settings.max_outage
            is_void_hand = isinstance(before.input, OutageEnded)
            require(is_long or is_void_hand, TIME, f"{place} calls it off after {down_ms} ms away")
            return
        lost_ms = given.lost_ms if isinstance(given, OutageEnded) else 0
        what = f"{place} gives back {lost_ms} ms after {down_ms} ms away"
        require(lost_ms >= down_ms - IN_FLIGHT_MS - back_ms, TIME, what)
        # A deadline that passed while the match could not be read rightly gives back the whole turn.
        if before.due - before.at >= SHORT_TURN_MS and commit.at < before.due:
            require(lost_ms <= most, TIME, what)

    def check_nothing_is_frozen(self, partition):
        for match, summary in [*partition.index.live.items(), *partition.index.sleepers()]:
            if (left_ms := summary.time_left(partition.now)) is not None:
                most = summary.due - summary.at + UNMARKED_MS
                require(left_ms <= most, TIME, f"{match} must wait {left_ms} ms for its next deadline")
