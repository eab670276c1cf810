"""The lobby as a whole, matches in play, and rematches."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from stakehall.messages.calls.lobby import (
    AskOverview,
    Engagements,
    ListMatches,
    MatchList,
    Overview,
    Rematch,
)
from stakehall.messages.calls.wallet import AskSettlement
from stakehall.messages.names import is_bot
from stakehall.messages.records.lobby import Table
from stakehall.messages.records.stakes import MatchEnded
from stakehall_gateway.engagements import engagements_of
from stakehall_gateway.http.answers import with_names
from stakehall_gateway.http.bodies import Pledging
from stakehall_gateway.http.callers import Hall, Player, Viewer
from stakehall_gateway.http.queries import GameFilter, Limit

router = APIRouter(prefix="/v1", tags=["lobby"])


@router.get("/lobby", response_model=Overview)
async def overview(hall: Hall) -> Response:
    """Public tables, the newest matches in play, and who waits for a quick match."""
    return await with_names(hall, await hall.bus.call(AskOverview()))


@router.get("/lobby/mine", response_model=Engagements)
async def engagements(player: Player, hall: Hall) -> Response:
    """The caller's seats, invitations, tickets and matches in play."""
    return await with_names(hall, await engagements_of(hall.bus, player))


@router.get("/matches", response_model=MatchList)
async def live_matches(
    viewer: Viewer,
    hall: Hall,
    game: GameFilter = None,
    match: Annotated[str | None, Query(max_length=80, description="Only this one, however old.")] = None,
    limit: Limit = 50,
) -> Response:
    """Those in play, newest first. A private one is listed only for those who may see it."""
    call = ListMatches(viewer=viewer, game=game, match=match, limit=limit)
    return await with_names(hall, await hall.bus.call(call))


@router.post("/matches/{match}/rematch", response_model=Table)
async def rematch(match: str, player: Player, hall: Hall, body: Pledging | None = None) -> Response:
    """Everyone who asks is seated at the same table, with the match's bots. The others are invited."""
    ended = (await hall.bus.call(AskSettlement(match=hall.known_match(match), viewer=player))).entry.request
    await hall.registry.catch_up()
    rivals = [each for each in ended.players if not is_bot(each)] if isinstance(ended, MatchEnded) else []
    may_invite = not hall.blocks.unwilling(player, rivals)
    call = Rematch(match=match, player=player, may_invite=may_invite, pledge=body.pledge if body else None)
    return await with_names(hall, await hall.bus.call(call))
