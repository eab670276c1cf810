"""`stakehall verify`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from stakehall.engine import Catalog
from stakehall.local.errors import explained
from stakehall.messages.base import Unreadable
from stakehall.settings import load_settings
from stakehall_cli.options import AsJson, Config, Lang, Modules
from stakehall_cli.output import say, say_json

if TYPE_CHECKING:
    from stakehall.audit.fairness import Verdict
    from stakehall.exports.download import Download

_STATUSES = {"proven": 0, "no_chance": 0, "failed": 1, "unproven": 3}
_LAST_WORDS = {
    "no_chance": "Nothing is dealt or thrown in this game, so there is no deal to prove.",
    "unproven": "NOT PROVEN: nothing is wrong, but this download proves nothing about the deal.",
}
_REMEDY = "give the file from GET /v1/matches/ID/download"


def verify(
    file: Annotated[Path, Argument(help="A player's own download of a match, as JSON.")],
    commitment: Annotated[
        str | None, Option(metavar="HASH", help="The one that you noted when the match or hand began.")
    ] = None,
    modules: Modules = None,
    lang: Lang = None,
    config: Config = None,
    as_json: AsJson = False,
) -> None:
    """Check that a match was dealt from what the hall committed to before it. It needs no hall.

    Exits 1 if something is wrong, and 3 if nothing about the deal is proven.
    """
    from stakehall.audit import fairness
    from stakehall.audit.checkpoint import typed_hash

    catalog = Catalog(load_settings({"modules": modules, "lang": lang, "config": config}).modules)
    verdict = fairness.verify(_read(file), catalog, commitment and typed_hash(commitment))
    if as_json:
        say_json(verdict)
    else:
        _print(verdict)
    raise Exit(_STATUSES[verdict.deal])


def _read(file: Path) -> "Download":
    from stakehall.exports.download import read_download

    try:
        with explained(f"cannot read {file}", _REMEDY), file.open("rb") as stream:
            return read_download(stream)
    except Unreadable as error:
        raise Unreadable(f"{file} is not a download: {error}; {_REMEDY}") from None


def _print(verdict: "Verdict") -> None:
    lines = [f"Match {verdict.match}"]
    if verdict.commitment:
        lines.append(f"Commitment {verdict.commitment}")
    if not verdict.problems:
        if verdict.seed:
            lines.append(f"Proven: the seed {verdict.seed} is the one committed to.")
        if verdict.steps_rerun:
            lines.append(f"Proven: that seed and the rules lead to all {verdict.steps_rerun} steps.")
        if verdict.cards:
            lines.append(
                f"Proven: the {verdict.cards} cards that you saw were in their sealed decks' places."
            )
    lines += [f"Not checked: {reason}." for reason in verdict.unproven]
    lines += [f"FAILED: {problem}." for problem in verdict.problems]
    if verdict.deal in _LAST_WORDS:
        lines.append(_LAST_WORDS[verdict.deal])
    say("\n".join(line.replace("\n", " ") for line in lines))
