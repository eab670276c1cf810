"""Tells players what has happened in a tournament, through the lobby's news."""

import orjson

from stakehall.core.base import Core
from stakehall.messages.calls.lobby import LiveMatch
from stakehall.messages.calls.lobby_news import LobbyNews
from stakehall.messages.records import tournaments as stored
from stakehall.messages.records.pools import TournamentTag
from stakehall.tournaments.log import TournamentLog


def tag_of(log: TournamentLog) -> TournamentTag:
    """For a match of its latest round."""
    assert log.progress
    return TournamentTag(id=log.terms.id, name=log.terms.name, round=len(log.progress.rounds))


def tell_of_change(core: Core, log: TournamentLog, change: stored.TournamentChange) -> None:
    terms = log.terms
    match change:
        case stored.Announced():
            _tell(core, log, "announced", (terms.organiser,))
            if terms.invited:
                _tell(core, log, "invited", terms.invited, is_public=False)
        case stored.Entered() | stored.Left():
            _tell(core, log, "entrants", (terms.organiser, change.player))
        case stored.Withdrew():
            _tell(core, log, "withdrawn", (change.player,), is_public=False)
        case stored.Started() | stored.Concluded() | stored.Cancelled() | stored.PayoutUndone():
            _tell(core, log, change.type, (terms.organiser, *log.players, *terms.invited))


def tell_of_match(core: Core, log: TournamentLog, match: str, players: tuple[str, ...]) -> None:
    """The same frame as for any match, which takes its players to the board."""
    live = LiveMatch(
        match=match,
        game=log.terms.game,
        table="",
        stake=0,
        players=players,
        started_at=core.now,
        private=bool(log.terms.key),
        tournament=tag_of(log),
    )
    frame = orjson.dumps({"type": "match_started", **live.model_dump()}).decode()
    core.send(LobbyNews(frame=frame, players=players, is_public=not live.private))


def _tell(core: Core, log: TournamentLog, event: str, to: tuple[str, ...], *, is_public: bool = True) -> None:
    about = log.terms.model_dump(include={"id", "name", "game"}) | {"state": log.state}
    frame = orjson.dumps({"type": "tournament_news", "event": event, "tournament": about}).decode()
    is_public = is_public and not log.terms.key
    core.send(LobbyNews(frame=frame, players=tuple(dict.fromkeys(to)), is_public=is_public))
