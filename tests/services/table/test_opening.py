"""However often and however wrongly a match is begun, it is opened once, from its own proposal."""

from stakehall.messages.calls.table import Begin
from tests.support.hall import refusal_of, services_on
from tests.support.stored import commits_of, entries_of


async def test_a_begin_that_comes_again_at_a_new_replica_opens_nothing_more(nats_url, tmp_path):
    async with services_on(nats_url, tmp_path) as (services, hall), services.context() as context:
        match, mover = await hall.match_and_mover()
        await mover.move(match, "d")
        (proposal,) = await entries_of(context.connection, match)
        await services.stop("clock", "table")
        await services.start("table")

        begun = await context.bus.call(Begin(match=match, proposed_seq=proposal.seq), 60)
        await mover.move(match, "resign")

        commits = await commits_of(context.connection, match)
        assert [commit.input.type for commit in commits] == ["opened", "moved", "resumed", "moved"]
        assert begun.batch == commits[0].input.batch
        assert (await mover.wallet()).available == 990


async def test_a_match_cannot_be_opened_on_the_stakes_of_another(nats_url, tmp_path):
    async with services_on(nats_url, tmp_path) as (services, hall), services.context() as context:
        match, _ = await hall.match()
        (proposal,) = await entries_of(context.connection, match)

        refusal = await refusal_of(context.bus.call(Begin(match="0-other", proposed_seq=proposal.seq), 60))

        assert (refusal.code, await commits_of(context.connection, "0-other")) == ("not_found", [])
