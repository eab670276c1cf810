"""`stakehall verify`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from stakehall.engine import Catalog
from stakehall.local.errors import LocalError, explained
from stakehall.messages.base import Unreadable
from stakehall.settings import load_settings
from stakehall_cli.options import AsJson, Config, Lang, Modules
from stakehall_cli.output import say, say_json

if TYPE_CHECKING:
    from stakehall.audit.verdict import Verdict
    from stakehall.exports.download import Download

_STATUSES = {"proven": 0, "fixed": 0, "no_chance": 0, "failed": 1, "unproven": 3}
_REMEDY = "give the file from GET /v1/matches/ID/download"


def verify(
    file: Annotated[Path, Argument(help="A player's own download of a match, as JSON.")],
    commitment: Annotated[
        list[str] | None,
        Option(metavar="HASH", help="The one that you kept before you revealed. Repeat it for each deck."),
    ] = None,
    pledge: Annotated[
        list[str] | None, Option(metavar="HASH", help="Your own, as you kept it. Repeat it for each deck.")
    ] = None,
    modules: Modules = None,
    lang: Lang = None,
    config: Config = None,
    as_json: AsJson = False,
) -> None:
    """Check that the hall could not choose the deal of a match. It needs no hall.

    Exits 1 if something is wrong, and 3 if nothing about the deal is proven or a player was left out of it.
    """
    from stakehall.audit import fairness
    from stakehall.audit.verdict import Kept

    catalog = Catalog(load_settings({"modules": modules, "lang": lang, "config": config}).modules)
    kept = Kept(_hashes("--commitment", commitment), _hashes("--pledge", pledge))
    verdict = fairness.verify(_read(file), catalog, kept)
    if as_json:
        say_json(verdict)
    else:
        _print(verdict)
    raise Exit(_STATUSES[verdict.deal])


def _hashes(option: str, typed: list[str] | None) -> tuple[str, ...]:
    """A mistyped one is refused here, or the verdict would blame the hall for it. An empty one is none."""
    from stakehall.audit.checkpoint import typed_hash

    hashes = tuple(map(typed_hash, typed or ()))
    if not all(re.fullmatch("[0-9a-f]{64}|", each) for each in hashes):
        raise LocalError(f"{option}: that is not 64 hex digits; give the whole hash, as you kept it")
    return hashes if any(hashes) else ()


def _read(file: Path) -> "Download":
    from stakehall.exports.download import read_download

    try:
        with explained(f"cannot read {file}", _REMEDY), file.open("rb") as stream:
            return read_download(stream)
    except Unreadable as error:
        raise Unreadable(f"{file} is not a download: {error}; {_REMEDY}") from None


def _print(verdict: "Verdict") -> None:
    lines = [verdict.headline, *(f"FAILED: {problem}." for problem in verdict.problems[1:])]
    if verdict.why == "not_kept" and verdict.hands > 1:
        lines.append("Each hand has its own seal and pledge: give --commitment and --pledge for every one.")
    lines.append(f"Match {verdict.match}")
    if verdict.commitment:
        lines.append(f"Commitment {verdict.commitment}")
    if not verdict.problems:
        if verdict.seed:
            lines.append(f"Checked: the seed {verdict.seed} is the one committed to.")
        if verdict.steps_rerun:
            lines.append(
                f"Checked: that seed, any reveals and the rules lead to all {verdict.steps_rerun} steps."
            )
        if verdict.cards:
            lines.append(
                f"Checked: the {verdict.cards} cards that you saw were in their sealed decks' places."
            )
    say("\n".join(line.replace("\n", " ") for line in lines))
