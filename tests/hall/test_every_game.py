"""Each game, through a running hall to its payout."""

import asyncio
from random import Random

import pytest

from stakehall.client import Balance
from stakehall.engine import Catalog
from tests.support.audit import assert_clean_audit
from tests.support.folders import lay_out
from tests.support.hall import HallProcess, Visitors, play_out

STAKE = 100
SEAT_COUNTS = {
    module.id: module.config.rules.seat_counts for module in Catalog.bundled() if not module.is_room
}
TABLES = [(game, seats) for game, counts in SEAT_COUNTS.items() for seats in counts[:2]]
BRISK = {
    "battleship": "fleet: 5, 4",
    "dice_duel": "round_pause: 5ms",
    "escoba": "hand_pause: 5ms\npoints: 7",
    "high_card": "deal_time: 5ms\npeek_time: 5ms\nround_pause: 5ms",
    "hot_potato": "min_fuse: 100ms\nmax_fuse: 400ms\ncatch_time: 5ms\nmax_head_start: 5ms\nround_pause: 5ms",
    "liars_dice": "reveal_time: 5ms",
    "memory": "reveal_time: 5ms",
    "poker": "hand_pause: 5ms\nrunout_pause: 5ms\nturn_time: 100ms\nstarting_points: 40\nhands_per_level: 1",
    "reflexes": "min_wait: 5ms\nmax_wait: 20ms\nround_pause: 5ms",
    "rock_paper_scissors": "round_pause: 5ms",
    "truco": "hand_pause: 5ms\npoints: 5",
}


@pytest.fixture
def process(tmp_path):
    modules = lay_out(tmp_path / "modules", {f"{game}/config.yml": keys for game, keys in BRISK.items()})
    with HallProcess(tmp_path, "--modules", modules, house_stakes_bots=True) as process:
        yield process


async def play_for_the_pot(hall, game, seats):
    """People who move at random, and a bot in the last seat."""
    people, chance = await hall.players(seats - 1), Random(game)
    table = await people[0].open_table(game, STAKE, seats=seats)
    for person in people[1:]:
        await person.join(table.id)
    table = await people[0].seat_bots(table.id)

    ending, *_ = await play_out(table.match, people, lambda snapshot: chance.choice(snapshot.legal))

    assert bool(ending.shuffle) == Catalog.bundled().module(game).game.has_chance, game
    result, pot = ending.result, STAKE * seats
    assert (ending.state, ending.bots) == ("ended", [seats - 1]), game
    if result.winners:
        assert result.fee == pot // 20, game
        assert [seat for seat, chips in enumerate(result.payouts) if chips] == result.winners, game
        assert sum(result.payouts) == pot - result.fee, game
    else:
        assert (result.payouts, result.fee) == ([STAKE] * seats, 0), game
    for person, chips in zip(people, result.payouts, strict=False):
        assert await person.wallet() == Balance(available=1000 - STAKE + chips, held=0), game
    return result


async def test_every_game_is_played_to_its_payout_with_a_clean_audit(process):
    hall = Visitors(process.url, pledges=True)
    try:
        results = await asyncio.gather(*(play_for_the_pot(hall, *table) for table in TABLES))
    finally:
        await hall.close()

    pairs = results[TABLES.index(("truco", 4))]
    assert pairs.payouts in ([190, 0, 190, 0], [0, 190, 0, 190])
    assert "bot.py failed" not in process.log_file.read_text()
    await assert_clean_audit(process.data, matches=len(TABLES), live=0, held=0)
