"""How late the hall meets turn deadlines that fall close together.

One move in each match, evenly spread, sets its next deadline. Lateness runs from that deadline until a player
has the automatic move on their socket, so it includes the synced write. With --flags each match is on a
clock, and lateness runs until a player is told that it has been lost on time.
"""

import asyncio
import time
from argparse import ArgumentParser, Namespace
from contextlib import suppress

from stakehall.bench.hall import own_hall
from stakehall.bench.load import Load, LoadPlan
from stakehall.bench.measure import percentiles
from stakehall.bench.pace import MovePace, Mover
from stakehall.bench.player import State

WITHIN_MS = 100
PATIENCE_S = 10


class Stopwatch(MovePace):
    """Also the pace: nobody moves until `set_deadlines` says so."""

    def __init__(self, matches: int, *, flags: bool) -> None:
        self.deadlines: dict[str, State] = {}
        """By match, the state that set it."""
        self.late_ms: dict[str, float] = {}
        self.all_ready, self.all_met = asyncio.Event(), asyncio.Event()
        self._matches = matches
        self._to_act: dict[str, Mover] = {}
        self._match = ""
        self._flags = flags
        self._is_opening = False

    def on_state(self, state: State) -> None:
        self._match = match = state["match"]
        self._is_opening = self._flags and not state["moves"]
        if "ack" in state:
            self.deadlines[match] = state
        elif (setter := self.deadlines.get(match)) and (
            (state["result"] or {}).get("reason") == "time"
            if self._flags
            else state["moves"] > setter["moves"]
        ):
            self.late_ms.setdefault(match, 1000 * time.time() - setter["deadline"])
            if len(self.late_ms) == self._matches:
                self.all_met.set()

    def offer(self, mover: Mover) -> None:
        """It follows the state that gave them the turn."""
        if self._is_opening:  # a flag loses only once both have moved
            mover.move(time.perf_counter())
            return
        self._to_act[self._match] = mover
        if len(self._to_act) == self._matches:
            self.all_ready.set()

    async def set_deadlines(self, over_s: float) -> None:
        began = time.perf_counter()
        for number, match in enumerate(list(self._to_act)):
            due = began + over_s * number / self._matches
            if due > time.perf_counter():
                await asyncio.sleep(max(0.001, due - time.perf_counter()))
            self._to_act[match].move(due)


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("--matches", type=int, default=5000, help="with one deadline each")
    parser.add_argument("--seconds", type=float, default=10, help="over which they fall")
    parser.add_argument("--turn", type=int, help="seconds for a turn, instead of the game's own")
    parser.add_argument(
        "--flags", type=int, metavar="BANK", help="seconds on each clock; setting up must take less"
    )


async def run(options: Namespace) -> None:
    watch = Stopwatch(options.matches, flags=bool(options.flags))
    terms = {"clock": f"{options.flags}s"} if options.flags else {}
    plan = LoadPlan(matches=options.matches, options=terms, plays_again=False)
    async with own_hall() as hall:
        load = Load(hall.url, hall.admin_token, plan, watch)
        load.floor.on_state = watch.on_state
        if options.turn:
            edit = {"set": {"turn_time": f"{options.turn}s"}}
            await load.http.ask("PATCH", "/v1/admin/settings/four_in_a_row", hall.admin_token, edit)
        turn_ms = (await load.http.ask("GET", "/v1/games/four_in_a_row"))["config"]["turn_time"]
        async with load.running():
            await watch.all_ready.wait()
            await watch.set_deadlines(options.seconds)
            with suppress(TimeoutError):
                async with asyncio.timeout((options.flags or turn_ms / 1000) + PATIENCE_S):
                    await watch.all_met.wait()
    times = [state["deadline"] for state in watch.deadlines.values()]
    late_ms = sorted(watch.late_ms.values())
    print(f"{len(times):,} deadlines over {(max(times) - min(times)) / 1000:.1f} s, {len(late_ms):,} met")
    print("Late by, in ms: " + ", ".join(f"{name} {ms:.1f}" for name, ms in percentiles(late_ms).items()))
    print(f"{sum(ms <= WITHIN_MS for ms in late_ms) / len(times):.2%} within {WITHIN_MS} ms")
