"""Python runs this first in a process whose PYTHONPATH names this folder. See tests/support/rigging.py."""

import itertools
import os
import re
import signal
import time

if shift_ns := int(os.environ.get("RIGGED_CLOCK_MS", "0")) * 1_000_000:
    real_time_ns = time.time_ns
    time.time_ns = lambda: real_time_ns() + shift_ns

if last_request := int(os.environ.get("RIGGED_LAST_REQUEST", "0")):
    from nats.aio.client import Client

    real_request, numbers = Client.request, itertools.count(1)

    async def request(client, subject, *arguments, **options):
        is_counted = not re.search(os.environ["RIGGED_UNCOUNTED"], subject)
        if is_counted and next(numbers) > last_request:
            os.kill(os.getpid(), signal.SIGKILL)
        return await real_request(client, subject, *arguments, **options)

    Client.request = request

if segment_bytes := int(os.environ.get("RIGGED_SEGMENT_BYTES", "0")):
    from stakehall.rebuild import pages
    from stakehall.store.archive import archiver, overflow

    archiver.SEGMENT_BYTES = overflow.SEGMENT_BYTES = segment_bytes
    pages.PAGE_BYTES = segment_bytes // 10
