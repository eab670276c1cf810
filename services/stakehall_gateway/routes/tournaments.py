"""Tournaments: creating one, entering it, and its organiser's and the admin's orders."""

import re
import secrets
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BeforeValidator, Field

from stakehall.config import read_duration
from stakehall.engine.module_config import MAX_STAKE
from stakehall.engine.terms.options import MOST_TURN_MS
from stakehall.messages.base import Call
from stakehall.messages.calls import tournaments as calls
from stakehall.messages.calls.tournaments import Tournament, TournamentList
from stakehall.messages.records.privacy import ADMIN
from stakehall.messages.records.tournaments import FormatName, TournamentStage
from stakehall.messages.refusals import Refusal
from stakehall_gateway.gateway import Gateway
from stakehall_gateway.http.answers import passed_on, with_names
from stakehall_gateway.http.bodies import Body, ClientId, OneLine, Pledging
from stakehall_gateway.http.callers import (
    COSTLY,
    Admin,
    Hall,
    MatchViewer,
    Player,
    PlayerOrAdmin,
    Viewer,
    way_in,
)
from stakehall_gateway.http.links import HallUrl, own_url, qr_code
from stakehall_gateway.http.queries import GameFilter, Limit
from stakehall_gateway.repeats import opened_before
from stakehall_gateway.routes.refunds import Reasoned
from stakehall_gateway.routes.tables import Options
from stakehall_gateway.sockets.tournaments import known_tournament
from stakehall_gateway.words import masked

router = APIRouter(prefix="/v1", tags=["tournaments"])

MAX_NAME_LENGTH = 60
MAX_INVITED = 127
MAX_PRIZES = 100
USUAL_PAUSE_MS = 15_000

_NO_PAUSE = re.compile("0 ?(ms|s|m|h|d)?")


def _pause(typed: object) -> int:
    if _NO_PAUSE.fullmatch(str(typed).strip()):
        return 0
    if (pause_ms := read_duration(typed)) > MOST_TURN_MS:
        raise ValueError("a pause is at most 14d")
    return pause_ms


class NewTournament(Body):
    name: Annotated[OneLine, Field(min_length=1, max_length=MAX_NAME_LENGTH)]
    game: str = Field(max_length=32)
    format: FormatName
    entry: int = Field(
        0, ge=0, le=MAX_STAKE, description="From each player, held from the moment of joining."
    )
    prizes: list[Annotated[int, Field(ge=0, le=1000)]] = Field(
        [100], max_length=MAX_PRIZES, description="Whole percentages of the pool, by place. They sum to 100."
    )
    rounds: int | None = Field(None, description="Of a Swiss. By default, enough to find a winner.")
    seats: int = Field(2, description="At each table. More than 2 makes a knockout a shootout.")
    options: Options = Field(default_factory=dict, description="As at a table, but for `first`.")
    round_pause: Annotated[int, BeforeValidator(_pause, json_schema_input_type=str)] = Field(
        USUAL_PAUSE_MS,
        description="Between rounds, such as `30s` or `1d`.",
        json_schema_extra={"default": "15s"},
    )
    starts_at: int | None = Field(None, description="Unix milliseconds. Without it, the organiser starts it.")
    invite: list[Annotated[str, Field(min_length=1, max_length=80)]] = Field(
        default_factory=list, max_length=MAX_INVITED, description="If any are named, nobody else may join."
    )
    private: bool | None = Field(
        None, description="Hides it and its matches from those with no link. By default, true with `invite`."
    )
    id: ClientId | None = Field(None, description="The same one from the same organiser gives the same.")


class Entering(Pledging):
    key: str | None = Field(None, max_length=64, description="From a private tournament's link.")


class Starting(Body):
    rounds: int | None = Field(None, ge=1, description="Of a Swiss, in place of those that were announced.")


@router.post("/tournaments", status_code=201, response_model=Tournament)
async def create_tournament(body: NewTournament, player: Player, hall: Hall) -> Response:
    """Its organiser has not joined."""
    hall.guests.refuse(player, "organise a tournament")
    call = calls.CreateTournament(
        **body.model_dump(exclude={"id", "name", "round_pause", "invite", "private"}),
        organiser=player,
        id=body.id or secrets.token_hex(8),
        name=masked(body.name, hall.context.settings.banned_words),
        round_pause_ms=body.round_pause,
        private=bool(body.invite) if body.private is None else body.private,
    )
    try:
        invited = await hall.blocks.invitees(player, body.invite)
        await hall.limits.tournaments.count(player)
    except Refusal as refusal:
        if not body.id:
            raise
        return await with_names(hall, await opened_before(hall.bus, call, refusal), status=201)
    return await _ask(hall, call.model_copy(update={"invite": invited}), 201)


@router.get("/tournaments", response_model=TournamentList)
async def list_tournaments(
    viewer: Viewer,
    hall: Hall,
    state: Annotated[
        list[TournamentStage] | None, Query(max_length=4, description="May be repeated.")
    ] = None,
    game: GameFilter = None,
    mine: Annotated[bool, Query(description="Only those organised, entered or invited to.")] = False,
    before: Annotated[int | None, Query(ge=0, le=2**53)] = None,
    limit: Limit = 50,
) -> Response:
    """Newest first, without their rounds. Of those that are over, the last 1,000 are listed."""
    player = viewer if mine else None
    call = calls.ListTournaments(
        viewer=viewer, states=tuple(state or ()), game=game, player=player, before=before, limit=limit
    )
    return await with_names(hall, await hall.bus.call(call))


@router.get("/tournaments/{tournament}", response_model=Tournament)
async def get_tournament(viewer: MatchViewer, tournament: str, hall: Hall) -> Response:
    """With every round so far, and the standings."""
    return passed_on(await hall.named_tournaments.whole(known_tournament(tournament), viewer))


@router.get(
    "/tournaments/{tournament}/qr",
    response_class=Response,
    responses={200: {"content": {"image/svg+xml": {}}}},
    dependencies=COSTLY,
)
async def draw_link(
    viewer: MatchViewer, tournament: str, hall: Hall, request: Request, hall_url: HallUrl = None
) -> Response:
    """The link to its page as a QR code, in SVG. A private one's has its key."""
    call = calls.FindTournamentSummary(tournament=known_tournament(tournament), viewer=viewer)
    found = await hall.bus.call(call)
    link = f"{(hall_url or own_url(hall, request)).rstrip('/')}/#/tournaments/{found.id}"
    return qr_code(f"{link}?key={found.key}" if found.key else link)


@router.post("/tournaments/{tournament}/join", response_model=Tournament)
async def join_tournament(
    tournament: str, player: Player, hall: Hall, body: Entering | None = None
) -> Response:
    """Answers once the entry is held. Joining again holds nothing more, and may bring a new pledge."""
    given = body.model_dump() if body else {}
    return await _ask(
        hall, calls.JoinTournament(tournament=known_tournament(tournament), player=player, **given)
    )


@router.post("/tournaments/{tournament}/leave", response_model=Tournament)
async def leave_tournament(tournament: str, player: Player, hall: Hall) -> Response:
    """Before the start the entry comes back. After it, the player withdraws and the entry stays."""
    return await _ask(hall, calls.LeaveTournament(tournament=known_tournament(tournament), player=player))


@router.post("/tournaments/{tournament}/decline", response_model=Tournament)
async def decline_tournament(tournament: str, player: Player, hall: Hall) -> Response:
    """Says no to an invitation. The player may still join, until the start."""
    return await _ask(hall, calls.DeclineTournament(tournament=known_tournament(tournament), player=player))


@router.post("/tournaments/{tournament}/start", response_model=Tournament)
async def start_tournament(
    tournament: str, by: PlayerOrAdmin, request: Request, hall: Hall, body: Starting | None = None
) -> Response:
    """For the organiser or the admin. The first round begins at once."""
    call = calls.StartTournament(
        tournament=known_tournament(tournament), by=by, rounds=body.rounds if body else None
    )
    if by == ADMIN:
        await _record(hall, way_in(request), "start_tournament", tournament, ("open",))
    return await _ask(hall, call)


@router.post("/tournaments/{tournament}/cancel", response_model=Tournament)
async def cancel_tournament(tournament: str, by: PlayerOrAdmin, request: Request, hall: Hall) -> Response:
    """For the organiser or the admin. Every entry goes back, and matches in play are called off."""
    call = calls.CancelTournament(tournament=known_tournament(tournament), by=by)
    if by == ADMIN:
        await _record(hall, way_in(request), "call_off_tournament", tournament, ("open", "playing"))
    return await _ask(hall, call)


@router.post("/admin/tournaments/{tournament}/call-off", response_model=Tournament, tags=["admin"])
async def call_off_tournament(tournament: str, body: Reasoned, admin: Admin, hall: Hall) -> Response:
    """Like `cancel`, with a reason that the players can read."""
    call = calls.CancelTournament(tournament=known_tournament(tournament), by=ADMIN, note=body.reason)
    await _record(hall, admin, "call_off_tournament", tournament, ("open", "playing"), body.reason)
    return await _ask(hall, call)


@router.post("/admin/tournaments/{tournament}/reverse", response_model=Tournament, tags=["admin"])
async def reverse_prizes(tournament: str, body: Reasoned, admin: Admin, hall: Hall) -> Response:
    """Takes back the prizes and the fee, and repays every entry. The house covers what has been spent."""
    call = calls.ReversePrizes(tournament=known_tournament(tournament), reason=body.reason)
    await _record(hall, admin, "reverse_prizes", tournament, ("playing", "ended"), body.reason)
    return await _ask(hall, call)


async def _record(
    hall: Gateway,
    admin: str,
    action: str,
    tournament: str,
    states: tuple[str, ...],
    reason: str | None = None,
) -> None:
    """Writes the trail's line, unless the tournament is past the states in which the order does anything."""
    found = await hall.bus.call(calls.FindTournamentSummary(tournament=tournament, viewer=ADMIN))
    if found.reversed is None and found.state in states:
        await hall.trail.record(admin, action, tournament=tournament, reason=reason)


async def _ask(hall: Gateway, call: Call[Tournament], status: int = 200) -> Response:
    return await with_names(hall, await hall.bus.call(call), status=status)
