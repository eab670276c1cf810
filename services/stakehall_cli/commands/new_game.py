"""`stakehall new-game`."""

import re
import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument

from stakehall.config import ConfigError, Problem
from stakehall.engine import Catalog
from stakehall.engine.catalog import GAME_ID
from stakehall.settings import load_settings
from stakehall.texts import Library
from stakehall_cli.options import Config, Modules
from stakehall_cli.output import say

TEMPLATE = Path(__file__).parents[1] / "game_template"


def new_game(
    game: Annotated[str, Argument(metavar="ID", help="Up to 32 of a-z, 0-9 and _, starting with a letter.")],
    modules: Modules = None,
    config: Config = None,
) -> None:
    """Write a small, whole game of dice into a new folder, for you to change."""
    from stakehall.conformance import recordings
    from stakehall.conformance.subject import Subject
    from stakehall.conformance.watchdog import watchdog

    root = load_settings({"modules": modules, "config": config}).modules
    if not root:
        raise ConfigError(Problem("--modules", "", "is needed: the folder that holds your games"))
    _refuse_bad_id(game, root)
    folder = root / game
    try:
        _write(folder, game)
        with watchdog():
            recordings.record(Subject(Catalog(root), game, Library(), recorded=folder / recordings.FOLDER))
    except OSError as error:
        raise ConfigError(Problem(str(error.filename), "", f"cannot be written: {error.strerror}")) from None
    place = shlex.quote(str(root))
    say(f"Wrote {folder}. Change rules.py, and then:\n")
    say(f"  stakehall test-game {game} --modules {place}\n  stakehall up --modules {place}")


def _refuse_bad_id(game: str, root: Path) -> None:
    if not re.fullmatch(GAME_ID, game):
        cause = "is no game's id; write up to 32 of a-z, 0-9 and _, starting with a letter"
    elif game in Catalog.bundled():
        cause = "is taken by a bundled game; choose another id"
    elif root.exists() and (game in Catalog(root) or (root / game).exists()):
        cause = f"is taken in {root}, and nothing was changed; choose another id"
    else:
        return
    raise ConfigError(Problem(f'"{game[:100]}"', "", cause))


def _write(folder: Path, game: str) -> None:
    folder.mkdir(parents=True)
    (folder / "lang").mkdir()
    for source in (*TEMPLATE.glob("[!._]*.*"), *TEMPLATE.glob("lang/*.yml")):
        text = source.read_text(encoding="utf-8")
        text = text.replace("GAME_ID", game).replace("GAME_NAME", game.replace("_", " ").title().strip())
        (folder / source.relative_to(TEMPLATE)).write_text(text, encoding="utf-8")
