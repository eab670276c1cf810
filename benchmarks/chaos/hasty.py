"""`stakehall`, broken on purpose: the table service acknowledges a move, and stores it a moment later.

With no fault it plays perfectly well. `--hasty` runs it, to show that the harness can tell.
"""

import asyncio
from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

from stakehall.log import Chain
from stakehall_cli.main import main

DELAY_S = 2

_append = Chain.append
_writing: WeakKeyDictionary[Chain[Any], asyncio.Task[None]] = WeakKeyDictionary()


async def _append_later(chain: Chain[Any], data: bytes, is_alone: Callable[[], bool] = lambda: False) -> None:
    if not chain.subject.startswith("matches.") or not chain.head.n:
        return await _append(chain, data, is_alone)
    earlier = _writing.get(chain)

    async def write() -> None:
        await asyncio.gather(asyncio.sleep(DELAY_S), *([earlier] if earlier else []))
        chain.seq = await chain.stream.append(chain.subject, data, chain.seq)

    _writing[chain] = asyncio.create_task(write())
    return None


if __name__ == "__main__":
    Chain.append = _append_later  # type: ignore[method-assign, assignment]
    main()
