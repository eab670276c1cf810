"""`stakehall admin`: play that looks like farming."""

from typing import Annotated

import typer
from typer import Argument

from stakehall.messages.names import trimmed
from stakehall_cli.desk import AdminClient, Reason, Url, say_postings
from stakehall_cli.options import AsJson, Config, Data
from stakehall_cli.output import say, say_json, spell_time

app = typer.Typer()

FlagId = Annotated[str, Argument(help="Its id, from `stakehall admin flags`.", callback=trimmed)]


@app.command()
def flags(url: Url = None, data: Data = None, config: Config = None, as_json: AsJson = False) -> None:
    """List play that looks like farming, with the matches behind it."""
    found = AdminClient(url, data, config).ask("GET", ["flags"])
    if as_json:
        return say_json(found)
    for flag in found["flags"]:
        taker, *givers = flag["players"]
        say(f"{flag['id']}  {flag['kind']}: {taker} won {flag['chips']} chips from {', '.join(givers)}")
        for each in flag["matches"]:
            what = each["match"] or f"tournament {each['tournament']}"
            what += f" hand {each['hand']}" if each["hand"] else ""
            result = f"{', '.join(each['winners'])} beat {', '.join(each['losers'])}"
            say(f"  {spell_time(each['at'])}  {what}  {each['game']}  {result}, {each['chips']} chips")
    if not found["flags"]:
        return say("Nothing looks like farming.")
    return say("Older flags show once these are dealt with.") if found["more"] else None


@app.command()
def reverse_flag(
    flag: FlagId,
    reason: Reason,
    url: Url = None,
    data: Data = None,
    config: Config = None,
    as_json: AsJson = False,
) -> None:
    """Undo every match of a flag: its chips, scores and ratings."""
    done = AdminClient(url, data, config).ask("POST", ["flags", flag, "reverse"], {"reason": reason})
    if as_json:
        return say_json(done)
    say(f"Matches and hands reversed: {done['reversed']}")
    say_postings(done)
    return say(f"The flag has {done['left']} more; run this again for those.") if done["left"] else None


@app.command()
def dismiss_flag(flag: FlagId, url: Url = None, data: Data = None, config: Config = None) -> None:
    """Take a flag off the list. Its matches stand."""
    AdminClient(url, data, config).ask("POST", ["flags", flag, "dismiss"])
    say("The flag is dismissed, until it gains another match.")
