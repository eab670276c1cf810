"""Ways of waiting that asyncio lacks."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any, TypeVar

T = TypeVar("T")

_CANCEL_AGAIN_S = 0.25


async def wait_or_timeout(event: asyncio.Event, seconds: float | None) -> None:
    """Returns at the earlier of the two. The event is left as it is."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()


async def first_answer(ask: Callable[[], Coroutine[Any, Any, T]], again_after_s: float) -> T:
    """Asks again and again, in case a question was lost, until any one of them returns or raises."""
    asked: list[asyncio.Task[T]] = []
    try:
        while True:
            asked.append(asyncio.create_task(ask()))
            done, _ = await asyncio.wait(asked, timeout=again_after_s, return_when=asyncio.FIRST_COMPLETED)
            if done:
                return min(done, key=lambda task: task.exception() is not None).result()
    finally:
        for task in asked:
            task.cancel()
            task.add_done_callback(lambda ended: ended.cancelled() or ended.exception())


@asynccontextmanager
async def alongside(work: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    """Runs a task for as long as the block. If it fails, the block is cancelled and its error is raised.

    Unlike a TaskGroup, it wraps no error in a group.
    """
    task, scope = asyncio.create_task(work), asyncio.timeout(None)

    def on_done(_: object) -> None:
        if not task.cancelled() and task.exception() and is_inside:
            scope.reschedule(0)

    is_inside = True
    task.add_done_callback(on_done)
    try:
        async with scope:
            yield
    except TimeoutError:
        if scope.expired():
            task.result()
        raise
    finally:
        is_inside = False
        await stop_task(task)


@contextmanager
def keeping_cancellation() -> Iterator[None]:
    """Raises CancelledError if the block has swallowed one, as nats-py does when it comes with an answer."""
    task = asyncio.current_task()
    before = task.cancelling() if task else 0

    def check() -> None:
        if task and task is asyncio.current_task() and task.cancelling() > before:
            raise asyncio.CancelledError

    try:
        yield
    except Exception:
        check()
        raise
    check()


async def stop_task(task: asyncio.Task[Any]) -> None:
    """Cancels a task and waits for its end. It cancels again if need be, since nats-py can swallow one."""
    while task.cancel():
        await asyncio.wait([task], timeout=_CANCEL_AGAIN_S)
