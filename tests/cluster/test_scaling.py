"""Replicas come and go on three nodes, under a match in play."""

import signal

from deploy.local.probes import until_ready
from stakehall.messages.calls.replicas import Alive
from stakehall.service.roster import Roster
from stakehall.transport.bus import Bus
from tests.support.cluster import linked
from tests.support.hall import eventually


def spread(roster, service):
    """How many partitions each replica serves, once every one is served exactly once."""
    served = [alive.serving for alive in roster.replicas(service)]
    is_whole = sorted(share for shares in served for share in shares) == list(range(roster.shares(service)))
    return sorted(map(len, served)) if is_whole else None


async def test_partitions_follow_replicas_as_they_join_leave_die_and_multiply(cluster, hall):
    match, players = await hall.match("chess")
    roster = Roster(silence_s=3)

    async def spread_is(**spreads):
        await eventually(lambda: all(spread(roster, name) == counts for name, counts in spreads.items()))

    async def a_move_is_stored():
        mover = players[(await hall.spectator.match(match)).to_act[0]]
        before = await mover.match(match)
        assert (await mover.move(match, before.legal[0])).moves == before.moves + 1

    async with linked(cluster, "auditor") as link:
        with Bus(link).hearing(Alive, roster.hear):
            extras = leaver, victim, clock = [cluster.add(service) for service in ("table", "table", "clock")]
            try:
                cluster.start()
                await until_ready(cluster)
                await spread_is(table=[2, 3, 3], clock=[0, 1])
                await a_move_is_stored()

                leaver.send(signal.SIGTERM)
                assert leaver.wait() == 0
                await spread_is(table=[4, 4])
                await a_move_is_stored()

                for member in (victim, clock):
                    member.send(signal.SIGKILL)
                await spread_is(table=[8], clock=[1])
                await a_move_is_stored()

                # The first replica to hear of more partitions tells the others.
                leaver.environment["STAKEHALL_PARTITIONS"] = "10"
                leaver.start()
                await spread_is(table=[5, 5])
                await a_move_is_stored()
            finally:
                for member in extras:
                    member.send(signal.SIGTERM)
                    member.wait()
                    cluster.members.remove(member)
            await spread_is(table=[10])
