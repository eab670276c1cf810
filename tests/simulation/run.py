"""One seeded run: a crowd plays through faults, the faults stop, and everything must come out right."""

from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass
from random import Random
from unittest.mock import patch

from tests.simulation.checks.broken import SETTLES, require
from tests.simulation.checks.ending import check_audit, check_ending, unsettled
from tests.simulation.checks.observer import Observer
from tests.simulation.checks.outages import IN_FLIGHT_MS
from tests.simulation.club import MEMBERS, open_club
from tests.simulation.hall import HOUR, MINUTE, SECOND, VirtualHall
from tests.simulation.mishaps import Mishaps
from tests.simulation.people import QUEUERS, SLOW_GAME, Crowd, Queuer, SimulatedPlayer
from tests.simulation.races import RACERS, Racers
from tests.simulation.shuffles import simulate_later_deck, simulate_shuffle

PLAY_MS = (8 * SECOND, 16 * SECOND, 24 * SECOND)
SETTLE_WITHIN_MS = 3 * MINUTE

SMALL_LIMITS = {
    "stakehall.core.base.FULL_PAGE_BYTES": 1500,
    "stakehall.core.wallet_client.MAX_UNBOOKED": 2,
    "stakehall_matchmaking.state.PAST_TABLES_KEPT": 1,
    "stakehall_matchmaking.tournaments.logbook.CLOSED_KEPT": 1,
    "stakehall_matchmaking.tournaments.next_rounds.MOST_PAIRED_AT_ONCE": 0,
    "stakehall_matchmaking.tournaments.state.PAST_LISTED": 1,
    "stakehall_table.index.SETTLED_KEPT": 1,
    "stakehall_table.partition.FINISHED_KEPT": 1,
    "stakehall_table.sleep.IDLE_MS": 2 * SECOND,
    "stakehall_table.sleep.LONG_WAITS_LOADED": 1,
    "stakehall.messages.packed.CHUNK_ENTRIES": 2,
    "stakehall.messages.open_escrows.Escrows.most_recent": 1,
}
"""A run lowers some of these, to reach in seconds what a real hall reaches in days."""
BRISK = {
    SLOW_GAME: dict(turn_time="1d"),
    "tictactoe": dict(turn_time="3s"),
    "uno": dict(turn_time="3s", start_delay="2s"),
    "liars_dice": dict(turn_time="3s", reveal_time="300ms", dice=2),
    "rock_paper_scissors": dict(turn_time="2s", round_pause="200ms"),
    "twenty_one": dict(turn_time="3s"),
    "hot_potato": dict(min_fuse="2s", max_fuse="4s", round_pause="200ms", max_head_start="1s"),
    "poker_room": dict(turn_time="2s", hand_pause="200ms", runout_pause="50ms", rabbit_time="50ms")
    | dict(equity_samples=100, away_limit="10s", kick_block="3s"),
}


@dataclass(frozen=True)
class Summary:
    trace: str
    """A hash of every page and every answer. A seed always gives the same."""
    happened: Counter


def simulate(seed):
    """Raises Broken, or whatever a core raises."""
    chance = Random(f"limits {seed}")
    with ExitStack() as stack:
        for name, value in SMALL_LIMITS.items():
            if chance.random() < 0.5:
                stack.enter_context(patch(name, value))
        save_every, shards = chance.choice([5, 20, 100]), chance.choice([1, 1, 2, 3])
        summary = _run(seed, save_every, shards, chance.choice(PLAY_MS))
    summary.happened[f"{simulate_shuffle(seed)} away in a shuffle"] += 1
    simulate_later_deck(seed)
    return summary


def _run(seed, save_every, shards, play_ms):
    hall = VirtualHall(
        seed, save_every=save_every, house_stakes_bots=True, rate_limits=False, lobby_shards=shards
    )
    for game, values in BRISK.items():
        hall.edit(game, **values)
    observer = Observer(hall)
    hall.start()
    slow_match, (thinker, _) = hall.match(SLOW_GAME)
    hall.idle(2 * HOUR)
    crowd, mishaps = Crowd(hall, observer, seed), Mishaps(hall, observer, seed)
    crowd.matches.append(slow_match)
    crowd.start("racers", Racers(crowd, "racers").live())
    if seed % 2:
        open_club(crowd)
    for name in QUEUERS if shards > 1 else ():
        crowd.start(name, Queuer(crowd, name).live())
    if seed % 3 == 0:
        hall.scheduler.after(play_ms // 3, mishaps.add_lobby_shard)
    hall.wait(play_ms)
    mishaps.stop()
    crowd.is_closing = True
    hall.wait(IN_FLIGHT_MS)
    for name in (*crowd.names, thinker.name):  # a call that was delayed may have seated them again
        crowd.start(name, SimulatedPlayer(crowd, name).go_home())
    for _ in range(SETTLE_WITHIN_MS // SECOND):
        hall.wait(SECOND)
        if not (problem := "a player still waits" if crowd.present else unsettled(observer)):
            break
    require(not problem, SETTLES, problem)
    hall.wait(2 * SECOND)
    check_ending(hall, observer, [*crowd.names, *RACERS, *MEMBERS, *QUEUERS, thinker.name])
    check_audit(hall, observer)
    return Summary(observer.trace.hexdigest()[:16], observer.happened + Counter(hall.faults.counts))
