"""`stakehall admin`: who may sign up and watch, sign-up codes, and the list of accounts."""

import io
import sys
from typing import Annotated, Any
from urllib.parse import urlsplit

import typer
from typer import Argument, Option

from stakehall.settings.model import SignUpMode
from stakehall_cli.desk import AdminClient, Url
from stakehall_cli.options import AsJson, Config, Data
from stakehall_cli.output import complain, say, say_json, spell_time

app = typer.Typer()

_OWN_MACHINE = ("127.0.0.1", "::1", "localhost")
_MODES = {
    "open": "Sign-up is open to anyone.",
    "invite": "Sign-up is by invitation. Make one with `stakehall admin invite`.",
    "closed": "Sign-up is closed, even with a code.",
}
_VISIBILITIES = {
    "public": "Anyone may see the players and their play.",
    "members": "Only members may see the players and their play.",
}


@app.command()
def sign_up(
    mode: Annotated[
        SignUpMode | None, Argument(help="Without it, only shows the present one.", case_sensitive=False)
    ] = None,
    url: Url = None,
    data: Data = None,
    config: Config = None,
) -> None:
    """Make sign-up open, by invitation or closed."""
    say(_MODES[_setting(AdminClient(url, data, config), "sign_up", mode)])


@app.command()
def visibility(
    value: Annotated[
        str | None, Argument(metavar="[public|members]", help="Without it, only shows the present one.")
    ] = None,
    url: Url = None,
    data: Data = None,
    config: Config = None,
) -> None:
    """Let anyone see the players and their play, or only members."""
    say(_VISIBILITIES[_setting(AdminClient(url, data, config), "visibility", value)])


@app.command()
def invite(
    uses: Annotated[int, Option(help="How many accounts it may make.")] = 1,
    lifetime: Annotated[str, Option(help="Like 2h or 7d, up to 30d.")] = "7d",
    url: Url = None,
    data: Data = None,
    config: Config = None,
    as_json: AsJson = False,
) -> None:
    """Make a sign-up code, and show its link and QR code."""
    desk = AdminClient(url, data, config)
    if _setting(desk, "sign_up") == "closed":
        complain("Sign-up is closed, so no code works until you run `stakehall admin sign-up invite`.")
    made = desk.ask("POST", ["sign-up-codes"], {"uses": uses, "lifetime": lifetime})
    if as_json:
        return say_json(made)
    if sys.stdout.isatty() and sys.stdout.encoding == "utf-8":
        _draw(made["url"])
    if urlsplit(made["url"]).hostname in _OWN_MACHINE:
        complain(
            "This link works only on this computer. Set public_url, or give the hall's address as --url."
        )
    say(_code_line(made))
    return say(made["url"])


@app.command()
def codes(url: Url = None, data: Data = None, config: Config = None, as_json: AsJson = False) -> None:
    """List the sign-up codes, newest first."""
    found = AdminClient(url, data, config).ask("GET", ["sign-up-codes"])
    if as_json:
        return say_json(found)
    return say("\n".join(map(_code_line, found["codes"])) or "There are no sign-up codes.")


@app.command()
def revoke(
    code: Annotated[str, Argument(help="A sign-up code, or its link.")],
    url: Url = None,
    data: Data = None,
    config: Config = None,
) -> None:
    """Revoke a sign-up code. The accounts that it has made stay."""
    AdminClient(url, data, config).ask(
        "DELETE", ["sign-up-codes", code.rstrip("/ ").rpartition("/")[2] or "-"]
    )
    say("Nobody can sign up with that code now.")


@app.command()
def accounts(
    search: Annotated[str, Argument(help="Part of a name.")] = "",
    before: Annotated[str | None, Option(help="Where the page before ended.")] = None,
    limit: int = 50,
    url: Url = None,
    data: Data = None,
    config: Config = None,
    as_json: AsJson = False,
) -> None:
    """List accounts, newest first, with their chips, last visits and flags."""
    query = {"search": search, "before": before, "limit": limit}
    page = AdminClient(url, data, config).ask("GET", ["accounts"], query=query)
    if as_json:
        return say_json(page)
    width = max([4, *(len(each["username"]) for each in page["accounts"])])
    say(f"{'Name':{width}}  {'Available':>10}  {'Held':>8}  Last visit")
    for each in page["accounts"]:
        visit = spell_time(each["last_visit"]) if each["last_visit"] else "none known"
        marks = ", ".join(
            [*(mark for mark in ("guest", "bot", "banned") if each[mark]), *(each["flags"] or ())]
        )
        chips = f"{each['available']:>10}  {each['held']:>8}"
        say(f"{each['username']:{width}}  {chips}  {visit:20}  {marks}".rstrip())
    older = f". For older ones, add --before {page['next']}" if page["next"] else ""
    return say(f"{len(page['accounts'])} of {page['matching']}{older}")


@app.command()
def add_bot(
    name: Annotated[str, Argument(help="Its username.")],
    url: Url = None,
    data: Data = None,
    config: Config = None,
) -> None:
    """Make a bot account, and print its token."""
    say(AdminClient(url, data, config).ask("POST", ["accounts"], {"username": name, "bot": True})["token"])


def _setting(desk: AdminClient, name: str, new: str | None = None) -> str:
    """Gives one of the hall's settings, after changing it to `new` if that is given."""
    method, body = ("GET", None) if new is None else ("PATCH", {"set": {name: new}})
    keys = desk.ask(method, ["settings", "hall"], body)["keys"]
    return next(str(key["value"]).strip().lower() for key in keys if key["key"] == name)


def _code_line(code: dict[str, Any]) -> str:
    terms = f"{code['used']} of {code['uses']} used, until {spell_time(code['expires_at'])}"
    return f"{code['code']}  {code['state']:7}  {terms}"


def _draw(link: str) -> None:
    """In set colours, so that it scans on a light terminal and on a dark one."""
    import segno

    segno.make_qr(link).terminal(picture := io.StringIO(), compact=True)
    for line in picture.getvalue().splitlines():
        typer.secho(line, fg="bright_white", bg="black")
