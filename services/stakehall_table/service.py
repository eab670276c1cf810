"""Runs a core for each partition in the shell, and makes the streams that other services may not."""

import asyncio
import math
from functools import partial

from stakehall.service.context import Context
from stakehall.service.copies.keeper import keep_copies_whole
from stakehall.service.shell import run_cores
from stakehall.service.streams import keep_streams
from stakehall.store import layout
from stakehall.store.streams import patiently
from stakehall_table.partition import Partition


async def run(context: Context) -> None:
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(keep_streams(context))
        if context.connection.replicas > 2 and context.connection.has_own_user:
            tasks.create_task(context.leases("copies", partial(keep_copies_whole, context.connection)).run())
        stored = await patiently(partial(layout.count_partitions, context.connection), math.inf)
        await run_cores(context, "table", Partition, max(context.settings.partitions, stored))
