"""The audit of a whole hall: the ledger first, and then every log against it."""

import os
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from stakehall.audit.archive import MATCHES, Archive
from stakehall.audit.checkpoint import spell
from stakehall.audit.corrections import Correction
from stakehall.audit.disk_index import DiskIndex
from stakehall.audit.findings import Finding, Tally
from stakehall.audit.ledger import LedgerCheck
from stakehall.audit.live_secrets import describe_left_out
from stakehall.audit.names import PlayerNames
from stakehall.audit.partitions import PartitionShare
from stakehall.audit.workers import Job, Workers
from stakehall.messages.base import Head, Unreadable

WORTH_WORKERS = 30_000
"""Fewer messages than this are checked before other processes could have started."""


@dataclass(frozen=True)
class Report:
    matches: int
    live: int
    ledger_sum: int
    held: int
    problems: list[Finding]
    problem_count: int
    """More than are listed, if there are very many."""
    notes: list[Finding]
    note_count: int
    corrections: list[Correction]
    """The latest, if there are very many."""
    correction_count: int
    repairs: list[Finding]
    """What `stakehall repair` found lost, and did about it."""
    repair_count: int
    rooms: int
    commits: int
    entries: int
    checkpoint: str | None
    extends_checkpoint: bool | None
    """None unless an earlier checkpoint was given."""


async def audit(
    archive: Archive,
    modules: Path | None = None,
    *,
    checkpoint: Head | None = None,
    processes: int | None = None,
    advance: Callable[[int], None] = lambda _: None,
) -> Report:
    """`archive` is open. `advance` is told of the messages checked, out of the sum of its sizes."""
    if processes is None:
        processes = _cores() if sum(archive.sizes.values()) >= WORTH_WORKERS else 1
    tally = Tally()
    for damage in archive.damage:
        tally.problems.add(damage)
    if archive.is_partial:
        tally.notes.add("this export holds the whole ledger, but the logs of chosen matches only")
    if archive.left_out:
        tally.notes.add(
            f"this export leaves out {describe_left_out(archive.left_out)}, since a seed in play is secret"
        )
    with TemporaryDirectory(prefix="stakehall-audit-") as folder, ExitStack() as stack:
        workers = stack.enter_context(closing(Workers(processes))) if processes > 1 else None
        path = Path(folder, "scratch.db")
        with closing(DiskIndex(path)) as scratch:
            ledger, jobs = LedgerCheck(scratch, checkpoint), []
            try:
                await ledger.run(archive, advance)
            except Unreadable as error:
                tally.problems.add(str(error))
                tally.notes.add("the ledger was checked only up to the damage, and no match was replayed")
                await archive.check_rest(None, tally)
            else:
                shares = _shares(archive, {*archive.partitions, *ledger.partitions}, processes)
                jobs = [Job(archive, modules, path, share) for share in (*shares, None)]
        parts = await workers.run(jobs, advance) if workers else [await job.run(advance) for job in jobs]
    for part in (*parts, ledger.tally):
        tally.merge(part)
    names = PlayerNames()
    if tally.problems.count or tally.notes.count or ledger.corrections or ledger.repairs.count:
        with suppress(Unreadable):  # that is among the problems
            names = await archive.names()
    return Report(
        matches=tally.matches,
        live=tally.live,
        ledger_sum=ledger.sum,
        held=ledger.held,
        problems=[finding.named(names) for finding in tally.problems.listed],
        problem_count=tally.problems.count,
        notes=[finding.named(names) for finding in tally.notes.listed],
        note_count=tally.notes.count,
        corrections=[correction.named(names) for correction in ledger.corrections],
        correction_count=ledger.correction_count,
        repairs=[finding.named(names) for finding in ledger.repairs.listed],
        repair_count=ledger.repairs.count,
        rooms=tally.rooms,
        commits=tally.commits,
        entries=ledger.entries,
        checkpoint=spell(Head(ledger.chain.n, ledger.chain.hash)),
        extends_checkpoint=ledger.extends_checkpoint if checkpoint else None,
    )


def _shares(archive: Archive, partitions: set[int], processes: int) -> list[PartitionShare]:
    """A hall fills few partitions at a time, so a large one is divided among the processes."""
    sizes = {partition: archive.sizes.get(f"{MATCHES}{partition}", 0) for partition in sorted(partitions)}
    total = sum(sizes.values()) or 1
    parts = {partition: max(1, round(processes * size / total)) for partition, size in sizes.items()}
    return [
        PartitionShare(partition, part, count) for partition, count in parts.items() for part in range(count)
    ]


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
