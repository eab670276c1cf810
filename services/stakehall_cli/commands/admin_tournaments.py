"""`stakehall admin`: tournaments."""

from typing import Annotated

import typer
from typer import Argument

from stakehall.messages.calls.tournaments import Tournament, TournamentSummary
from stakehall.messages.names import trimmed
from stakehall_cli.desk import AdminClient, Reason, Url
from stakehall_cli.options import AsJson, Config, Data
from stakehall_cli.output import say, say_json, spell_count, spell_time

app = typer.Typer()

TournamentId = Annotated[str, Argument(help="Its id, from `stakehall admin tournaments`.", callback=trimmed)]


@app.command()
def tournaments(
    limit: int = 50, url: Url = None, data: Data = None, config: Config = None, as_json: AsJson = False
) -> None:
    """List tournaments, private ones too, newest first."""
    found = AdminClient(url, data, config).call(lambda client: client.tournaments.list(limit=limit))
    if as_json:
        return say_json(found.model_dump())
    for each in found.tournaments:
        say(_line(each))
    return say(f"{len(found.tournaments)} of {found.total}")


@app.command()
def call_off_tournament(
    tournament: TournamentId,
    reason: Reason,
    url: Url = None,
    data: Data = None,
    config: Config = None,
    as_json: AsJson = False,
) -> None:
    """End a tournament and its matches, and give every entry back."""
    done = AdminClient(url, data, config).call(lambda client: client.tournaments.call_off(tournament, reason))
    _show(done, dict.fromkeys(done.players, done.entry), as_json)


@app.command()
def reverse_prizes(
    tournament: TournamentId,
    reason: Reason,
    url: Url = None,
    data: Data = None,
    config: Config = None,
    as_json: AsJson = False,
) -> None:
    """Take a tournament's prizes back, and repay its entries. The house covers what a winner has spent."""
    done = AdminClient(url, data, config).call(lambda client: client.tournaments.reverse(tournament, reason))
    _show(done, {each.player: done.entry - each.prize for each in done.standings}, as_json)


def _line(each: TournamentSummary) -> str:
    state = "reversed" if each.reversed else each.state.replace("_", " ")
    size = f"{spell_count(len(each.players), 'player')}, entry {each.entry}"
    return f"{each.id}  {spell_time(each.created_at)}  {state:10}  {each.name} ({each.game}, {size})"


def _show(done: Tournament, due: dict[str, int], as_json: bool) -> None:
    if as_json:
        say_json(done.model_dump())
        return
    say(_line(done))
    for player, chips in due.items():
        if chips:
            say(f"{chips:>+12}  {player}")
