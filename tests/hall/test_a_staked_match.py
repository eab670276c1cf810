"""The main job, as two players would do it."""

from stakehall.client import Balance
from tests.support.folders import lay_out
from tests.support.hall import eventually, play_out, services_on, start_match


def by_seat(snapshot):
    """Seat 0 stacks column a. Seat 1 goes round the others, and so never lines up four."""
    return "a" if snapshot.seat == 0 else "bdf"[snapshot.turn % 3]


async def test_two_people_sign_up_and_the_winner_is_paid_the_pot_less_the_fee(hall):
    ann, bob = hall.client(), hall.client()
    await ann.sign_up("Ann-plays", "a long password")
    await bob.sign_up("bob_plays", "another password")
    match = await start_match([ann, bob], stake=100)
    assert await ann.wallet() == Balance(available=900, held=100)

    ending, _ = await play_out(match, [ann, bob], by_seat)

    assert (ending.state, ending.players) == ("ended", ["Ann-plays", "bob_plays"])
    assert (ending.result.winners, ending.result.payouts, ending.result.fee) == ([0], [190, 0], 10)
    assert await ann.wallet() == Balance(available=1090, held=0)
    assert await bob.wallet() == Balance(available=900, held=0)
    steps = await bob.history(match)
    assert [step.version for step in steps] == list(range(1, ending.version + 1))
    assert steps[-1].view == ending.view


async def test_a_match_that_nobody_touches_is_played_out_and_settled(nats_url, tmp_path):
    modules = lay_out(tmp_path / "modules", {"four_in_a_row/config.yml": "turn_time: 20ms"})
    async with services_on(nats_url, tmp_path, modules=modules) as (_, hall):
        match, players = await hall.match(stake=100)

        async def ended():
            return (await hall.spectator.match(match)).result

        result = await eventually(ended)
        wallets = [await player.wallet() for player in players]
        assert wallets == [Balance(available=900 + payout, held=0) for payout in result.payouts]
        assert sum(result.payouts) + result.fee == 200
