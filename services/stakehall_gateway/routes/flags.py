"""Flags: play that looks like farming, with the matches behind it."""

from typing import Annotated, Any

from fastapi import APIRouter, Path, Response

from stakehall.messages.calls.flags import Flags, ReversedFlag
from stakehall.messages.naming import NameOf, name_entry
from stakehall_gateway.admin.flags import DISMISSAL
from stakehall_gateway.http.answers import with_names
from stakehall_gateway.http.callers import Admin, Hall
from stakehall_gateway.routes.refunds import Reasoned

router = APIRouter(prefix="/v1/admin/flags", tags=["admin"])

FlagId = Annotated[str, Path(max_length=64)]


@router.get("", response_model=Flags)
async def list_flags(_: Admin, hall: Hall) -> Response:
    """Those that have been neither reversed nor dismissed."""
    return await with_names(hall, await hall.flags.open(), _name_flags)


@router.post("/{flag}/reverse", response_model=ReversedFlag)
async def reverse_flag(flag: FlagId, body: Reasoned, admin: Admin, hall: Hall) -> Response:
    """Reverses every match, hand and prize that the flag lists. Sending it again reverses nothing twice."""
    found = await hall.flags.find(flag)
    if found.matches:
        facts = {"flag": found.id, "kind": found.kind, "matches": len(found.matches), "reason": body.reason}
        await hall.trail.record(admin, "reverse_flag", found.players[0], **facts)
    return await with_names(hall, await hall.flags.reverse(found, body.reason), name_entry)


@router.post("/{flag}/dismiss", status_code=204)
async def dismiss_flag(flag: FlagId, admin: Admin, hall: Hall) -> None:
    """Takes a flag off the list, until it gains another match."""
    found = await hall.flags.find(flag)
    await hall.trail.record(admin, DISMISSAL, flag=found.id, kind=found.kind)


def _name_flags(listed: Any, name_of: NameOf) -> None:
    for flag in listed["flags"]:
        lists = [flag["players"], *(each[side] for each in flag["matches"] for side in ("winners", "losers"))]
        for players in lists:
            players[:] = map(name_of, players)
