import asyncio
import gc
import sys
import weakref

import pytest

from stakehall_cli.garbage import keep_collecting


class Cycle:
    def __init__(self):
        self.itself = self


async def a_few_periods():
    for _ in range(3):
        await asyncio.sleep(0)


@pytest.fixture
async def collecting():
    task = asyncio.create_task(keep_collecting(period_s=0))
    await a_few_periods()
    yield task
    task.cancel()
    await asyncio.wait([task])
    gc.unfreeze()


async def test_a_young_cycle_is_freed_though_the_heap_has_not_grown(collecting):
    cycle = weakref.ref(Cycle())
    assert cycle()
    await a_few_periods()
    assert not cycle()


async def test_an_old_cycle_waits_until_the_heap_has_doubled(collecting):
    held = Cycle()
    cycle = weakref.ref(held)
    await a_few_periods()
    del held
    await a_few_periods()
    assert cycle()

    ballast = [object() for _ in range(2 * sys.getallocatedblocks())]
    await a_few_periods()
    assert not cycle()
    del ballast


async def test_python_collects_again_once_it_is_stopped(collecting):
    assert not gc.isenabled()
    collecting.cancel()
    await asyncio.wait([collecting])
    assert gc.isenabled()
