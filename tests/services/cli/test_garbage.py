import asyncio
import gc
import weakref
from contextlib import asynccontextmanager

import pytest

from stakehall_cli.garbage import keep_collecting, loading_for_good, with_short_pauses

NO_TIME, ANY_TIME = 1e-12, float("inf")


class Cycle:
    def __init__(self):
        self.itself = self


async def a_few_periods():
    for _ in range(3):
        await asyncio.sleep(0)


@asynccontextmanager
async def collecting(full_pass_share):
    task = asyncio.create_task(keep_collecting(0, full_pass_share))
    await a_few_periods()
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])
        gc.unfreeze()


async def test_a_young_cycle_is_freed_though_the_heap_has_not_grown():
    async with collecting(NO_TIME):
        cycle = weakref.ref(Cycle())
        assert cycle()
        await a_few_periods()
        assert not cycle()


@pytest.mark.parametrize(("share", "is_freed"), [(NO_TIME, False), (ANY_TIME, True)])
async def test_an_old_cycle_is_freed_when_there_is_time_for_a_full_pass(share, is_freed):
    async with collecting(share):
        held = Cycle()
        cycle = weakref.ref(held)
        await a_few_periods()
        del held
        await a_few_periods()
        assert (cycle() is None) == is_freed


async def test_python_collects_again_once_it_is_stopped():
    async with collecting(NO_TIME):
        assert not gc.isenabled()
    assert gc.isenabled()


async def test_a_driver_is_collected_by_the_clock_only_while_it_works():
    async def work():
        await a_few_periods()
        return gc.isenabled()

    try:
        assert await with_short_pauses(work()) is False
        assert gc.isenabled()
    finally:
        gc.unfreeze()


def test_collecting_pauses_while_code_is_loaded_and_resumes_even_if_that_fails():
    with pytest.raises(ImportError), loading_for_good():
        assert not gc.isenabled()
        raise ImportError
    assert gc.isenabled()
