"""Matches, each as the caller's seat may see it."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from stakehall.messages.calls.table import AskTerms, Look, MatchTerms, Move, Steps
from stakehall.messages.naming import name_history
from stakehall.messages.snapshots import History, Snapshot
from stakehall.texts import FALLBACK, Guide
from stakehall_gateway.http.answers import snapshot_with_names, with_names
from stakehall_gateway.http.bodies import MoveBody
from stakehall_gateway.http.callers import COSTLY, Hall, Mover, Viewer
from stakehall_gateway.routes.games import Language

router = APIRouter(prefix="/v1/matches", tags=["matches"])

HISTORY_TIMEOUT_S = 30


class GuidedTerms(MatchTerms):
    guide: Guide


@router.get("/{match}", response_model=Snapshot)
async def get_match(match: str, viewer: Viewer, hall: Hall) -> Response:
    return await snapshot_with_names(
        hall, await hall.bus.call(Look(match=hall.known_match(match), viewer=viewer))
    )


@router.post("/{match}/moves", response_model=Snapshot)
async def play_move(match: str, body: MoveBody, player: Mover, hall: Hall) -> Response:
    """Answers once the move is on disk. After a 503 or no answer, send the same `id` again."""
    move = Move(match=hall.known_match(match), player=player, id=body.id, move=body.move, turn=body.turn)
    return await snapshot_with_names(hall, await hall.bus.call(move))


@router.get("/{match}/history", response_model=History, dependencies=COSTLY)
async def get_history(
    match: str,
    viewer: Viewer,
    hall: Hall,
    after: Annotated[int, Query(ge=0, le=2**53, description="Only versions after this one.")] = 0,
) -> Response:
    """Every step as the caller saw it, whether the match is live or over."""
    steps = Steps(match=hall.known_match(match), viewer=viewer, after=after)
    return await with_names(hall, await hall.bus.call(steps, HISTORY_TIMEOUT_S), name_history)


@router.get("/{match}/terms")
async def get_terms(match: str, hall: Hall, lang: Language = FALLBACK) -> GuidedTerms:
    """The rules that this match was started with, and the guide to them."""
    terms = await hall.bus.call(AskTerms(match=hall.known_match(match)))
    return GuidedTerms(**dict(terms), guide=hall.context.library.texts(lang, terms.game).guide(terms.rules))
