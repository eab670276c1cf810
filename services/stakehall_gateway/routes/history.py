"""Looking back: past matches, scores, leaderboards and the wallet's statement."""

from typing import Annotated, Any

from fastapi import APIRouter, Path, Response

from stakehall.messages.calls.history import (
    AskLeaders,
    AskMatches,
    AskScores,
    AskStatement,
    PastMatches,
    Scores,
    Statement,
)
from stakehall.messages.naming import NameOf, name_lists
from stakehall_gateway.http.answers import passed_on, with_names
from stakehall_gateway.http.callers import Hall, Player, Viewer
from stakehall_gateway.http.queries import Before, GameFilter, Limit

router = APIRouter(prefix="/v1", tags=["history"])

Name = Annotated[str, Path(max_length=80)]


@router.get("/players/{name}/matches", response_model=PastMatches)
async def past_matches(
    name: Name, viewer: Viewer, hall: Hall, game: GameFilter = None, before: Before = None, limit: Limit = 20
) -> Response:
    """Finished ones, newest first. A private one is listed only for its players and the admin."""
    player = (await hall.accounts.named(name)).id
    call = AskMatches(player=player, viewer=viewer, game=game, before=before, limit=limit)
    return await with_names(hall, await hall.bus.call(call))


@router.get("/players/{name}/scores", response_model=Scores)
async def scores(name: Name, hall: Hall) -> Response:
    """One for each game that the player has played, the most played first."""
    player = (await hall.accounts.named(name)).id
    call = AskScores(player=player, banned=await hall.bans.players())
    return await with_names(hall, await hall.bus.call(call))


@router.get("/leaderboards/{game}", response_model=Scores)
async def leaderboard(game: Annotated[str, Path(max_length=32)], hall: Hall, limit: Limit = 20) -> Response:
    """The highest ratings, among players with a rated match who are neither banned nor erased."""
    hall.context.module(game)  # refuses a game that this hall does not have
    call = AskLeaders(game=game, limit=limit, banned=await hall.bans.players())
    return await with_names(hall, await hall.bus.call(call), _name_leaders)


@router.get("/wallet/statement", response_model=Statement)
async def statement(player: Player, hall: Hall, before: Before = None, limit: Limit = 20) -> Response:
    """Every change to the caller's available chips, newest first."""
    return passed_on((await hall.bus.call(AskStatement(player=player, before=before, limit=limit))).encode())


def _name_leaders(board: Any, name_of: NameOf) -> None:
    """Players of one rank are listed by name."""
    name_lists(board, name_of)
    board["scores"].sort(key=lambda score: (score["rank"], score["player"]))
