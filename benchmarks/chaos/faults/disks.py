"""A node's disk is lost, damaged or filled. Afterwards its copy of every stream must be whole again."""

import asyncio
import os
import random
import shutil
import signal
import time
from contextlib import suppress
from pathlib import Path

from benchmarks.chaos.copies import until_copies_agree
from benchmarks.chaos.faults.target import CARRY_ON_S, Target
from deploy.local.cluster import Cluster
from deploy.local.member import Member
from stakehall.local import LocalError

NO_SPACE = "no space left on device"
OTHER_FILES_HARMED = 6


def small_node(cluster: Cluster) -> Member:
    """In a sandbox its store is on a small disk."""
    return cluster.of("nats")[-1]


async def empty(target: Target) -> None:
    node = target.any_node()
    await target.stop([node], signal.SIGKILL)
    if not _journal_blocks(node):
        raise LocalError(f"{node.name} had no journal to lose")
    shutil.rmtree(node.folder / "jetstream")
    await _bring_back(target, node)


async def damage(target: Target) -> None:
    """Three blocks of journals are harmed, one in each way, and some files of any kind."""
    node, chance = target.any_node(), random.Random(target.chance.random())
    await target.stop([node], signal.SIGKILL)
    blocks = _journal_blocks(node)
    if len(blocks) < len(HARMS):
        raise LocalError(f"{node.name} has too few journals to damage")
    blocks = chance.sample(blocks, len(HARMS))
    others = chance.sample([file for file in _files(node, "**/*") if file not in blocks], OTHER_FILES_HARMED)
    harms = [*HARMS, *chance.choices(HARMS, k=len(others))]
    with (target.cluster.folder / "damage.log").open("a") as log:
        for file, harm in zip(blocks + others, harms, strict=True):
            harm(file, chance)
            print(time.strftime("%T"), harm.__name__, file, file=log)
    await _bring_back(target, node)


async def fill(target: Target) -> None:
    """It is then given room and restarted, as docs/operating.md says."""
    node = small_node(target.cluster)
    ballast, logged, began = node.folder / "ballast", node.log_file.stat().st_size, time.monotonic()
    with ballast.open("wb") as file:
        while NO_SPACE.encode() not in node.log_file.read_bytes()[logged:]:
            if time.monotonic() - began > CARRY_ON_S:
                raise LocalError(f"{node.name} never ran out of room")
            with suppress(OSError):  # the node has just taken some
                os.posix_fallocate(file.fileno(), ballast.stat().st_size, shutil.disk_usage(ballast).free)
            await asyncio.sleep(0.2)
    await target.carry_on_without(node)
    ballast.unlink()
    await target.stop([node], signal.SIGTERM)
    await _bring_back(target, node)


def cut(file: Path, chance: random.Random) -> None:
    os.truncate(file, chance.randrange(file.stat().st_size))


def delete(file: Path, _: random.Random) -> None:
    file.unlink()


def flip(file: Path, chance: random.Random) -> None:
    data = bytearray(file.read_bytes())
    data[chance.randrange(len(data))] ^= 1 << chance.randrange(8)
    file.write_bytes(data)


HARMS = (cut, delete, flip)


async def _bring_back(target: Target, node: Member) -> None:
    await target.start([node])
    await until_copies_agree(target.cluster)


def _journal_blocks(node: Member) -> list[Path]:
    return _files(node, "*/streams/JOURNAL_*/msgs/*.blk")


def _files(node: Member, pattern: str) -> list[Path]:
    found = (node.folder / "jetstream").glob(pattern)
    return sorted(file for file in found if file.is_file() and file.stat().st_size)
