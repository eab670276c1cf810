"""`stakehall check`."""

from collections.abc import Iterator
from pathlib import Path

import typer

from stakehall.config import ConfigError, Problem
from stakehall.engine import Catalog, UnknownGame
from stakehall.settings import Settings, load_settings, settings_file
from stakehall.texts import Library
from stakehall_cli.bridging import check_irc
from stakehall_cli.loading import text_findings
from stakehall_cli.options import AsJson, Config, Lang, Modules
from stakehall_cli.output import complain, say, say_json


def check(modules: Modules = None, lang: Lang = None, config: Config = None, as_json: AsJson = False) -> None:
    """Check the settings, every game's config, and the texts.

    Exits with 2 for a mistake, and with 1 if all that is wrong is missing translations.
    """
    missing: list[Problem] = []
    summary = ""
    try:
        settings = load_settings({"modules": modules, "lang": lang, "config": config})
        catalog, library = Catalog(settings.modules), Library(settings.lang, settings.modules)
        if not (problems := catalog.problems()):
            file = settings_file({"config": config})
            check_irc(settings, file, catalog, library)
            findings = text_findings(catalog, library)
            problems = [*_standing_problems(settings, file, catalog), *findings.errors]
            missing = findings.missing
        summary = (
            f"The settings, {len(list(catalog))} games and their texts in {', '.join(library.languages)}"
        )
    except ConfigError as error:
        problems = list(error.problems)
    if as_json:
        say_json({"problems": problems, "missing": missing})
    elif problems or missing:
        complain("\n".join(map(str, [*problems, *missing])))
    else:
        say(f"{summary} are in order.")
    raise typer.Exit(2 if problems else 1 if missing else 0)


def _standing_problems(settings: Settings, file: Path, catalog: Catalog) -> Iterator[Problem]:
    from stakehall.core.terms import rules_for_table
    from stakehall.messages.refusals import Refusal

    for name, terms in settings.standing_tables.items():
        try:
            rules_for_table(catalog.module(terms.game), terms.stake, terms.seats, terms.options)
        except (UnknownGame, Refusal) as error:
            yield Problem(str(file), f"standing_tables.{name}", str(error))
