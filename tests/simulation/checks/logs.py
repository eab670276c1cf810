"""Replays each commit as it is stored, and holds every snapshot that is sent to those replays."""

import re
from collections import defaultdict

import orjson

from stakehall.messages.records.commits import Commit, Moved
from stakehall.messages.records.privacy import ADMIN
from stakehall.messages.snapshots import SPECTATOR
from stakehall.referee.replay import Replayer
from tests.simulation.checks.broken import KEPT, REPLAYS, SECRETS, require

_UNIX_TIME = re.compile(rb"\b\d{13}\b")


class StoredLog:
    """One match or room, as far as it is stored."""

    def __init__(self, match, catalog):
        self.match = match
        self.last = None
        self.seeds = []
        self._replayer = Replayer(catalog)
        self._moves = set()
        self._events = {}
        self._shown = defaultdict(lambda: defaultdict(set))
        """By version and viewer. In a room, a private commit changes a snapshot and not its version."""

    @property
    def referee(self):
        return self._replayer.referee

    def take(self, data):
        commit, before = Commit.decode(data), self.referee
        place = f"commit {commit.n} of {self.match}"
        follows = (commit.n - 1, commit.prev) == ((before.head.n, before.head.hash) if before else (0, ""))
        require(follows, REPLAYS, f"{place} does not follow the one stored before it")
        referee = self._replayer.take(commit, data)
        require(not referee.mismatch, REPLAYS, f"{place} replays otherwise: {referee.mismatch}")
        reason = commit.result.reason if commit.result else getattr(commit.input, "reason", "")
        require(reason not in ("replay_mismatch", "rules_error"), REPLAYS, f"{place} stops it for {reason}")
        if isinstance(commit.input, Moved):
            self._moves.add((commit.input.player, commit.input.id))
        if seed := getattr(commit.input, "seed", None):
            self.seeds.append(seed.encode())
        self._events.setdefault(referee.version, commit.events)
        for viewer in (SPECTATOR, *referee.viewers):
            self._shown[referee.version][viewer].add(referee.shown(viewer).json)
        self.last = commit

    def snapshots(self, version, viewer):
        return [orjson.loads(each) for each in self._shown.get(version, {}).get(viewer, ())]

    def check_acknowledged(self, move):
        is_stored = (move.player, move.id) in self._moves
        require(is_stored, KEPT, f"move {move.id} in {self.match} was acknowledged before it was stored")

    def check_shown(self, viewer, json):
        snapshot = orjson.loads(json)
        version, seat = snapshot["version"], snapshot["seat"]
        place = f"version {version} of {self.match}"
        require(version in self._shown, KEPT, f"{place} was shown before it was stored")
        may_know = not self.referee.privacy or viewer == ADMIN or viewer in self.referee.seated
        require(may_know, SECRETS, f"{viewer!r} was shown {place}, which is private")
        is_own = seat is None or snapshot["players"][seat] == viewer
        require(is_own, SECRETS, f"{viewer!r} was shown {place} from another's seat")
        allowed = [each.data for each in self._events[version] if each.to is None or seat in each.to]
        require(snapshot["events"] == allowed, SECRETS, f"{viewer!r} was shown other events in {place}")
        if not snapshot["result"]:
            require(not any(seed in json for seed in self.seeds), SECRETS, f"{place} shows its seed")
        views = self._shown[version]
        stored = views.get(viewer) or views[SPECTATOR]
        is_same = json in stored or _timeless(json) in map(_timeless, stored)
        require(is_same, SECRETS, f"{viewer!r} was shown {place} otherwise than its log gives it")


def _timeless(json):
    """After a step back of the wall clock, a snapshot's times are not the log's."""
    return _UNIX_TIME.sub(b"", json)
