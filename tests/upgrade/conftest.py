import pytest

from tests.upgrade.deployment import Deployment


@pytest.fixture
def cluster(tmp_path):
    with Deployment(tmp_path) as deployment:
        yield deployment
