"""Signing up, logging in and out, and the wallet."""

import re
from typing import Annotated

from fastapi import APIRouter
from pydantic import AfterValidator, BaseModel, Field

from stakehall.events.accounts import Account
from stakehall.events.names import USERNAME
from stakehall.events.wallet_calls import AskBalance, Balance
from stakehall_gateway.bodies import Body
from stakehall_gateway.callers import Address, Admin, Hall, Player, Token
from stakehall_gateway.gateway import Gateway
from stakehall_gateway.profiles import Avatar, Country

router = APIRouter(prefix="/v1", tags=["accounts"])


def _username(name: str) -> str:
    if not re.fullmatch(USERNAME, name):
        raise ValueError("a name is 3 to 16 letters, digits, _ or -")
    return name


Username = Annotated[str, AfterValidator(_username), Field(json_schema_extra={"pattern": f"^{USERNAME}$"})]
NewPassword = Annotated[str, Field(min_length=6, max_length=128)]


class SignUp(Body):
    username: Username
    password: NewPassword
    country: Country | None = None
    avatar: Avatar | None = None


class LogIn(Body):
    username: str = Field(min_length=1, max_length=80)
    password: str = Field(max_length=128)


class Named(Body):
    username: Username


class Entrance(BaseModel):
    username: str
    token: str


async def let_in(hall: Gateway, account: Account, address: str = "") -> Entrance:
    token = await hall.logins.issue(account)
    hall.addresses.note(account.name, address)
    return Entrance(username=account.name, token=token)


@router.post("/accounts", status_code=201)
async def sign_up(body: SignUp, address: Address, hall: Hall) -> Entrance:
    """The starting chips are in the wallet when this answers."""
    hall.limits.sign_ups.count(address=address)
    account = await hall.accounts.create(
        body.username, body.password, country=body.country, avatar=body.avatar
    )
    return await let_in(hall, account, address)


@router.post("/tokens", status_code=201)
async def log_in(body: LogIn, address: Address, hall: Hall) -> Entrance:
    """An account takes only so many wrong passwords a minute, and then not even the right one."""
    hall.limits.logins.count(address=address)
    account = await hall.accounts.verify(body.username, body.password)
    await hall.accounts.grant(account)
    return await let_in(hall, account, address)


@router.delete("/tokens/current", status_code=204)
async def log_out(player: Player, token: Token, hall: Hall) -> None:
    """Revokes this token, closes its sockets, and withdraws the player's tickets and seats at open tables."""
    await hall.presence.withdraw(player)
    await hall.logins.revoke(token)


@router.post("/admin/accounts", status_code=201, tags=["admin"])
async def create_account(body: Named, admin: Admin, hall: Hall) -> Entrance:
    """An account with no password, for a bridge or a load test."""
    await hall.trail.record(admin, "create_account", player=body.username)
    return await let_in(hall, await hall.accounts.create(body.username, None))


@router.get("/wallet")
async def wallet(player: Player, hall: Hall) -> Balance:
    """It includes the payout of every match that the player has seen end."""
    return await hall.bus.call(AskBalance(player=player))
