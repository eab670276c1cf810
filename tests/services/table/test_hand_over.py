"""The real services on a real NATS. The other files here test the same decisions on the cores alone."""

from stakehall.client import Balance
from tests.support.audit import assert_clean_audit
from tests.support.hall import eventually, services_on
from tests.support.lobby import CORE


async def test_a_match_is_played_and_paid_across_a_hand_over_of_its_partition_and_the_wallet(
    nats_url, tmp_path
):
    async with services_on(nats_url, tmp_path, CORE) as (services, hall):
        match, mover = await hall.match_and_mover(stake=100)
        before = await mover.move(match, "d")

        await services.start("table:2", "wallet:2")
        await services.stop("table", "wallet")

        after = await mover.match(match)
        assert (after.moves, after.turn, after.events[0]["type"]) == (1, before.turn, "resumed")
        await mover.move(match, "resign")

        async def is_paid():
            return await mover.wallet() == Balance(available=900, held=0)

        await eventually(is_paid)
    await assert_clean_audit(nats_url, matches=1, live=0, held=0)
