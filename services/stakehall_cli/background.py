"""The start of a process that does one job for `up`, such as a backup."""

import os
import pickle
import sys
import threading
from typing import Any

from stakehall.service.logs import configure_logs


def take_job() -> Any:
    """Unpickles it from standard input. The process stops if that closes, as it does when the hall dies."""
    os.nice(10)
    os.umask(0o077)
    configure_logs("error")
    job = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_stop_with_the_hall, daemon=True).start()
    return job


def _stop_with_the_hall() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)
