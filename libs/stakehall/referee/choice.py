"""Which referee a log needs."""

from stakehall.engine import Catalog
from stakehall.events.base import Unreadable
from stakehall.events.commits import Commit, Opened
from stakehall.referee.base import Referee
from stakehall.referee.matches import MatchReferee


def referee_for(catalog: Catalog, first: Commit) -> Referee:
    """One that is ready to `replay` this commit and those after it. Raises Unreadable."""
    if isinstance(first.input, Opened):
        return MatchReferee(catalog, first.input)
    raise Unreadable(f"commit {first.n} does not open a match")
