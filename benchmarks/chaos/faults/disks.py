"""A node's disk is lost, damaged or filled. Afterwards its copy of every stream must be whole again."""

import asyncio
import os
import random
import re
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

_ANY = "**/*"
_RAFT_LOGS = "*/_js_/*/*/*"
_STREAM_SETTINGS = "*/streams/*/meta.inf"
_NO_SPACE = b"no space left on device"
_DAMAGE_MET = re.compile(rb"could not locate msg block|[Ss]tream metafile|[Cc]orrupt|checksum")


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


async def damage(number: signal.Signals, target: Target) -> None:
    """Three blocks of journals are harmed, one in each way, and some files of any kind.

    After a clean stop the node has no log to replay them from. After a crash its logs are harmed too.
    """
    node, chance = target.any_node(), random.Random(target.chance.random())
    await target.stop([node], number)
    if len(blocks := _journal_blocks(node)) < len(HARMS):
        raise LocalError(f"{node.name} has too few journals to damage")
    harmed = dict(zip(chance.sample(blocks, len(HARMS)), HARMS, strict=True))
    for pattern, count in ((_ANY, 5), (_RAFT_LOGS, 3), (_STREAM_SETTINGS, int(number == signal.SIGKILL))):
        files = [file for file in _files(node, pattern) if file not in harmed]
        harmed |= {file: chance.choice(HARMS) for file in chance.sample(files, min(count, len(files)))}
    with (target.cluster.folder / "damage.log").open("a") as log:
        for file, harm in harmed.items():
            harm(file, chance)
            print(time.strftime("%T"), harm.__name__, file, file=log)
    logged = node.log_file.stat().st_size
    await _bring_back(target, node)
    if not _DAMAGE_MET.search(node.log_file.read_bytes(), logged):
        raise LocalError(f"{node.name} met none of the damage to its disk")


async def fill(target: Target) -> None:
    """It is then given room and restarted, as docs/operating.md says."""
    node = small_node(target.cluster)
    ballast, logged, began = node.folder / "ballast", node.log_file.stat().st_size, time.monotonic()
    with ballast.open("wb") as file:
        while _NO_SPACE not in node.log_file.read_bytes()[logged:]:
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
