import gc
import os
import signal
import sys
from contextlib import closing

import pytest

from tests.simulation.hall import VirtualHall
from tests.support.forked import allow_forking
from tests.support.hall import HallOnCall, Visitors
from tests.support.nats import nats_server


def pytest_configure():
    # Or every process that a test starts would compile the hall anew.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    allow_forking()
    # A shell's background job ignores Ctrl-C, and so would every process that a test tries to interrupt.
    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Two for each core, since a test of a real hall spends half of its time waiting for it."""
    return min(2 * os.cpu_count(), 8)


def pytest_collection_finish():
    # Thousands of modules and tests live for the whole run, and each full pass would look at them all.
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)


@pytest.fixture
def nats_url(tmp_path):
    with nats_server(tmp_path) as url:
        yield url


@pytest.fixture(scope="session")
def hall_on_call(tmp_path_factory):
    with closing(HallOnCall(tmp_path_factory)) as on_call:
        yield on_call


@pytest.fixture(scope="module")
def shared_hall(hall_on_call):
    """One `stakehall up` on default settings, for every test that neither stops it nor needs it empty."""
    return hall_on_call.running()


@pytest.fixture
async def hall(shared_hall):
    visitors = Visitors(shared_hall.url)
    yield visitors
    await visitors.close()


@pytest.fixture
def virtual_hall():
    """The cores alone, on a virtual clock: see docs/testing.md."""
    return VirtualHall().start()
