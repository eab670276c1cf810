"""Exporting and erasing an account, and its lists of blocked and muted players."""

from typing import Annotated

from fastapi import APIRouter, Path, Response
from pydantic import BaseModel, Field

from stakehall_gateway.accounts.blocks import decline_invitations
from stakehall_gateway.accounts.export import AccountExport, export_account
from stakehall_gateway.http.answers import passed_on
from stakehall_gateway.http.bodies import Body
from stakehall_gateway.http.callers import COSTLY, Admin, Hall, Player

router = APIRouter(prefix="/v1", tags=["accounts"])

Name = Annotated[str, Path(max_length=80)]


class Erasing(Body):
    password: str = Field("", max_length=128, description="Needed if the account has one.")


class BlockLists(BaseModel):
    blocked: list[str] = Field(description="They cannot invite the caller.")
    muted: list[str] = Field(description="The caller does not get their chat.")


@router.get("/profile/export", response_model=AccountExport, dependencies=COSTLY)
async def export_profile(player: Player, hall: Hall) -> Response:
    """All that the hall holds about the caller."""
    await hall.limits.exports.count(player)
    return passed_on(await export_account(hall, await hall.accounts.current(player)))


@router.post("/profile/erase", status_code=204)
async def erase_profile(player: Player, hall: Hall, body: Erasing | None = None) -> None:
    """Erases the caller's account for good. Its chips go to the house. Refused while it has chips held."""
    if (account := await hall.accounts.current(player)).password_hash:
        await hall.limits.logins.count(player)
        await hall.accounts.confirm_password(account, body.password if body else "")
    await hall.erasure.erase(player)


@router.delete("/admin/accounts/{name}", status_code=204, tags=["admin"])
async def erase_account(name: Name, admin: Admin, hall: Hall) -> None:
    """Erases an account for good, as its owner could. A ban of it ends too."""
    account = await hall.accounts.named(name)
    await hall.trail.record(admin, "erase_account", account.id)
    await hall.erasure.erase(account.id)


@router.get("/profile/blocks")
async def list_blocks(player: Player, hall: Hall) -> BlockLists:
    """Whom the caller has blocked or muted."""
    account = await hall.accounts.current(player)
    return BlockLists(
        blocked=hall.blocks.names(account, "blocked"), muted=hall.blocks.names(account, "muted")
    )


@router.put("/profile/blocked/{name}", status_code=204)
async def block(name: Name, player: Player, hall: Hall) -> None:
    """That player cannot invite the caller, or offer a rematch. Their waiting invitations are declined."""
    other = (await hall.accounts.named(name)).id
    await hall.blocks.set(player, "blocked", other, True)
    await decline_invitations(hall.bus, player, other)


@router.delete("/profile/blocked/{name}", status_code=204)
async def unblock(name: Name, player: Player, hall: Hall) -> None:
    """Lets that player invite the caller again."""
    await hall.blocks.set(player, "blocked", (await hall.accounts.named(name)).id, False)


@router.put("/profile/muted/{name}", status_code=204)
async def mute(name: Name, player: Player, hall: Hall) -> None:
    """The caller gets no line of that player's, in any chat. The player is not told."""
    await hall.blocks.set(player, "muted", (await hall.accounts.named(name)).id, True)


@router.delete("/profile/muted/{name}", status_code=204)
async def unmute(name: Name, player: Player, hall: Hall) -> None:
    """Shows that player's chat again, earlier lines too."""
    await hall.blocks.set(player, "muted", (await hall.accounts.named(name)).id, False)
