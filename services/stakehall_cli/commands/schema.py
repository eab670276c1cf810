"""`stakehall schema`."""

from typing import Annotated

from typer import Argument

from stakehall.settings import load_settings
from stakehall_cli.loading import load_games
from stakehall_cli.options import Config, Modules
from stakehall_cli.output import say_json


def schema(
    game: Annotated[str | None, Argument(help="A game's id, for the schemas of its view and events.")] = None,
    modules: Modules = None,
    config: Config = None,
) -> None:
    """Print the JSON Schema of a line of a jsonl export, or those of a game's view and events."""
    from stakehall.audit.schema import line_schema
    from stakehall.engine.schemas import schemas_of

    if game is None:
        say_json(line_schema())
        return
    catalog, _ = load_games(load_settings({"modules": modules, "config": config}))
    say_json(schemas_of(catalog.module(game).game).model_dump())
