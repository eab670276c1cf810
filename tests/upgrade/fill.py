"""Fills a running hall of release 1.0.0 through its API, and prints what is then true of it, as JSON.

It runs on that release's code, with `make_store.py` on its path.
"""

import asyncio
import json
import sys
from pathlib import Path

from make_store import Filler

from tests.support.hall import Visitors


async def fill(url):
    filler = Filler(None, hall := Visitors(url), None, Path())
    await hall.client(patience_s=180).request("GET", "/readyz")
    await filler.configure()
    await filler.play_games(["chess", "generala", "poker", "uno"])
    await filler.use_the_lobby()
    await filler.use_the_desk()
    await filler.play_in_the_room()
    await filler.record_answers()
    await hall.close()
    return filler.facts


if __name__ == "__main__":
    print(json.dumps(asyncio.run(fill(sys.argv[1]))))
