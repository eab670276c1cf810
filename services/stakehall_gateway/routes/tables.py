"""Lobby tables: where players gather before a match."""

import re
import secrets
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import AfterValidator, Field

from stakehall.engine import Json
from stakehall.engine.bot import Level
from stakehall.engine.events import encode
from stakehall.engine.module_config import MAX_STAKE
from stakehall.messages.base import Call
from stakehall.messages.calls.lobby import (
    DeclineTable,
    FindTable,
    JoinTable,
    LeaveTable,
    ListTables,
    OpenTable,
    SeatBot,
    StartTable,
    TableList,
)
from stakehall.messages.records.lobby import Table, no_such_table
from stakehall.messages.refusals import Refusal
from stakehall_gateway.gateway import Gateway
from stakehall_gateway.http.answers import with_names
from stakehall_gateway.http.bodies import Body, ClientId, Pledging
from stakehall_gateway.http.callers import Hall, Player, Viewer
from stakehall_gateway.http.queries import GameFilter, Limit
from stakehall_gateway.repeats import opened_before

router = APIRouter(prefix="/v1/tables", tags=["tables"])

MAX_SEATS = 16
MAX_OPTIONS_BYTES = 1024

_TABLE_ID = re.compile(r"[a-z0-9_-]{1,64}")


def _small(options: Json) -> Json:
    if len(encode(options)) > MAX_OPTIONS_BYTES:
        raise ValueError(f"at most {MAX_OPTIONS_BYTES} bytes")
    return options


Options = Annotated[Json, AfterValidator(_small)]


class TableTerms(Body):
    game: str = Field(max_length=32)
    stake: int = Field(ge=0, le=MAX_STAKE, description="From each player. 0 is a free game.")
    seats: int = Field(2, ge=2, le=MAX_SEATS)
    options: Options = Field(default_factory=dict, description="Only those that the game offers to hosts.")


class NewTable(TableTerms, Pledging):
    invite: list[Annotated[str, Field(min_length=1, max_length=80)]] = Field(
        default_factory=list,
        max_length=MAX_SEATS,
        description="If any are named, the table is theirs and unlisted.",
    )
    open_seats: bool = Field(
        False, description="With `invite`, lets anyone with the link take the other seats."
    )
    private: bool | None = Field(
        None,
        description="Hides it and its match from everyone but its players. By default, true with `invite`.",
    )
    bots: int = Field(0, ge=0, lt=MAX_SEATS, description="Seated as it opens. A full table starts at once.")
    level: Level = Field("normal", description="Of those bots: one of the game's `bot_levels`.")
    id: ClientId | None = Field(None, description="The same one from the same host gives the same table.")


class Joining(Pledging):
    revision: str | None = Field(None, max_length=64, description="The table's, as the player saw it.")


class BotCount(Body):
    count: int = Field(1, ge=1, lt=MAX_SEATS, description="How many the table is to have in all.")
    level: Level = Field("normal", description="Of those that it seats: one of the game's `bot_levels`.")


@router.post("", status_code=201, response_model=Table)
async def open_table(body: NewTable, player: Player, hall: Hall) -> Response:
    """The host is seated. No chips are held until the table is full."""
    call = OpenTable(
        host=player,
        id=body.id or secrets.token_hex(8),
        is_new=not body.id,
        game=body.game,
        stake=body.stake,
        seats=body.seats,
        invite=(),
        open_seats=body.open_seats,
        private=bool(body.invite) if body.private is None else body.private,
        bots=body.bots,
        level=body.level,
        options=body.options,
        pledge=body.pledge,
    )
    try:
        invited = await hall.blocks.invitees(player, body.invite)
        if player in invited:
            raise Refusal("invalid", "invite: you are seated already, as the host", cause="invited_self")
    except Refusal as refusal:
        if not body.id:
            raise
        return await with_names(hall, await opened_before(hall.bus, call, refusal), status=201)
    return await _ask(hall, call.model_copy(update={"invite": invited}), 201)


@router.get("", response_model=TableList)
async def list_tables(
    hall: Hall,
    game: GameFilter = None,
    min_stake: Annotated[int, Query(ge=0, le=MAX_STAKE)] = 0,
    max_stake: Annotated[int | None, Query(ge=0, le=MAX_STAKE)] = None,
    seats: Annotated[int | None, Query(ge=2, le=MAX_SEATS)] = None,
    standing: bool | None = None,
    limit: Limit = 50,
) -> Response:
    """Standing tables, in play or not, and then the open ones that anyone may join, newest first."""
    call = ListTables(
        game=game, min_stake=min_stake, max_stake=max_stake, seats=seats, standing=standing, limit=limit
    )
    return await with_names(hall, await hall.bus.call(call))


@router.post("/{table}/join", response_model=Table)
async def join_table(table: str, player: Player, hall: Hall, body: Joining | None = None) -> Response:
    """The join that fills a table answers once its match has started. Joining again is harmless."""
    revision, pledge = (body.revision, body.pledge) if body else (None, None)
    call = JoinTable(table=known_table(table), player=player, revision=revision, pledge=pledge)
    return await _ask(hall, call)


@router.get("/{table}", response_model=Table)
async def get_table(table: str, viewer: Viewer, hall: Hall) -> Response:
    """Its `match` is null until it starts."""
    return await _ask(hall, FindTable(table=known_table(table), viewer=viewer))


@router.post("/{table}/leave", response_model=Table)
async def leave_table(table: str, player: Player, hall: Hall) -> Response:
    """When the host leaves, the table closes."""
    return await _ask(hall, LeaveTable(table=known_table(table), player=player))


@router.post("/{table}/decline", response_model=Table)
async def decline_invitation(table: str, player: Player, hall: Hall) -> Response:
    """The table closes once too few are left to play. Until then, joining takes the answer back."""
    return await _ask(hall, DeclineTable(table=known_table(table), player=player))


@router.post("/{table}/start", response_model=Table)
async def start_table(table: str, player: Player, hall: Hall) -> Response:
    """The host starts early, if the game can be played by those who are there."""
    return await _ask(hall, StartTable(table=known_table(table), player=player))


@router.post("/{table}/bots", response_model=Table)
async def seat_bots(table: str, player: Player, hall: Hall, body: BotCount | None = None) -> Response:
    """The host fills seats with bots."""
    count, level = (body.count, body.level) if body else (1, "normal")
    return await _ask(hall, SeatBot(table=known_table(table), player=player, count=count, level=level))


def known_table(table: str) -> str:
    if not _TABLE_ID.fullmatch(table):
        raise no_such_table()
    return table


async def _ask(hall: Gateway, call: Call[Table], status: int = 200) -> Response:
    return await with_names(hall, await hall.bus.call(call), status=status)
