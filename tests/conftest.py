import pytest

from tests.support.hall import HallProcess, Visitors
from tests.support.nats import nats_server


@pytest.fixture
def nats_url(tmp_path):
    with nats_server(tmp_path) as url:
        yield url


@pytest.fixture(scope="session")
def shared_hall(tmp_path_factory):
    """One `stakehall up` on default settings, for every test that neither stops it nor needs it empty."""
    with HallProcess(tmp_path_factory.mktemp("hall")) as process:
        yield process


@pytest.fixture
async def hall(shared_hall):
    visitors = Visitors(shared_hall.url)
    yield visitors
    await visitors.close()
