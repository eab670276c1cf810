"""Measures what a match and a room's hand add to a real hall's data folder, and to its backup.

    python -m benchmarks.disk_use [--count 25] [--only hand]

Matches are played one at a time, as in a small club, so that no two moves share a page.
"""

import argparse
import asyncio
import random
import tempfile
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from stakehall.client import Client
from tests.support.hall import HallProcess, Visitors, stakehall, start_match
from tests.support.served_rooms import ROOM, play_to_hand, room_config

LONGEST = 80
"""Moves, after which a match is resigned. It is the usual length of a game of chess."""


async def play_matches(game: str, players: list[Client], count: int) -> None:
    choose = random.Random(1).choice
    for _ in range(count):
        match = await start_match(players[:2], game, stake=1)
        seen = await players[0].match(match)
        for _ in range(LONGEST):
            if not seen.result:
                mover = players[seen.to_act[0]]
                seen = await mover.move(match, choose((await mover.match(match)).legal))
        if not seen.result:
            await players[0].move(match, "resign")


async def play_hands(players: list[Client], count: int) -> None:
    """Everybody calls to the showdown, so these are longer than most."""
    for player in players:
        await player.room_move(ROOM, "sit")
    await play_to_hand(count + 1, players)


async def sizes(
    folder: Path, play: Callable[[list[Client], int], Awaitable[None]] | None, count: int
) -> list[int]:
    """Of a new hall's data folder and of its backup, after six members have played."""
    with HallProcess(folder, "--modules", room_config(folder)) as process:
        hall = Visitors(process.url)
        players = await hall.players(6)
        if play:
            await play(players, count)
        await hall.close()
    stored = sum(file.stat().st_size for file in process.data.rglob("*") if file.is_file())
    stakehall("backup", "--data", process.data, "--out", backup := folder / "backup").check_returncode()
    return [stored, backup.stat().st_size]


async def measure(folder: Path, count: int, only: str) -> None:
    plays = {
        "a match of Four in a Row": partial(play_matches, "four_in_a_row"),
        "a match of chess": partial(play_matches, "chess"),
        "a hand between six": play_hands,
    }
    empty = await sizes(folder / "empty", None, count)
    for name, play in plays.items():
        if only not in name:
            continue
        filled = await sizes(folder / name, play, count)
        stored, saved = ((after - before) / count / 1000 for before, after in zip(empty, filled, strict=True))
        print(f"{name:25} {stored:6.1f} kB in the data folder, {saved:5.1f} kB in a backup")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--count", type=int, default=25)
    parser.add_argument("--only", default="", help="A word from the name of one line.")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(Path(folder), given.count, given.only))


if __name__ == "__main__":
    main()
