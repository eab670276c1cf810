"""A node's disk is lost, damaged or filled. Afterwards its copy of every stream must be whole again."""

import asyncio
import os
import random
import re
import shutil
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from benchmarks.chaos.copies import HEAL_S, until_copies_agree
from benchmarks.chaos.faults.target import CARRY_ON_S, Target
from deploy.local.cluster import Cluster
from deploy.local.member import Member
from deploy.local.probes import report_of
from stakehall.local import LocalError

_NO_SPACE = b"no space left on device"
_DAMAGE_MET = re.compile(r"could not locate msg block|[Ss]tream metafile|[Cc]orrupt|checksum")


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


async def damage_streams(target: Target) -> None:
    """After a clean stop, so that the node has no log to replay them from. Nobody helps it."""
    node = target.any_node()
    await target.stop([node], signal.SIGTERM)
    with _damaged(target, node, {"*/streams/*/msgs/*": 4}):
        await _bring_back(target, node)


async def damage_anything(target: Target) -> None:
    """After a crash. nats-server will not run with some of its own files damaged, and says so."""
    node = target.any_node()
    await target.stop([node], signal.SIGKILL)
    with _damaged(target, node, {"**/*": 5, "*/_js_/*/msgs/*": 3, "*/streams/*/meta.inf": 1}):
        node.start()
        if complaint := await _complaint(node):
            print(
                f"         {node.name} is emptied, as docs/operating.md says, since {complaint}", flush=True
            )
            await target.stop([node], signal.SIGKILL)
            shutil.rmtree(node.folder / "jetstream")
            await target.start([node])
        await until_copies_agree(target.cluster)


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


@contextmanager
def _damaged(target: Target, node: Member, counts: dict[str, int]) -> Iterator[None]:
    """Harms a block of a journal in each way, and so many files of each pattern. Start the node within."""
    chance, logged = random.Random(target.chance.random()), len(node.log)
    if len(blocks := _journal_blocks(node)) < len(HARMS):
        raise LocalError(f"{node.name} has too few journals to damage")
    harmed = dict(zip(chance.sample(blocks, len(HARMS)), HARMS, strict=True))
    for pattern, count in counts.items():
        files = [file for file in _files(node, pattern) if file not in harmed]
        harmed |= {file: chance.choice(HARMS) for file in chance.sample(files, count)}
    with (target.cluster.folder / "damage.log").open("a") as log:
        for file, harm in harmed.items():
            harm(file, chance)
            print(time.strftime("%T"), harm.__name__, file, file=log)
    yield
    if not _DAMAGE_MET.search(node.log, logged):
        raise LocalError(f"{node.name} met none of the damage to its disk")


async def _bring_back(target: Target, node: Member) -> None:
    await target.start([node])
    await until_copies_agree(target.cluster)


async def _complaint(node: Member) -> str | None:
    """None once it is healthy."""
    deadline, error = time.monotonic() + HEAL_S, "no answer"
    while node.is_running:
        with suppress(httpx.TransportError):
            if not (error := (await report_of(node, "healthz")).get("error")):
                return None
        if "assignment error" in error or time.monotonic() > deadline:
            return f"its /healthz says: {error}"
        await asyncio.sleep(0.5)
    return f"it stopped: {node.last_words}"


def _journal_blocks(node: Member) -> list[Path]:
    """The newest of each."""
    blocks = sorted(_files(node, "*/streams/JOURNAL_*/msgs/*.blk"), key=lambda block: int(block.stem))
    return list({block.parent: block for block in blocks}.values())


def _files(node: Member, pattern: str) -> list[Path]:
    found = (node.folder / "jetstream").glob(pattern)
    return sorted(file for file in found if file.is_file() and file.stat().st_size)
