"""The lobby as a whole, matches in play, and rematches."""

from typing import Annotated

from fastapi import APIRouter, Query

from stakehall.messages.calls.lobby import (
    AskEngagements,
    AskOverview,
    Engagements,
    ListMatches,
    MatchList,
    Overview,
    Rematch,
)
from stakehall.messages.records.lobby import Table
from stakehall_gateway.http.callers import Hall, Player
from stakehall_gateway.http.queries import GameFilter, Limit

router = APIRouter(prefix="/v1", tags=["lobby"])


@router.get("/lobby")
async def overview(hall: Hall) -> Overview:
    """Public tables, the newest matches in play, and who waits for a quick match."""
    return await hall.bus.call(AskOverview())


@router.get("/lobby/mine")
async def engagements(player: Player, hall: Hall) -> Engagements:
    """The caller's seats, invitations, tickets and matches in play."""
    return await hall.bus.call(AskEngagements(player=player))


@router.get("/matches")
async def live_matches(
    hall: Hall,
    game: GameFilter = None,
    match: Annotated[str | None, Query(max_length=80, description="Only this one, however old.")] = None,
    limit: Limit = 50,
) -> MatchList:
    """Those in play, newest first. Anyone may watch them."""
    return await hall.bus.call(ListMatches(game=game, match=match, limit=limit))


@router.post("/matches/{match}/rematch")
async def rematch(match: str, player: Player, hall: Hall) -> Table:
    """Everyone who asks is seated at the same table, with the match's bots. The others are invited."""
    return await hall.bus.call(Rematch(match=hall.known_match(match), player=player))
