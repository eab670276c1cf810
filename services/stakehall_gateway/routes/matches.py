"""Matches, each as the caller's seat may see it."""

from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from stakehall.messages.calls.table import AskAccess, AskTerms, Look, MatchTerms, Steps, WatchLink
from stakehall.messages.naming import name_history
from stakehall.messages.records.privacy import ADMIN
from stakehall.messages.refusals import Refusal
from stakehall.messages.snapshots import History, Snapshot
from stakehall.texts import FALLBACK, Guide
from stakehall_gateway.gateway import Gateway
from stakehall_gateway.http.answers import snapshot_with_names, with_names
from stakehall_gateway.http.bodies import MoveBody
from stakehall_gateway.http.callers import COSTLY, Hall, MatchViewer, Mover, PlayerOrAdmin, Viewer, way_in
from stakehall_gateway.http.links import own_url
from stakehall_gateway.routes.games import Language

router = APIRouter(prefix="/v1/matches", tags=["matches"])

HISTORY_TIMEOUT_S = 30


class GuidedTerms(MatchTerms):
    guide: Guide


@router.get("/{match}", response_model=Snapshot)
async def get_match(match: str, viewer: MatchViewer, hall: Hall) -> Response:
    return await snapshot_with_names(
        hall, await hall.bus.call(Look(match=hall.known_match(match), viewer=viewer))
    )


@router.post("/{match}/moves", response_model=Snapshot)
async def play_move(match: str, body: MoveBody, player: Mover, hall: Hall) -> Response:
    """Answers once the move is on disk. After a 503 or no answer, send the same `id` again."""
    hall.guests.refuse_in_room(player, match)
    move = body.call(hall.known_match(match), player)
    return await snapshot_with_names(hall, await hall.bus.call(move))


@router.get("/{match}/history", response_model=History, dependencies=COSTLY)
async def get_history(
    match: str,
    viewer: MatchViewer,
    hall: Hall,
    after: Annotated[int, Query(ge=0, le=2**53, description="Only versions after this one.")] = 0,
) -> Response:
    """Every step as the caller saw it, whether the match is live or over."""
    steps = Steps(match=hall.known_match(match), viewer=viewer, after=after)
    return await with_names(hall, await hall.bus.call(steps, HISTORY_TIMEOUT_S), name_history)


@router.get("/{match}/terms")
async def get_terms(match: str, viewer: MatchViewer, hall: Hall, lang: Language = FALLBACK) -> GuidedTerms:
    """The rules that this match was started with, and the guide to them."""
    terms = await hall.bus.call(AskTerms(match=hall.known_match(match), viewer=viewer))
    texts, play, clock = hall.context.library.texts(lang, terms.game), terms.play, None
    if play.clock:
        clock = texts.say(
            "timing.increment" if play.clock.increment_ms else "timing.bank", asdict(play.clock)
        )
    elif play.loses_on_time:
        clock = texts.say("timing.long_turns", {"turn_ms": play.turn_ms})
    catalog = hall.context.catalog
    rules = catalog.module(terms.game).stored_keys(terms.rules) if terms.game in catalog else terms.rules
    return GuidedTerms(**dict(terms), guide=texts.guide(rules, clock))


@router.get("/{match}/link")
async def get_link(match: str, viewer: Viewer, hall: Hall, request: Request) -> WatchLink:
    """A link for watching. A private match's is for its players and the admin to hand out."""
    return await _link(hall, request, match, await _logged_key(hall, match, viewer))


@router.post("/{match}/link", dependencies=COSTLY)
async def renew_link(match: str, by: PlayerOrAdmin, hall: Hall, request: Request) -> WatchLink:
    """A new link for a private match. Earlier ones stop working, also for whoever is watching by one."""
    if not (logged := await _logged_key(hall, match, by)):
        raise Refusal("invalid", "this match is public, so anyone can watch it with no link")
    if (await hall.bus.call(AskTerms(match=match, viewer=by))).tournament:
        raise Refusal("invalid", "this match has its tournament's link, which cannot be replaced")
    if by == ADMIN:
        await hall.trail.record(way_in(request), "renew_link", match=match)
    await hall.links.renew(logged)
    return await _link(hall, request, match, logged)


async def _logged_key(hall: Gateway, match: str, viewer: str) -> str | None:
    access = await hall.bus.call(AskAccess(match=hall.known_match(match), viewer=viewer))
    if access.private and not access.key:
        raise Refusal("not_seated", "only this match's players may hand out its link")
    return access.key


async def _link(hall: Gateway, request: Request, match: str, logged: str | None) -> WatchLink:
    key = await hall.links.key_for(logged) if logged else None
    query = f"?key={key}" if key else ""
    return WatchLink(url=f"{own_url(hall, request)}/#/matches/{match}{query}", key=key)
