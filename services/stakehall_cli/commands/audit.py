"""`stakehall audit`."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from stakehall.config import ConfigError, Problem
from stakehall.engine import Catalog
from stakehall.local.errors import LocalError, explained
from stakehall_cli.options import AsJson, Config, Data, Lang, Modules, Nats
from stakehall_cli.output import say, spell_count
from stakehall_cli.source import File, Source

if TYPE_CHECKING:
    from stakehall.audit.evidence import Evidence
    from stakehall.audit.receipts import KeptReceipt
    from stakehall.audit.whole import Report
    from stakehall.signing.notes import VerifierKey


def audit(
    data: Data = None,
    nats: Nats = None,
    file: File = None,
    checkpoint: Annotated[
        str | None,
        Option(help="An earlier one, signed or not, or its file: prove that history was only added to."),
    ] = None,
    receipt: Annotated[
        list[Path] | None,
        Option(
            metavar="FILE", help="A player's receipts: prove that history still has them. May be repeated."
        ),
    ] = None,
    key: Annotated[
        list[str] | None,
        Option(help="The public key to check signatures against; by default the source's. May be repeated."),
    ] = None,
    jobs: Annotated[int | None, Option(min=1, help="Processes to use; one for each core by default.")] = None,
    modules: Modules = None,
    lang: Lang = None,
    config: Config = None,
    as_json: AsJson = False,
) -> None:
    """Replay every match, derive the ledger again, and compare the two. Exits 1 on any problem."""
    from stakehall.audit import whole
    from stakehall.audit.checkpoint import parse

    source = Source.of(data, nats, file, modules=modules, lang=lang, config=config)
    kept = None if checkpoint is None else parse(checkpoint)
    receipts = [each for path in receipt or () for each in _receipts_in(path)]
    keys = [_typed_key(text) for text in key or ()]
    overlay = Catalog(source.settings.modules).overlay

    async def run(evidence: "Evidence") -> "Report":
        with _progress(sum(evidence.sizes.values())) as advance:
            return await whole.audit(
                evidence,
                overlay,
                checkpoint=kept,
                receipts=receipts,
                keys=keys,
                processes=jobs,
                advance=advance,
            )

    report = source.read(run, even_damaged=True)
    if as_json:
        say(json.dumps(asdict(report), indent=2))  # a forged number may be too large for say_json
    else:
        _print(report)
    if report.problems:
        raise Exit(1)


def _receipts_in(path: Path) -> list["KeptReceipt"]:
    from stakehall.audit.receipts import KeptReceipt
    from stakehall.signing.notes import BadNote
    from stakehall.signing.saved import notes_in, saved_text

    remedy = "give --receipt what the page saved, or the answer of GET /v1/matches/ID/receipt"
    try:
        with explained(f"cannot read {path}", remedy):
            notes = notes_in(saved_text(path))
    except BadNote as error:
        raise LocalError(f"{path} is refused: {error}") from None
    if not notes:
        raise LocalError(f"{path} holds no receipt; {remedy}")
    return [KeptReceipt(str(path), note) for note in notes]


def _typed_key(text: str) -> "VerifierKey":
    from stakehall.signing.notes import BadNote, VerifierKey

    try:
        return VerifierKey.parse(text.strip('\ufeff\t\r\n "'))
    except BadNote as error:
        raise ConfigError(Problem("--key", "", f"{error}; GET /v1/hall gives it")) from None


@contextmanager
def _progress(total: int) -> Iterator[Callable[[int], None]]:
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        yield partial(progress.advance, progress.add_task("Auditing", total=total))


def _print(report: "Report") -> None:
    say(f"Matches     {report.matches:,} ({report.live:,} live)")
    say(f"Rooms       {report.rooms:,}")
    say(f"Tournaments {report.tournaments:,}")
    say(f"Commits     {report.commits:,}")
    if report.shuffles:
        say(f"Shuffles    {report.shuffles:,} with pledges, {report.left_out:,} with a player left out")
    say(f"Ledger      {report.entries:,} entries that sum to {report.ledger_sum}, {report.held:,} chips held")
    say(f"Checkpoint  {report.checkpoint or 'none: the ledger is empty'}")
    if report.extends_checkpoint and not report.problems:
        say("            History has only been added to since the checkpoint that you gave.")
    say(f"Trail       {spell_count(report.actions, 'admin action')}")
    if report.receipts:
        say(f"Receipts    {sum(each.holds for each in report.receipts):,} of {len(report.receipts):,} hold")
    for key in report.keys:
        say(f"Key         {key}")
    if report.keys:
        whose = (
            "that you gave"
            if report.keys_from == "auditor"
            else "that the source names; --key takes your own copy"
        )
        say(f"            Signatures were checked against the key {whose}.")
    _list("Corrections by the admin", report.corrections, report.correction_count)
    _list("Password resets and looks by the admin", report.interventions, report.intervention_count)
    _list("Play that those may have touched", report.marked, report.marked_count)
    _list("Deals thrown away after a reveal", report.discarded, report.discarded_count)
    _list("Lost to damage, and repaired", report.repairs, report.repair_count)
    _list("Notes", report.notes, report.note_count)
    _list("Problems", report.problems, report.problem_count)
    if not report.problems:
        say("\nNo problems.")


def _list(heading: str, findings: Sequence[object], count: int) -> None:
    if findings:
        say(f"\n{heading} ({count:,})")
    for finding in findings:
        say(f"  {finding}".replace("\n", " "))
    if count > len(findings):
        say(f"  and {count - len(findings):,} more")
