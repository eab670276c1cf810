"""`stakehall admin`: the admin's desk, through a running gateway."""

import math
import secrets
import sys
from datetime import UTC, datetime
from typing import Annotated, Any

import orjson
import typer
from typer import Argument, Option

from stakehall.backup.schedule import BackupReport
from stakehall.messages.names import trimmed
from stakehall.messages.records.admin import spell_time_left
from stakehall.messages.refusals import Unavailable
from stakehall_cli.backups.words import backup_lines, backup_problems
from stakehall_cli.commands import admin_accounts, admin_flags, admin_tournaments
from stakehall_cli.desk import AdminClient, Reason, Url, say_postings
from stakehall_cli.options import AsJson, Config, Data
from stakehall_cli.output import say, say_json, spell_time

app = typer.Typer(
    no_args_is_help=True,
    help="Accounts, bans, refunds and the trail, with STAKEHALL_ADMIN_TOKEN or the data folder's token.",
)
app.add_typer(admin_accounts.app)
app.add_typer(admin_flags.app)
app.add_typer(admin_tournaments.app)

_MAX_LINE = 1024

Name = Annotated[str, Argument(help="A player's name.", callback=trimmed)]
Target = Annotated[str, Argument(help="A player's name, an IP address or a network.", callback=trimmed)]


@app.command()
def set_password(url: Url = None, data: Data = None, config: Config = None) -> None:
    """Set the password of the admin's login. It is asked for, or read from a pipe."""
    desk = AdminClient(url, data, config)
    if sys.stdin.isatty():
        password = typer.prompt("The admin's new password", hide_input=True, confirmation_prompt=True)
    else:
        password = sys.stdin.readline(_MAX_LINE).removeprefix("\ufeff").rstrip("\r\n")
        if "\0" in password:
            raise typer.BadParameter("the piped password is in UTF-16; save it as UTF-8")
    desk.ask("PUT", ["password"], {"password": password})
    say("The password is set, and logins made with an earlier one have ended.")


@app.command()
def reset_password(player: Name, url: Url = None, data: Data = None, config: Config = None) -> None:
    """Give a player a new password, and end their logins."""
    reset = AdminClient(url, data, config).ask("POST", ["accounts", player, "password"])
    say(f"The new password of {reset['username']} is {reset['password']}")


@app.command()
def adopt_key(url: Url = None, data: Data = None, config: Config = None) -> None:
    """Sign with the gateways' new signing key, after the old one was lost or stolen."""
    adopted = AdminClient(url, data, config).ask("POST", ["signing-key"])
    say(f"The hall now signs with {adopted['key']}")


@app.command()
def erase(
    player: Name,
    yes: Annotated[bool, Option("--yes", help="Do not ask first.")] = False,
    url: Url = None,
    data: Data = None,
    config: Config = None,
) -> None:
    """Erase an account for good. Its chips go to the house, and its matches stay under a neutral name."""
    desk = AdminClient(url, data, config)
    if not yes and not sys.stdin.isatty():
        raise typer.BadParameter("erasing cannot be undone; add --yes to go on")
    if not yes:
        typer.confirm(f"Erase {player!r} for good?", abort=True)
    desk.ask("DELETE", ["accounts", player])
    say(f"{player} is erased. Backups taken before now still hold the account.")


@app.command()
def ban(
    target: Target,
    minutes: Annotated[float, Option(help="For how long; 0 is for ever.")],
    reason: Reason = "",
    account_only: Annotated[bool, Option("--account-only", help="Spare the player's address.")] = False,
    url: Url = None,
    data: Data = None,
    config: Config = None,
) -> None:
    """Ban a player with their last address, or an address alone."""
    if not math.isfinite(minutes):
        raise typer.BadParameter("write a number, or 0 for ever", param_hint="--minutes")
    who = {"address" if _is_address(target) else "player": target}
    body = {**who, "minutes": minutes, "reason": reason, "account_only": account_only}
    made = AdminClient(url, data, config).ask("POST", ["bans"], body)
    say(f"Banned {_ban_line(made, made['at'])}")


@app.command()
def unban(target: Target, url: Url = None, data: Data = None, config: Config = None) -> None:
    """Lift a player's ban and kick blocks, or free an address."""
    AdminClient(url, data, config).ask(
        "DELETE", ["bans", "addresses" if _is_address(target) else "players", target]
    )
    say(f"{target} is not banned now.")


@app.command()
def bans(
    search: Annotated[str, Argument(help="Part of a name or of an address.")] = "",
    url: Url = None,
    data: Data = None,
    config: Config = None,
    as_json: AsJson = False,
) -> None:
    """List the bans in force, newest first."""
    found = AdminClient(url, data, config).ask("GET", ["bans"], query={"search": search, "limit": 1000})
    if as_json:
        return say_json(found)
    now = round(datetime.now(UTC).timestamp() * 1000)
    for each in found["bans"]:
        say(f"{spell_time(each['at'])}  {_ban_line(each, now)}")
    return say(f"{len(found['bans'])} of {found['total']}")


@app.command(
    "reverse",
    help="Undo a settled match, its scores and ratings too. The house covers what a winner has spent.",
)
@app.command("call-off", help="End a live match, and give every stake back.")
def refund(
    called: typer.Context,
    match: str,
    reason: Reason,
    url: Url = None,
    data: Data = None,
    config: Config = None,
    as_json: AsJson = False,
) -> None:
    path = ["matches", match, called.info_name or ""]  # each route is named as its command is
    _show_entry(AdminClient(url, data, config).ask("POST", path, {"reason": reason}), as_json)


@app.command()
def adjust(
    player: Name,
    chips: Annotated[int, Option(help="To give; below zero, to take.")],
    reason: Reason,
    id: Annotated[
        str | None, Option(help="With the same one, running this again moves nothing more.")
    ] = None,
    url: Url = None,
    data: Data = None,
    config: Config = None,
    as_json: AsJson = False,
) -> None:
    """Move chips between the house and a player."""
    body = {"id": id or secrets.token_hex(8), "chips": chips, "reason": reason}
    try:
        entry = AdminClient(url, data, config).ask("POST", ["accounts", player, "adjustments"], body)
    except Unavailable as error:
        raise Unavailable(
            f"{error}\nIt may have been made; to try again safely, add --id {body['id']}"
        ) from None
    _show_entry(entry, as_json)


@app.command()
def watch_link(
    match: str,
    renew: Annotated[bool, Option("--renew", help="Make a new link, and end the earlier ones.")] = False,
    url: Url = None,
    data: Data = None,
    config: Config = None,
) -> None:
    """Print a link for watching a match, even a private one."""
    say(AdminClient(url, data, config).call(lambda client: client.watch_link(match, renew=renew)).url)


@app.command()
def trail(
    before: Annotated[int | None, Option(help="Only actions numbered below this.")] = None,
    limit: int = 50,
    url: Url = None,
    data: Data = None,
    config: Config = None,
    as_json: AsJson = False,
) -> None:
    """List what admins have done, newest first."""
    page = AdminClient(url, data, config).ask("GET", ["trail"], query={"before": before, "limit": limit})
    if as_json:
        return say_json(page)
    for each in page["actions"]:
        facts = " ".join(f"{name}={orjson.dumps(value).decode()}" for name, value in each["facts"].items())
        say(f"{each['n']:>5}  {spell_time(each['at'])}  {each['admin']:8}  {each['action']} {facts}".rstrip())
    return say(f"For older ones, add --before {page['next']}") if page["next"] else None


@app.command()
def backups(url: Url = None, data: Data = None, config: Config = None, as_json: AsJson = False) -> None:
    """List the scheduled backups, newest first."""
    answer = AdminClient(url, data, config).ask("GET", ["backups"])
    if as_json:
        return say_json(answer)
    report = BackupReport.model_validate(answer)
    return say("\n".join([*backup_lines(report), *(f"Problem: {each}" for each in backup_problems(report))]))


def _is_address(target: str) -> bool:
    return "@" not in target and ("." in target or ":" in target)


def _ban_line(ban: dict[str, Any], now: int) -> str:
    who = " and ".join(filter(None, (ban["player"], ban["address"])))
    left = spell_time_left(None if ban["until"] is None else ban["until"] - now)
    return f"{who} for {left}" + (f": {ban['reason']}" if ban["reason"] else "")


def _show_entry(entry: dict[str, Any], as_json: bool) -> None:
    if as_json:
        say_json(entry)
        return
    say(f"Request {entry['seq']} is in the ledger.")
    say_postings(entry)
