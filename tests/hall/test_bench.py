import json

import pytest

from deploy.local.member import free_port
from stakehall.bench import measure
from stakehall.bench.hall import BenchHall
from stakehall.bench.load import Load, LoadPlan
from stakehall.engine import UnknownGame
from stakehall.local import LocalError
from stakehall.referee import MatchReferee
from tests.support.hall import ADMIN_TOKEN, eventually, refusal_of, services_on, stakehall
from tests.support.served_rooms import NEEDED


def test_bench_measures_a_hall_of_its_own(tmp_path):
    plot = tmp_path / "latency.svg"
    done = stakehall("bench", "--matches", 2, "--seconds", 2, "--warm-up", 0, "--json", "--plot", plot)
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    assert report["moves"] == report["games"]["four_in_a_row"]["moves"] > 0
    assert 0 < report["latency_ms"]["p50"] <= report["latency_ms"]["p99"]
    assert (report["sockets"], report["refusals"]) == (4, {})
    assert f"{report['latency_ms']['p100']:,.2f} ms" in plot.read_text()


async def test_a_mix_is_played_at_a_fixed_rate_and_broke_players_are_replaced(shared_hall):
    load = Load(
        shared_hall.url, ADMIN_TOKEN, LoadPlan(("four_in_a_row", "tictactoe"), 2, rate=500, stake=1000)
    )
    async with load.running():
        tally = load.floor.tally
        await eventually(lambda: tally.matches_ended > 3 and len(tally.latencies_ms) == 2)
    assert set(tally.latencies_ms) == {"four_in_a_row", "tictactoe"}


def test_a_game_that_made_no_move_is_listed_all_the_same(shared_hall):
    flags = "--game", "chess,high_card", "--matches", 2, "--seconds", 2, "--warm-up", 0
    done = stakehall("bench", *flags, "--url", shared_hall.url, "--token", ADMIN_TOKEN)
    assert done.returncode == 0, done.stderr
    assert ["high_card", "0", "0"] in [line.split() for line in done.stdout.splitlines()]


async def test_a_wrong_token_or_game_is_named(shared_hall):
    refusal = await refusal_of(measure.run(BenchHall(shared_hall.url, "wrong"), LoadPlan(matches=2), 1))
    assert refusal.code in ("unauthorized", "forbidden")
    with pytest.raises(UnknownGame, match="darts"):
        await measure.run(BenchHall(shared_hall.url, ADMIN_TOKEN), LoadPlan(("darts",)), 1)


async def test_an_address_that_is_no_hall_is_named(shared_hall):
    for url, cause in (
        (f"http://127.0.0.1:{free_port()}", "cannot reach"),
        (f"{shared_hall.url}/docs#", "does not answer"),
    ):
        with pytest.raises(LocalError, match=f"{cause}.*--url"):
            await measure.run(BenchHall(url, ADMIN_TOKEN), LoadPlan(), 1)


async def test_a_view_is_made_once_however_many_watch(nats_url, tmp_path, monkeypatch):
    made, build = [], MatchReferee._snapshot

    def counted(referee, seat, *rest):
        shown = build(referee, seat, *rest)
        made.append((referee.match_id, shown.version, seat))
        return shown

    monkeypatch.setattr(MatchReferee, "_snapshot", counted)
    async with services_on(nats_url, tmp_path, NEEDED) as (services, _):
        load = Load(services.url, ADMIN_TOKEN, LoadPlan(matches=1, rate=20, spectators=100))
        async with load.running():
            await eventually(lambda: load.floor.tally.spectator_frames >= 500)
    assert len(made) == len(set(made))
    assert 5 <= sum(seat is None for _, _, seat in made) < 500
