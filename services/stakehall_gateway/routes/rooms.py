"""Rooms: tables that are always there, where players come and go."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Path, Query, Response
from pydantic import BaseModel, Field

from stakehall.engine import Json
from stakehall.messages.calls.room import AskHands, AskLog, AskOccupancy, Happenings, PlayedHands, ReplayHand
from stakehall.messages.calls.table import AskTerms, Look
from stakehall.messages.names import is_bot
from stakehall.messages.naming import name_happenings, name_history, name_room
from stakehall.messages.snapshots import History, Snapshot
from stakehall.texts import FALLBACK
from stakehall_gateway.http.answers import snapshot_with_names, with_names
from stakehall_gateway.http.bodies import MoveBody
from stakehall_gateway.http.callers import COSTLY, Hall, Mover, Player, Viewer
from stakehall_gateway.routes.games import Language
from stakehall_gateway.routes.matches import HISTORY_TIMEOUT_S

router = APIRouter(prefix="/v1/rooms", tags=["rooms"])

Version = Annotated[int, Query(ge=0, le=2**53, description="Only versions after this one.")]


class RoomSummary(BaseModel):
    name: str
    game: str
    match: str
    seats: int
    seated: int
    bots: int


class RoomList(BaseModel):
    rooms: list[RoomSummary] = Field(description="The default room first.")


class LogLine(BaseModel):
    version: int
    at: int
    text: str
    event: Json


class GameLog(BaseModel):
    lines: list[LogLine] = Field(description="The oldest first.")


@router.get("")
async def list_rooms(hall: Hall) -> RoomList:
    """The default room and the listed ones."""
    listed = hall.context.rooms
    found = await asyncio.gather(*(hall.bus.call(AskOccupancy(match=match)) for match in listed))
    return RoomList(
        rooms=[
            RoomSummary(
                name=listing.name,
                game=listing.game,
                match=match,
                seats=occupancy.seats,
                seated=len(occupancy.sitters),
                bots=sum(is_bot(sitter.player) for sitter in occupancy.sitters),
            )
            for (match, listing), occupancy in zip(listed.items(), found, strict=True)
        ]
    )


@router.get("/{name}", response_model=Snapshot)
async def get_room(name: str, viewer: Viewer, hall: Hall) -> Response:
    """An unknown name gives the default room. Watch it on the socket by the snapshot's `match`."""
    match = await hall.rooms.find(name)
    hall.rooms.note_look(match)
    return await snapshot_with_names(hall, await hall.bus.call(Look(match=match, viewer=viewer)))


@router.post("/{name}/moves", response_model=Snapshot)
async def play_in_room(name: str, body: MoveBody, player: Mover, hall: Hall) -> Response:
    """A move or a command. `sit` answers once the player is seated."""
    match = await hall.rooms.find(name, even_closed=True)  # a retry still finds its move
    hall.guests.refuse_in_room(player, match)
    move = body.call(match, player)
    return await snapshot_with_names(hall, await hall.bus.call(move))


@router.get("/{name}/hands", dependencies=COSTLY, response_model=PlayedHands)
async def list_hands(name: str, player: Player, hall: Hall) -> Response:
    """The caller's latest hands in this room."""
    call = AskHands(match=await hall.rooms.find(name, even_closed=True), player=player)
    return await with_names(hall, await hall.bus.call(call), name_room)


@router.get("/{name}/hands/{hand}", response_model=History, dependencies=COSTLY)
async def replay_hand(
    name: str, hand: Annotated[int, Path(ge=1, le=2**53)], viewer: Viewer, hall: Hall
) -> Response:
    """Every step of one hand, as the caller saw it or would have as a spectator."""
    replay = ReplayHand(match=await hall.rooms.find(name, even_closed=True), viewer=viewer, hand=hand)
    return await with_names(hall, await hall.bus.call(replay, HISTORY_TIMEOUT_S), name_history)


@router.get("/{name}/log", dependencies=COSTLY)
async def get_log(
    name: str, viewer: Viewer, hall: Hall, after: Version = 0, lang: Language = FALLBACK
) -> GameLog:
    """The last few hands in words, as the caller saw them."""
    match = await hall.rooms.find(name, even_closed=True)
    texts = hall.context.library.texts(lang, (await hall.bus.call(AskTerms(match=match))).game)
    log = await hall.bus.call(AskLog(match=match, viewer=viewer, after=after), HISTORY_TIMEOUT_S)
    log = Happenings.decode(await hall.names.shown(hall.names.in_json, log.encode(), name_happenings))
    return GameLog(
        lines=[
            LogLine(version=step.version, at=step.at, text=text, event=event)
            for step in log.steps
            for event in step.events
            if (text := texts.log_line(event, step.players))
        ]
    )
