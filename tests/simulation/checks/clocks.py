"""Works out the clocks and offers of a two-seat board game from its inputs alone, to check snapshots."""

import orjson

from stakehall.messages.records.commits import Expired, Moved, OutageEnded
from stakehall.messages.snapshots import SPECTATOR
from tests.simulation.checks.broken import CLOCKS, require


class ClockCheck:
    def __init__(self, opened, happened):
        self._players = opened.players
        self._increment_ms = opened.play.clock.increment_ms
        self._banks = [opened.play.clock.bank_ms] * 2
        self._earlier = [self._banks.copy()]
        """The banks after each move that stands."""
        self._offers = set()
        self._to_act = []
        self._happened = happened

    def on_commit(self, before, commit, referee):
        given, place = commit.input, f"commit {commit.n} of {referee.match_id}"
        is_outage = isinstance(given, OutageEnded)
        for seat in self._to_act:
            spent_ms = max(0, commit.at - before.at - (given.lost_ms if is_outage else 0))
            self._banks[seat] = max(0, self._banks[seat] - spent_ms)
            is_flagged = not self._banks[seat]
            require(
                is_flagged or not isinstance(given, Expired), CLOCKS, f"{place} flags a seat with time left"
            )
            require(not is_flagged or not isinstance(given, Moved), CLOCKS, f"{place} moves after the flag")
        if isinstance(given, Moved):
            self._on_move(self._players.index(given.player), given.move, place)
        if is_outage:
            self._happened["an outage on a clock"] += 1
            self._happened["an outage with an offer open"] += bool(self._offers)
        shown = orjson.loads(referee.shown(SPECTATOR).json)
        self._to_act = shown["to_act"]
        require(shown["clocks"] == self._banks, CLOCKS, f"{place} shows {shown['clocks']}, not {self._banks}")
        offers = {(offer["seat"], offer["kind"]) for offer in shown["offers"]}
        require(commit.result or offers == self._offers, CLOCKS, f"{place} shows the offers {offers}")
        if commit.result:
            self._happened[commit.result.reason] += 1

    def _on_move(self, seat, move, place):
        verb, _, kind = move.partition(" ")
        if verb == "offer":
            self._offers.add((seat, kind))
        elif verb in ("accept", "decline"):
            require((1 - seat, kind) in self._offers, CLOCKS, f"{place} answers an offer that is not open")
            self._offers.remove((1 - seat, kind))
        elif move not in ("resign", "abort"):
            self._banks[seat] += self._increment_ms
            self._earlier.append(self._banks.copy())
            self._offers &= {(seat, "draw")}
        if move == "accept takeback":
            del self._earlier[-2 if self._to_act == [1 - seat] else -1 :]
            self._banks, self._offers = self._earlier[-1].copy(), set()
            self._happened["takeback"] += 1
