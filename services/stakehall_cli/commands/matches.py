"""`stakehall matches`."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from stakehall.exports.times import stamp
from stakehall_cli.choosing import Game, Player, Since, Until, choice_of
from stakehall_cli.options import AsJson, Config, Data, Nats
from stakehall_cli.output import say, say_json
from stakehall_cli.source import File, Source

if TYPE_CHECKING:
    from stakehall.audit.listing import ListedMatch


def matches(
    data: Data = None,
    nats: Nats = None,
    file: File = None,
    player: Player = None,
    game: Game = None,
    since: Since = None,
    until: Until = None,
    last: Annotated[int | None, Option(min=1, metavar="N", help="Only the latest N.")] = None,
    config: Config = None,
    as_json: AsJson = False,
) -> None:
    """List matches and rooms, oldest first."""
    from stakehall.audit.listing import find_matches

    choice = choice_of(player, game, since, until)
    found = Source.of(data, nats, file, config=config).read(lambda evidence: find_matches(evidence, choice))
    found = found[-(last or 0) :]
    if as_json:
        say_json({"matches": found})
        return
    if not found:
        say("No match fits.")
        return
    rows = [("MATCH", "STARTED (UTC)", "GAME", "STAKE", "PLAYERS", "RESULT"), *map(_row, found)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        say("  ".join(map(str.ljust, row, widths)).rstrip().replace("\n", " "))


def _row(listing: "ListedMatch") -> tuple[str, ...]:
    from stakehall.messages.names import BOT_MARK

    players = [name + BOT_MARK * (name in listing.bot_accounts) for name in listing.players]
    who = f"{len(players)} have sat" if listing.room else ", ".join(players)
    result = listing.state.replace("_", " ")
    if listing.state == "ended":
        result = f"{', '.join(listing.winners)} won" if listing.winners else "draw"
    result += (f" ({listing.reason})" if listing.reason else "") + ", reversed" * listing.reversed
    result += ", private" * listing.private
    return listing.match, stamp(listing.started_at)[:19], listing.game, str(listing.stake), who, result
