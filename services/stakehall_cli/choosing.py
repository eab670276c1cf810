"""The flags that choose matches: by player, game and date."""

from datetime import UTC, date, datetime, timedelta
from typing import TYPE_CHECKING, Annotated

from typer import Option

from stakehall.config import ConfigError, Problem
from stakehall.messages.names import trimmed

if TYPE_CHECKING:
    from stakehall.audit.listing import MatchFilter

Player = Annotated[str | None, Option(metavar="NAME", help="Only this player's.")]
Game = Annotated[str | None, Option(metavar="ID", help="Only this game's.")]
Since = Annotated[str | None, Option(metavar="DATE", help="From this day or time on, in UTC unless it says.")]
Until = Annotated[str | None, Option(metavar="DATE", help="Up to this time, or to the end of this day.")]


def choice_of(
    player: str | None,
    game: str | None,
    since: str | None,
    until: str | None,
    matches: list[str] | None = None,
) -> "MatchFilter":
    from stakehall.audit.listing import MatchFilter

    first = None if since is None else _span("--since", since)[0]
    end = None if until is None else _span("--until", until)[1]
    if first is not None and end is not None and first >= end:
        raise ConfigError(Problem("--since", "", "is after --until; swap them"))
    return MatchFilter(tuple(matches or ()), player and trimmed(player), game and game.lower(), first, end)


def _span(flag: str, text: str) -> tuple[int, int]:
    """The first millisecond that the text names, and the one after its last."""
    try:
        moment = datetime.fromisoformat(text.strip())
    except ValueError:
        cause = f'"{text[:40]}" is not a date; write 2026-12-25, or 2026-12-25T18:30'
        raise ConfigError(Problem(flag, "", cause)) from None
    first = round(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() * 1000)
    return first, first + (timedelta(days=1) // timedelta(milliseconds=1) if _is_a_day(text) else 1)


def _is_a_day(text: str) -> bool:
    try:
        date.fromisoformat(text.strip())
    except ValueError:
        return False
    return True
