"""`stakehall check`."""

import typer

from stakehall.config import ConfigError, Problem
from stakehall.engine import Catalog
from stakehall.settings import load_settings, settings_file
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
        catalog, library = Catalog(settings.modules), Library(settings.lang)
        if not (problems := catalog.problems()):
            check_irc(settings, settings_file({"config": config}), catalog, library)
            findings = text_findings(catalog, library)
            problems, missing = findings.errors, findings.missing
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
