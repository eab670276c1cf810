"""Looking back: past matches, scores, leaderboards and the wallet's statement."""

from typing import Annotated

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
from stakehall_gateway.http.answers import passed_on
from stakehall_gateway.http.callers import Hall, Player
from stakehall_gateway.http.queries import Before, GameFilter, Limit

router = APIRouter(prefix="/v1", tags=["history"])

Name = Annotated[str, Path(max_length=80)]


@router.get("/players/{name}/matches", response_model=PastMatches)
async def past_matches(
    name: Name, hall: Hall, game: GameFilter = None, before: Before = None, limit: Limit = 20
) -> Response:
    """Finished ones, newest first. Anyone may look, as anyone could have watched."""
    player = (await hall.accounts.named(name)).id
    call = AskMatches(player=player, game=game, before=before, limit=limit)
    return passed_on((await hall.bus.call(call)).encode())


@router.get("/players/{name}/scores", response_model=Scores)
async def scores(name: Name, hall: Hall) -> Response:
    """One for each game that the player has played, the most played first."""
    player = (await hall.accounts.named(name)).id
    return passed_on((await hall.bus.call(AskScores(player=player))).encode())


@router.get("/leaderboards/{game}", response_model=Scores)
async def leaderboard(game: Annotated[str, Path(max_length=32)], hall: Hall, limit: Limit = 20) -> Response:
    """The highest ratings, among players with a rated match."""
    hall.context.module(game)  # refuses a game that this hall does not have
    return passed_on((await hall.bus.call(AskLeaders(game=game, limit=limit))).encode())


@router.get("/wallet/statement", response_model=Statement)
async def statement(player: Player, hall: Hall, before: Before = None, limit: Limit = 20) -> Response:
    """Every change to the caller's available chips, newest first."""
    return passed_on((await hall.bus.call(AskStatement(player=player, before=before, limit=limit))).encode())
