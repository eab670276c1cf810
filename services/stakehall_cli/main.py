"""The commands, and their exit statuses: 0 for success, 1 for a finding or failure, 2 for a wrong call.

`verify` also has 3, for a deal that is not proven.
"""

import sys
from importlib.metadata import version
from typing import Annotated

import typer

from stakehall.config import ConfigError
from stakehall.engine import UnknownGame
from stakehall.local import LocalError
from stakehall.messages.base import Unreadable
from stakehall.messages.refusals import Refusal
from stakehall_cli.commands import (
    admin,
    archive,
    audit,
    backup,
    bench,
    check,
    engine,
    export,
    games,
    matches,
    migrate,
    new_game,
    repair,
    replay,
    rng_test,
    schema,
    serve,
    simulate,
    status,
    test_game,
    up,
    verify,
)
from stakehall_cli.output import complain

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

app.command(rich_help_panel="Run")(up.up)
app.command(rich_help_panel="Run")(serve.serve)
app.command(rich_help_panel="Run")(status.status)
app.command(rich_help_panel="Run")(backup.backup)
app.command(rich_help_panel="Run")(backup.restore)
app.command(rich_help_panel="Run")(archive.archive)
app.command(rich_help_panel="Run")(migrate.migrate)
app.command(rich_help_panel="Run")(repair.repair)
app.command(rich_help_panel="Run")(bench.bench)
app.command(rich_help_panel="Games")(games.games)
app.command(rich_help_panel="Games")(check.check)
app.command(rich_help_panel="Games")(simulate.simulate)
app.command(rich_help_panel="Games")(new_game.new_game)
app.command(rich_help_panel="Games")(test_game.test_game)
app.command(rich_help_panel="Games")(engine.engine)
app.command(rich_help_panel="Audit")(matches.matches)
app.command(rich_help_panel="Audit")(replay.replay)
app.command(rich_help_panel="Audit")(audit.audit)
app.command(rich_help_panel="Audit")(export.export)
app.command(rich_help_panel="Audit")(schema.schema)
app.command(rich_help_panel="Audit")(verify.verify)
app.command(rich_help_panel="Audit")(rng_test.rng_test)
app.add_typer(admin.app, name="admin", rich_help_panel="Run")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"stakehall {version('stakehall')}")
        raise typer.Exit


@app.callback()
def _stakehall(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """A self-hosted game hall: games for play-money chips, on a log that anyone can replay."""


def main() -> None:
    try:
        app(prog_name="stakehall")
    except (ConfigError, UnknownGame) as error:
        complain(str(error))
        sys.exit(2)
    except (LocalError, Refusal, Unreadable) as error:
        complain(str(error))
        sys.exit(1)
    except PermissionError as error:
        if not error.filename:
            raise
        complain(f"cannot use {error.filename} ({error.strerror}); run this as a user who may")
        sys.exit(1)
