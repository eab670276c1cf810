"""The admin's standing tables."""

from typing import Annotated

from fastapi import APIRouter, Path, Response

from stakehall.messages.calls.lobby import ListStanding, PlaceStanding, RemoveStanding, StandingTables
from stakehall.messages.records.lobby import STANDING_NAME, StandingTerms, Table
from stakehall_gateway.http.answers import with_names
from stakehall_gateway.http.callers import Admin, Hall
from stakehall_gateway.routes.tables import TableTerms

router = APIRouter(prefix="/v1/admin/standing-tables", tags=["admin"])

Name = Annotated[str, Path(pattern=f"^{STANDING_NAME}$")]


@router.get("")
async def list_standing_tables(_: Admin, hall: Hall) -> StandingTables:
    """Those from the settings too, and why any of them cannot open."""
    return await hall.bus.call(ListStanding())


@router.put("/{name}", response_model=Table)
async def place_standing_table(name: Name, body: TableTerms, admin: Admin, hall: Hall) -> Response:
    """New terms for a table in play take effect when its match ends."""
    await hall.trail.record(admin, "place_standing_table", name=name, **vars(body))
    return await with_names(
        hall, await hall.bus.call(PlaceStanding(name=name, terms=StandingTerms(**vars(body))))
    )


@router.delete("/{name}", status_code=204)
async def remove_standing_table(name: Name, admin: Admin, hall: Hall) -> None:
    """A match at it is played to its end."""
    await hall.trail.record(admin, "remove_standing_table", name=name)
    await hall.bus.call(RemoveStanding(name=name))
