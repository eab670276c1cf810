"""`stakehall`, broken on purpose: the table service acknowledges a move, and stores it a moment later.

With no fault it plays perfectly well. `--hasty` runs it, to show that the harness can tell.
"""

import asyncio

from stakehall.core.outputs import Answer, Turn
from stakehall.service.shell import Shell
from stakehall_cli.main import main

DELAY_S = 0.7

_store = Shell._store


async def _answer_and_then_store(shell: Shell, turn: Turn) -> None:
    if any(b'"type":"moved"' in line for line in turn.lines):
        shell._send([output for output in turn.outputs if isinstance(output, Answer)])
        turn.outputs = [output for output in turn.outputs if not isinstance(output, Answer)]
        await asyncio.sleep(DELAY_S)
    await _store(shell, turn)


if __name__ == "__main__":
    Shell._store = _answer_and_then_store
    main()
