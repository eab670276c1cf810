"""The admin's own login, lost passwords, and the trail."""

import secrets
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from stakehall.messages.records.admin import RESET_PASSWORD
from stakehall_gateway.accounts.origins import Origin
from stakehall_gateway.admin.trail import AdminAction
from stakehall_gateway.http.bodies import Body
from stakehall_gateway.http.callers import BY_PASSWORD, Address, Admin, Hall, Token
from stakehall_gateway.routes.accounts import Device, NewPassword

router = APIRouter(prefix="/v1/admin", tags=["admin"])


class AdminLogIn(Body):
    password: str = Field(max_length=128)
    device: Device | None = None


class NewAdminPassword(Body):
    password: str = Field(min_length=10, max_length=128)


class AdminEntrance(BaseModel):
    token: str
    expires_at: int


class Reset(Body):
    password: NewPassword | None = Field(None, description="Without one, the hall makes one up.")


class Credentials(BaseModel):
    username: str
    password: str


class TrailPage(BaseModel):
    actions: list[AdminAction] = Field(description="Newest first.")
    next: int | None = Field(description="The `before` of the next page, if there is one.")


@router.put("/password", status_code=204)
async def set_admin_password(body: NewAdminPassword, admin: Admin, address: Address, hall: Hall) -> None:
    """Only its hash is stored. Every login made with an earlier one ends."""
    await hall.trail.record(admin, "set_admin_password")
    await hall.admin_logins.set_password(body.password, Origin(address))


@router.post("/tokens", status_code=201)
async def admin_log_in(body: AdminLogIn, address: Address, hall: Hall) -> AdminEntrance:
    """The token does all that the admin token does, for twelve hours."""
    password = await hall.admin_logins.verify(body.password, Origin(address, body.device))
    await hall.trail.record(BY_PASSWORD, "log_in", address=address)
    token, login = await hall.admin_logins.issue(password)
    return AdminEntrance(token=token, expires_at=login.expires_at)


@router.delete("/tokens/current", status_code=204)
async def admin_log_out(admin: Admin, token: Token, hall: Hall) -> None:
    """Revokes a token that the password gave. The admin token of the settings is not touched."""
    if admin == BY_PASSWORD:
        await hall.trail.record(admin, "log_out")
        await hall.admin_logins.revoke(token)


@router.post("/accounts/{name}/password")
async def reset_password(name: str, admin: Admin, hall: Hall, body: Reset | None = None) -> Credentials:
    """Gives a player a new password, and ends all their logins. The player is told."""
    account = await hall.accounts.signed_up(name)
    password = (body.password if body else None) or secrets.token_urlsafe(12)
    await hall.trail.record(admin, RESET_PASSWORD, account.id)
    await hall.accounts.set_password(account.id, password, is_reset=True)
    await hall.presence.withdraw(account.id)
    return Credentials(username=account.name, password=password)


@router.get("/trail")
async def read_trail(
    _: Admin,
    hall: Hall,
    before: Annotated[int | None, Query(ge=1, le=2**53, description="Only those numbered below it.")] = None,
    limit: Annotated[int, Query(ge=1, le=500)] = 50,
) -> TrailPage:
    """Every admin action, as it was recorded just before being taken."""
    actions = await hall.trail.page(before, limit)
    return TrailPage(actions=actions, next=actions[-1].n if actions and actions[-1].n > 1 else None)
