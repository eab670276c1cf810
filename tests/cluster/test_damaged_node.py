"""A node whose disk has lost pages says that it is healthy, and may lead their journal."""

import random
import signal
from functools import partial

import orjson
import pytest

from benchmarks.chaos.copies import until_copies_agree
from benchmarks.chaos.faults.disks import HARMS
from deploy.local.cluster import Cluster
from deploy.local.probes import until_ready
from stakehall.service.copies.keeper import keep_copies_whole
from stakehall.service.leases import Lease
from stakehall.store.journal import Journal
from stakehall.store.streams import patiently
from stakehall.transport.waiting import alongside
from tests.support.cluster import linked
from tests.support.hall import eventually

PAGES = 40


async def hand_lead_to(node, stream):
    async def leads():
        body = orjson.dumps({"placement": {"preferred": node.name}})
        if (await patiently(stream.info, 60)).cluster.leader == node.name:
            return True
        stream.connection.post(f"$JS.API.STREAM.LEADER.STEPDOWN.{stream.name}", body, "_INBOX.table.unread")
        return False

    await eventually(leads)


@pytest.mark.long
@pytest.mark.parametrize("harm", HARMS)
async def test_every_page_is_read_and_the_damaged_copy_is_replaced(tmp_path, harm):
    with Cluster(tmp_path) as cluster:
        for node in cluster.of("nats"):
            node.start()
        await until_ready(cluster)
        async with linked(cluster, "table") as link:
            link.store_timeout_s, journal = 10, Journal(link, "table.0")
            await journal.ensure()
            for at in range(PAGES):
                await journal.append(at, [b"key 0 {}"])
            await until_copies_agree(cluster)
            node.send(signal.SIGTERM)
            node.wait()
            (block,) = node.folder.glob(f"jetstream/*/streams/{journal.stream.name}/msgs/*.blk")
            harm(block, random.Random(1))
            (label := block.parents[1] / "the damaged copy").touch()
            node.start()
            await until_ready(cluster)
            await hand_lead_to(node, journal.stream)

            async def stored():
                return [await patiently(partial(journal.stream.get, n + 1), 60) for n in range(PAGES)]

            assert None in await stored()

            async with alongside(keep_copies_whole(link, Lease(0, lambda: None))):
                reader = Journal(link, "table.0")
                assert all([await patiently(partial(reader.page, n + 1), 60) for n in range(PAGES)])
                await eventually(lambda: not label.exists())
                await until_copies_agree(cluster)
            await hand_lead_to(node, journal.stream)
            assert all(await stored())
