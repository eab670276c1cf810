"""Every way to run a hall uses one nats-server release, with all of its cores and all of its disk."""

import re

import httpx

from deploy.local.cluster import ROOT
from deploy.local.member import HOST
from stakehall.local.release import VERSION
from stakehall.nats_version import OLDEST_NATS


def test_the_images_are_of_the_release_that_is_fetched():
    assert tuple(map(int, VERSION[1:].split("."))) >= OLDEST_NATS
    for file in ("docker-compose.yml", "deploy/kubernetes/nats.yaml"):
        text = (ROOT / file).read_text()
        assert re.findall(r"image: nats:(\S+)-alpine", text) == [VERSION[1:]]
        assert "GOMAXPROCS" not in text


def test_the_nodes_sync_every_write_and_may_fill_their_disks(cluster):
    with httpx.Client(trust_env=False) as web:
        reports = [web.get(f"http://{HOST}:{node.probe_port}/jsz").json() for node in cluster.of("nats")]

    settings = [(each["config"]["sync_always"], each["config"]["max_storage"] > 10**15) for each in reports]
    assert settings == [(True, True)] * 3
