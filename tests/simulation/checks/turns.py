"""Subscribes every player to notices, and holds each turn that is announced to the stored log."""

from stakehall.messages.calls.web_push import PushSubscribers
from tests.simulation.checks.broken import KEPT, require


class TurnCheck:
    def __init__(self, happened):
        self._players = set()
        self._announced = set()
        self._happened = happened

    def on_commit(self, referee):
        self._players.update(referee.viewers)

    def on_idle(self, partition):
        """Straight to the core, so that the run's messages and their faults stay as they are."""
        partition.notices[PushSubscribers](PushSubscribers(players=tuple(self._players)))

    def on_turn(self, turn, log):
        place = f"turn {turn.number} of {turn.player} in {turn.match}"
        shown = log.snapshots(turn.version, turn.player)
        require(turn.number in map(_turn_asked, shown), KEPT, f"{place} is not in the stored log")
        key = turn.match, turn.player, shown[0]["seat"], turn.number or -turn.version
        require(key not in self._announced, KEPT, f"{place} was announced twice")
        self._announced.add(key)
        self._happened["a turn announced"] += 1


def _turn_asked(snapshot):
    """A reveal that a game over days waits for is announced as turn 0."""
    if snapshot["seat"] in snapshot["to_act"]:
        return snapshot["turn"]
    return 0 if snapshot["shuffle"] and snapshot["seat"] in snapshot["shuffle"]["awaiting"] else None
