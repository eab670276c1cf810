"""A process that runs bot.py files: a line of JSON in, an empty line as it starts to think, a line out."""

import os
import signal
import sys
import threading
import traceback
from pathlib import Path
from queue import SimpleQueue
from random import Random
from typing import BinaryIO

import orjson

from stakehall.engine import Catalog, Choice, Json, Sight
from stakehall.engine.bot import Brain, Level, checked


def main(think_limit_s: int, niceness: int, modules: Path | None) -> None:
    os.nice(niceness)
    questions, replies = _take_pipes()
    waiting: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(questions, waiting), daemon=True).start()
    catalog, random = Catalog(modules), Random()
    while True:
        question = orjson.loads(waiting.get())
        brain = _brain_of(catalog, question["game"], question["level"])
        replies.write(b"\n")
        # Native code can keep `_listen` from running. The kernel ends a process that is orphaned there.
        signal.alarm(2 * think_limit_s)
        reply = _reply(brain, Sight(**question["sight"], random=random))
        signal.alarm(0)
        replies.write(orjson.dumps(reply) + b"\n")


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Leaves a bot.py nothing to read, and nowhere to print its cards."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    nothing = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):
        os.dup2(nothing, standard)
    return pipes


def _listen(questions: BinaryIO, waiting: SimpleQueue[bytes]) -> None:
    """The pipe closes however the hall ends, and this process ends with it, even in mid-thought."""
    for line in questions:
        waiting.put(line)
    os._exit(0)


def _brain_of(catalog: Catalog, game: str, level: Level) -> Brain | None:
    """A level that the game has dropped since the bot was seated is played as normal."""
    brains = catalog.module(game).brains if game in catalog else {}
    return brains.get(level) or brains.get("normal")


def _reply(brain: Brain | None, sight: Sight) -> Json:
    if not brain:
        return {"fault": "it is not installed here"}
    try:
        answer = checked(brain(sight))
    except Exception as error:  # its message may hold a card
        place = traceback.extract_tb(error.__traceback__)[-1]
        return {"fault": f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}"}
    return vars(answer) if isinstance(answer, Choice) else {"move": answer}


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3]) if sys.argv[3:] else None)
