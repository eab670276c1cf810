import signal

import pytest

from tests.simulation.hall import VirtualHall
from tests.support.hall import HallProcess, Visitors
from tests.support.nats import nats_server


def pytest_configure():
    # A shell's background job ignores Ctrl-C, and so would every process that a test tries to interrupt.
    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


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


@pytest.fixture
def virtual_hall():
    """The cores alone, on a virtual clock: see docs/simulation.md."""
    return VirtualHall().start()
