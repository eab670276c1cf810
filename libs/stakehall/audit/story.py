"""A log told as a hand history, for a person to read."""

from collections.abc import Iterator
from datetime import UTC, datetime

from stakehall.engine.events import encode
from stakehall.events.commits import Commit, Moved, Opened
from stakehall.referee import MatchReferee


def when(at: int) -> str:
    try:
        return datetime.fromtimestamp(at / 1000, UTC).isoformat(" ", "milliseconds").removesuffix("+00:00")
    except (ValueError, OverflowError, OSError):
        return str(at)


def tell(referee: MatchReferee, commit: Commit) -> Iterator[str]:
    given = commit.input
    who = f"{given.player}: {given.move}" if isinstance(given, Moved) else given.type
    if isinstance(given, Opened):
        yield f"Match {given.match}: {given.game}, {', '.join(given.players)}, stake {given.stake}"
    yield f"#{commit.n}  {when(commit.at)}  {who}"
    for event in commit.events:
        yield f"    {encode(event.data).decode()}"
    if referee.match and referee.module.file("sketch.py"):
        for line in referee.module.code("sketch").sketch(referee.match.game.view(None), referee.players):
            yield f"    {line}"
