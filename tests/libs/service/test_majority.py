import asyncio

import pytest
from nats.js import api

from stakehall.service.majority import MOST_UNANSWERED, stay_with_majority
from stakehall.store.streams import Stream
from stakehall.transport.connection import Connection
from stakehall.transport.waiting import alongside
from tests.support.hall import eventually


@pytest.mark.parametrize(("silent_s", "leaves"), [((0.5, 60), False), ((5, 5), True), ((0, 0), True)])
async def test_a_node_is_left_when_no_follower_answers_its_leaders(nats_url, monkeypatch, silent_s, leaves):
    """A follower that has never been heard has been silent for 0 s."""
    asked, peers = [], [api.PeerInfo(active=int(each * 10**9)) for each in silent_s]

    async def info(stream):
        asked.append(stream.name)
        return api.StreamInfo(stream.config, None, cluster=api.ClusterInfo("a", replicas=peers))

    monkeypatch.setattr(Stream, "info", info)
    monkeypatch.setattr("stakehall.service.majority.ASK_EVERY_S", 0.001)
    connection = Connection([nats_url], "test", replicas=3)
    async with connection.running(), alongside(stay_with_majority(connection)), asyncio.timeout(60):
        await eventually(lambda: len(asked) > 4 * MOST_UNANSWERED)
        assert bool(connection.client.stats["reconnects"]) == leaves
