"""The audit of a whole hall: the ledger first, and then every log against it."""

import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from stakehall.audit.checkpoint import spell
from stakehall.audit.corrections import Correction
from stakehall.audit.disk_index import DiskIndex
from stakehall.audit.evidence import MATCHES, Evidence
from stakehall.audit.findings import Finding, Tally
from stakehall.audit.ledger import LedgerCheck
from stakehall.audit.live_secrets import describe_left_out
from stakehall.audit.names import PlayerNames
from stakehall.audit.partitions import PartitionShare
from stakehall.audit.receipts import CheckedReceipt, KeptReceipt, ReceiptCheck, TrustedKeys
from stakehall.audit.trail import Intervention, MarkedPlay, TrailCheck
from stakehall.audit.workers import Job, Workers
from stakehall.messages.base import Head, Unreadable
from stakehall.signing.checkpoints import read_checkpoint
from stakehall.signing.notes import BadNote, SignedNote, VerifierKey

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
    tournaments: int
    commits: int
    shuffles: int
    """The deals that a player had pledged for."""
    left_out: int
    """Those of them that a player was left out of."""
    discarded: list[Finding]
    """The deals that were called off, void or set aside after a reveal, when the hall knew them."""
    discarded_count: int
    entries: int
    checkpoint: str | None
    extends_checkpoint: bool | None
    """None unless an earlier checkpoint was given."""
    actions: int
    """In the admin's trail."""
    interventions: list[Intervention]
    """The latest, if there are very many."""
    intervention_count: int
    marked: list[MarkedPlay]
    marked_count: int
    receipts: list[CheckedReceipt]
    keys: list[str]
    """What signatures were checked against. Empty if nothing signed was given."""
    keys_from: str | None
    """`auditor` or `source`."""


async def audit(
    evidence: Evidence,
    modules: Path | None = None,
    *,
    checkpoint: Head | SignedNote | None = None,
    receipts: Sequence[KeptReceipt] = (),
    keys: Sequence[VerifierKey] = (),
    processes: int | None = None,
    advance: Callable[[int], None] = lambda _: None,
) -> Report:
    """`evidence` is open. `advance` is told of the messages checked, out of the sum of its sizes.

    Signatures are checked against `keys`, or with none against those that the evidence names.
    """
    if processes is None:
        processes = _cores() if sum(evidence.sizes.values()) >= WORTH_WORKERS else 1
    tally = Tally()
    for damage in evidence.damage:
        tally.problems.add(damage)
    if evidence.is_partial:
        tally.notes.add("this export holds the whole ledger, but the logs of chosen matches only")
    if evidence.left_out:
        tally.notes.add(
            f"this export leaves out {describe_left_out(evidence.left_out)}, since a seed in play is secret"
        )
    trusted, trail = TrustedKeys((), are_given=False), TrailCheck()
    if is_signed := bool(receipts) or isinstance(checkpoint, SignedNote):
        trusted = await TrustedKeys.of(evidence, keys)
    kept = _signed_head(checkpoint, trusted, tally) if isinstance(checkpoint, SignedNote) else checkpoint
    receipt_check = ReceiptCheck(receipts, trusted, tally.problems)
    with suppress(Unreadable):  # the check of its journal names the damage
        await trail.read(evidence)
    with TemporaryDirectory(prefix="stakehall-audit-") as folder, ExitStack() as stack:
        workers = stack.enter_context(closing(Workers(processes))) if processes > 1 else None
        path = Path(folder, "scratch.db")
        with closing(DiskIndex(path)) as scratch:
            ledger, jobs = LedgerCheck(scratch, kept, trail.enter), []
            try:
                await ledger.run(evidence, advance)
            except Unreadable as error:
                tally.problems.add(str(error))
                tally.notes.add("the ledger was checked only up to the damage, and no match was replayed")
                await evidence.check_rest(None, tally)
            else:
                shares = _shares(evidence, {*evidence.partitions, *ledger.partitions}, processes)
                jobs = [Job(evidence, modules, path, share) for share in (*shares, None)]
            await receipt_check.run(evidence, scratch)
        parts = await workers.run(jobs, advance) if workers else [await job.run(advance) for job in jobs]
    for part in (*parts, ledger.tally):
        tally.merge(part)
    trail.mark_live(ledger.books.position.escrows.newest_first())
    tally.problems.merge(trail.problems)
    (tally.notes if ledger.repairs.count else tally.problems).merge(trail.gaps)
    names = PlayerNames()
    if (
        tally.problems.count
        or tally.notes.count
        or ledger.corrections
        or ledger.repairs.count
        or trail.interventions
    ):
        with suppress(Unreadable):  # that is among the problems
            names = await evidence.names()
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
        tournaments=tally.tournaments,
        commits=tally.commits,
        shuffles=tally.shuffles,
        left_out=tally.left_out,
        discarded=tally.discarded.listed,
        discarded_count=tally.discarded.count,
        entries=ledger.entries,
        checkpoint=spell(Head(ledger.chain.n, ledger.chain.hash)),
        extends_checkpoint=ledger.extends_checkpoint if checkpoint else None,
        actions=trail.lines,
        interventions=[intervention.named(names) for intervention in trail.interventions],
        intervention_count=trail.intervention_count,
        marked=[play.named(names) for play in trail.marked],
        marked_count=trail.marked_count,
        receipts=receipt_check.checked,
        keys=[str(key) for key in trusted.keys],
        keys_from=("auditor" if trusted.are_given else "source") if is_signed else None,
    )


def _signed_head(note: SignedNote, trusted: TrustedKeys, tally: Tally) -> Head | None:
    try:
        trusted.signer(note)
        return read_checkpoint(note.text)
    except BadNote as error:
        tally.problems.add(f"the signed checkpoint is refused: {error}")
        return None


def _shares(evidence: Evidence, partitions: set[int], processes: int) -> list[PartitionShare]:
    """A hall fills few partitions at a time, so a large one is divided among the processes."""
    sizes = {partition: evidence.sizes.get(f"{MATCHES}{partition}", 0) for partition in sorted(partitions)}
    total = sum(sizes.values()) or 1
    parts = {partition: max(1, round(processes * size / total)) for partition, size in sizes.items()}
    return [
        PartitionShare(partition, part, count) for partition, count in parts.items() for part in range(count)
    ]


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
