"""`stakehall export`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO

from typer import Option

from stakehall.config import ConfigError, Problem
from stakehall.engine import Catalog
from stakehall.messages.refusals import Refusal
from stakehall_cli.choosing import Game, Player, Since, Until, choice_of
from stakehall_cli.files import written_whole
from stakehall_cli.options import Config, Data, Lang, Modules, Nats
from stakehall_cli.output import complain, spell_count
from stakehall_cli.source import File, Source

if TYPE_CHECKING:
    from stakehall.audit.evidence import Evidence
    from stakehall.audit.listing import MatchFilter


class Format(StrEnum):
    JSONL = "jsonl"
    PHH = "phh"
    PGN = "pgn"
    CSV = "csv"


_UNITS = {Format.JSONL: "message", Format.PHH: "hand", Format.PGN: "game", Format.CSV: "line"}


def export(
    out: Annotated[Path, Option(metavar="FILE", help="Where to write it.")],
    form: Annotated[
        Format,
        Option("--format", help="Every stored message, poker hands, chess games, or wallet statements."),
    ] = Format.JSONL,
    data: Data = None,
    nats: Nats = None,
    file: File = None,
    match: Annotated[list[str] | None, Option(metavar="ID", help="Only this match; may be repeated.")] = None,
    player: Player = None,
    game: Game = None,
    since: Since = None,
    until: Until = None,
    live_secrets: Annotated[
        bool,
        Option("--live-secrets", help="For jsonl: include the matches and hands in play, with their seeds."),
    ] = False,
    modules: Modules = None,
    lang: Lang = None,
    config: Config = None,
) -> None:
    """Write the hall's history to a file. It holds secrets, such as the folded cards of past hands."""
    source = Source.of(data, nats, file, modules=modules, lang=lang, config=config)
    choice, catalog = choice_of(player, game, since, until, match), Catalog(source.settings.modules)
    if file and file.resolve() == out.resolve():
        raise ConfigError(Problem("--out", "", "is the file being read; name another"))
    if live_secrets and form != Format.JSONL:
        raise ConfigError(Problem("--live-secrets", "", "is only for --format jsonl"))
    with written_whole(out) as stream:
        count, left_out = source.read(
            lambda evidence: _write(evidence, catalog, form, choice, stream, live_secrets)
        )
    complain(f"Wrote {spell_count(count, _UNITS[form])} to {out}")
    if left_out:
        from stakehall.audit.live_secrets import describe_left_out

        remedy = "the source lacks them too" if live_secrets else "--live-secrets includes them"
        complain(f"Left out {describe_left_out(left_out)}; {remedy}.")


async def _write(
    evidence: "Evidence",
    catalog: Catalog,
    form: Format,
    choice: "MatchFilter",
    out: BinaryIO,
    live_secrets: bool,
) -> tuple[int, dict[str, int]]:
    """Returns how much it wrote, and which logs lack their live secrets."""
    from stakehall.audit import games
    from stakehall.audit.jsonl import write_jsonl
    from stakehall.audit.listing import MatchFilter, find_matches
    from stakehall.audit.statements import write_statements
    from stakehall.exports import pgn, phh

    if form == Format.JSONL and choice == MatchFilter():
        return await write_jsonl(evidence, out, live_secrets=live_secrets)
    found = [] if form == Format.CSV and not choice.matches else await find_matches(evidence, choice)
    games_of = {listing.match: listing.game for listing in found}
    suited = {Format.PHH: phh.GAMES, Format.PGN: pgn.GAMES}.get(form)
    for match in choice.matches:
        if match not in games_of:
            raise Refusal("not_found", f"no match {match} fits; `stakehall matches` lists them")
        if suited and games_of[match] not in suited:
            raise Refusal(
                "invalid", f"{match} is {games_of[match]}, and {form} is for {' and '.join(suited)}"
            )
    chosen = {match for match, game in games_of.items() if not suited or game in suited}
    match form:
        case Format.JSONL:
            return await write_jsonl(evidence, out, chosen, live_secrets=live_secrets)
        case Format.PHH:
            return await games.write_phh(evidence, catalog, chosen, out, choice), {}
        case Format.PGN:
            return await games.write_pgn(evidence, catalog, chosen, out), {}
        case Format.CSV:
            return await write_statements(evidence, choice, out), {}
