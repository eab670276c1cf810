"""Tells players what has happened in a tournament, through the lobby's news."""

from stakehall.core.base import Core
from stakehall.messages.calls.lobby_news import LobbyNews
from stakehall.messages.frames import (
    MatchStartedFrame,
    TournamentEvent,
    TournamentHeading,
    TournamentNewsFrame,
)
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
        case stored.Entered() | stored.Left() | stored.InvitationDeclined():
            _tell(core, log, "entrants", (terms.organiser, change.player))
        case stored.Withdrew():
            _tell(core, log, "withdrawn", (change.player,), is_public=False)
        case stored.Started() | stored.Concluded() | stored.Cancelled() | stored.PayoutUndone():
            _tell(core, log, change.type, (terms.organiser, *log.players, *terms.invited))


def tell_of_match(core: Core, log: TournamentLog, match: str, players: tuple[str, ...]) -> None:
    """The same frame as for any match, which takes its players to the board."""
    live = MatchStartedFrame(
        match=match,
        game=log.terms.game,
        table="",
        stake=0,
        players=players,
        started_at=core.now,
        private=bool(log.terms.key),
        tournament=tag_of(log),
    )
    frame = live.encode().decode()
    core.send(LobbyNews(frame=frame, players=players, is_public=not live.private))


def _tell(
    core: Core, log: TournamentLog, event: TournamentEvent, to: tuple[str, ...], *, is_public: bool = True
) -> None:
    about = TournamentHeading(id=log.terms.id, name=log.terms.name, game=log.terms.game, state=log.state)
    frame = TournamentNewsFrame(event=event, tournament=about).encode().decode()
    is_public = is_public and not log.terms.key
    core.send(LobbyNews(frame=frame, players=tuple(dict.fromkeys(to)), is_public=is_public))
