"""`stakehall test-game`."""

from typing import Annotated

from typer import Argument, Exit, Option

from stakehall.config import ConfigError, Problem
from stakehall.engine import Catalog
from stakehall.settings import load_settings
from stakehall.texts import Library
from stakehall_cli.commands.simulate import MAX_SEED
from stakehall_cli.options import Config, Lang, Modules
from stakehall_cli.output import complain, say

MAX_MATCHES = 1000


def test_game(
    game: Annotated[str, Argument(metavar="ID", help="The name of the game's folder.")],
    modules: Modules = None,
    lang: Lang = None,
    matches: Annotated[int, Option(min=1, max=MAX_MATCHES, help="How many seeds to play.")] = 12,
    seed: Annotated[int, Option(min=0, max=MAX_SEED, help="The first of them.")] = 0,
    config: Config = None,
) -> None:
    """Run the conformance suite on a game. Exits with 1 at the first rule that it breaks.

    Once all hold, it records matches of a new rules version in the game's folder. Keep those with the game.
    """
    from stakehall.conformance import recordings
    from stakehall.conformance.subject import Broken, Effort, Subject
    from stakehall.conformance.suite import blamed_on, check

    settings = load_settings({"modules": modules, "lang": lang, "config": config})
    catalog, library = Catalog(settings.modules), Library(settings.lang, settings.modules)
    effort = Effort(first_seed=seed, matches=matches, processes=min(matches, Effort.processes))
    subject = Subject(catalog, game.lower(), library, effort)
    rules_file = subject.module.file("rules.py")
    if rules_file and settings.modules and settings.modules in rules_file.parents:
        subject.recorded = rules_file.parent / recordings.FOLDER
    try:
        with blamed_on("it loads", subject):
            is_room = bool(rules_file) and subject.module.is_room
        if is_room:
            raise ConfigError(Problem(subject.game, "", "is a room and has no matches to test"))
        for rule in check(subject):
            say(f"ok    {rule}")
        with blamed_on("its matches can be recorded", subject):
            written = recordings.record(subject)
    except Broken as broken:
        complain(f"FAIL  {subject.game}: {broken}")
        raise Exit(1) from None
    for note in subject.notes:
        say(f"note  {note}")
    if written:
        say(f"note  Recorded {written}. Keep it with the game.")
    say(f"{subject.game} keeps every rule.")
