from unittest.mock import patch

import pytest

from tests.support.cluster import running_cluster
from tests.support.forked import popen
from tests.support.hall import Visitors


@pytest.fixture(scope="package", autouse=True)
def forked_members():
    with patch("deploy.local.member.Popen", popen):
        yield


@pytest.fixture(scope="package")
def cluster(tmp_path_factory):
    """A test leaves it with one replica of each service, all running."""
    folder = tmp_path_factory.mktemp("cluster")
    with running_cluster(
        folder, log_level="debug", lease_time="4s", bot_pace="10ms", lobby_shards="2"
    ) as running:
        yield running


@pytest.fixture
async def hall(cluster):
    visitors = Visitors(cluster.url)
    yield visitors
    await visitors.close()
