"""What the admin does in a room. Here an unknown name is refused, and never means the default room."""

import asyncio
import secrets
import time
from typing import Annotated

from fastapi import APIRouter, Path, Query, Response
from pydantic import Field

from stakehall.messages.base import Message
from stakehall.messages.calls.room import AskOccupancy, Direct, Impose, Observe, Sitter
from stakehall.messages.names import is_bot
from stakehall.messages.records.admin import DIRECT_ROOM, OBSERVE_ROOM
from stakehall.messages.records.room_inputs import Directed, Kicked
from stakehall.messages.refusals import Refusal
from stakehall.messages.snapshots import SPECTATOR, Snapshot
from stakehall.service.views import Watch
from stakehall.transport.waiting import wait_or_timeout
from stakehall_gateway.accounts.usernames import TypedName
from stakehall_gateway.gateway import Gateway
from stakehall_gateway.http.answers import snapshot_with_names, with_names
from stakehall_gateway.http.bodies import Body, ClientId, OneLine
from stakehall_gateway.http.callers import Admin, Hall

router = APIRouter(prefix="/v1/admin/rooms", tags=["admin"])

LONGEST_POLL_S = 20

Amount = Annotated[int, Field(ge=0, le=2**53)]


class RoomCommand(Body):
    id: ClientId | None = Field(None, description="Sending the same one again does nothing more.")


class BlindsBody(RoomCommand):
    small: Amount
    big: Amount


class BotBody(RoomCommand):
    seat: Amount | None = Field(None, description="By default the lowest that is free.")


class KickBody(Body):
    player: TypedName
    message: OneLine = Field("", max_length=200, description="Shown if they try to sit.")


class RoomPerson(Sitter):
    address: str | None


class RoomPeople(Message):
    players: list[RoomPerson]


@router.get("/{name}", response_model=Snapshot)
async def observe_room(
    name: str,
    admin: Admin,
    hall: Hall,
    after: Annotated[int | None, Query(ge=0, description="Wait up to 20 s for a later version.")] = None,
) -> Response:
    """The room with every hole card. A run of calls with `after` goes in the trail once an hour."""
    match = await _find(hall, name)
    await _record_poll(hall, admin, OBSERVE_ROOM, name, is_new=after is None)
    hall.rooms.note_look(match)
    if after is not None:
        await _change(hall, match, after)
    return await snapshot_with_names(hall, await hall.bus.call(Observe(match=match)))


@router.get("/{name}/players", response_model=RoomPeople)
async def list_room_players(name: str, admin: Admin, hall: Hall) -> Response:
    """The people who are seated, with their stacks and addresses. Polling goes in the trail once an hour."""
    match = await _find(hall, name)
    await _record_poll(hall, admin, "list_room_players", name)
    sitters = (await hall.bus.call(AskOccupancy(match=match))).sitters
    people = [sitter for sitter in sitters if not is_bot(sitter.player)]
    return await with_names(
        hall,
        RoomPeople(
            players=[RoomPerson(**dict(one), address=await hall.addresses.of(one.player)) for one in people]
        ),
    )


@router.post("/{name}/kicks", status_code=204)
async def kick_player(name: str, body: KickBody, admin: Admin, hall: Hall) -> None:
    """Stands a player up, and keeps them from sitting in this room for `kick_block`."""
    match = await _find(hall, name)
    account = await hall.accounts.find(body.player)
    about, typed = (account.id, None) if account else (None, body.player)
    await hall.trail.record(admin, "kick", about, room=name, player=typed, message=body.message or None)
    if not account and not is_bot(body.player.lower()):
        raise Refusal("not_found", "that player has no seat in this room")
    await hall.bus.call(
        Impose(match=match, sanction=Kicked(player=about or body.player), message=body.message)
    )


@router.put("/{name}/blinds", response_model=Snapshot)
async def set_blinds(name: str, body: BlindsBody, admin: Admin, hall: Hall) -> Response:
    """They apply from the next hand."""
    return await _direct(hall, admin, name, f"blinds {body.small} {body.big}", body.id)


@router.post("/{name}/bots", response_model=Snapshot)
async def add_bot(name: str, body: BotBody, admin: Admin, hall: Hall) -> Response:
    """Answers once the bot is seated."""
    return await _direct(hall, admin, name, "addbot" if body.seat is None else f"addbot {body.seat}", body.id)


@router.delete("/{name}/bots/{seat}", response_model=Snapshot)
async def remove_bot(
    name: str, seat: Annotated[int, Path(ge=0, le=99)], admin: Admin, hall: Hall
) -> Response:
    """A bot that is in a hand plays it out first."""
    return await _direct(hall, admin, name, f"removebot {seat}", None)


async def _find(hall: Gateway, name: str) -> str:
    return await hall.rooms.find(name, or_default=False)


async def _record_poll(hall: Gateway, admin: str, action: str, name: str, *, is_new: bool = False) -> None:
    polls, run, now = hall.rooms.admin_polls, (admin, action, name.lower()), time.monotonic()
    if is_new or not polls.continues(run, now):
        await hall.trail.record(admin, action, room=name)
        polls.recorded(run, now)


async def _direct(hall: Gateway, admin: str, name: str, move: str, move_id: str | None) -> Response:
    """The answer shows every hole card, so its line in the trail stands for observing too."""
    match = await _find(hall, name)
    await hall.trail.record(admin, DIRECT_ROOM, room=name, command=move)
    command = Directed(id=move_id or secrets.token_hex(8), move=move)
    return await snapshot_with_names(hall, await hall.bus.call(Direct(match=match, command=command)))


async def _change(hall: Gateway, match: str, after: int) -> None:
    changed = asyncio.Event()
    watch = Watch(match, SPECTATOR, lambda _: changed.set(), version=after)
    await hall.views.start(watch)
    try:
        await wait_or_timeout(changed, LONGEST_POLL_S)
    finally:
        hall.views.stop(watch)
