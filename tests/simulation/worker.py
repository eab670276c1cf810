"""What each process of `make simulate` runs. A new process cannot import that from `__main__`."""

import gc
import logging
import traceback
from contextlib import nullcontext

from stakehall.service.logs import configure_logs
from tests.simulation.planted import PLANTED
from tests.simulation.run import simulate


def prepare():
    configure_logs("critical")
    logging.getLogger("stakehall.client").setLevel(logging.ERROR)  # players warn of unproven deals
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


def attempt(plant, seed):
    """The run's Summary, or the text of its failure."""
    try:
        with PLANTED[plant]() if plant else nullcontext():
            return simulate(seed)
    except Exception:
        return traceback.format_exc()
