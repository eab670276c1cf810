"""Looking back: past matches, scores, leaderboards and the wallet's statement."""

from typing import Annotated, Any

from fastapi import APIRouter, Path, Query, Response
from pydantic import BaseModel, Field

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
from stakehall.messages.refusals import Refusal
from stakehall_gateway.gateway import Gateway
from stakehall_gateway.http.answers import passed_on, with_names
from stakehall_gateway.http.callers import COSTLY, Hall, Player, Viewer
from stakehall_gateway.http.queries import MAX_PAGE, Before, GameFilter, Limit, Moment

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


class BoardQuery(BaseModel):
    limit: int = Field(20, ge=1, le=MAX_PAGE)
    since: Moment | None = Field(None, description="Unix milliseconds, or ISO 8601, by default in UTC.")
    until: Moment | None = Field(None, description="The same. What ended at that moment is left out.")
    bots: bool = Field(False, description="The board of bot accounts, in place of the people's.")
    player: str | None = Field(None, max_length=80, description="Listed even if their rank is past `limit`.")


Board = Annotated[BoardQuery, Query()]


@router.get("/leaderboards", response_model=Scores, dependencies=COSTLY)
async def leaderboard_of_all_games(board: Board, hall: Hall) -> Response:
    """The most points at all games together."""
    return await _leaders(hall, None, board)


@router.get("/leaderboards/{game}", response_model=Scores, dependencies=COSTLY)
async def leaderboard(game: Annotated[str, Path(max_length=32)], board: Board, hall: Hall) -> Response:
    """The highest ratings, or in a period the most points.

    It lists players with a rated match who are neither banned nor erased.
    """
    hall.context.module(game)  # refuses a game that this hall does not have
    return await _leaders(hall, game, board)


@router.get("/wallet/statement", response_model=Statement)
async def statement(player: Player, hall: Hall, before: Before = None, limit: Limit = 20) -> Response:
    """Every change to the caller's available chips, newest first."""
    return passed_on((await hall.bus.call(AskStatement(player=player, before=before, limit=limit))).encode())


async def _leaders(hall: Gateway, game: str | None, board: BoardQuery) -> Response:
    if board.since is not None and board.until is not None and board.until < board.since:
        raise Refusal("invalid", "until: it is before `since`", cause="period_backwards")
    player = (await hall.accounts.named(board.player)).id if board.player else None
    call = AskLeaders(game=game, banned=await hall.bans.players(), **board.model_dump() | {"player": player})
    return await with_names(hall, await hall.bus.call(call), _name_leaders)


def _name_leaders(board: Any, name_of: NameOf) -> None:
    """Players of one rank are listed by name."""
    name_lists(board, name_of)
    board["scores"].sort(key=lambda score: (score["rank"], score["player"]))
