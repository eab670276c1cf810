"""Accounts for people who come through a bridge. No username can hold the @ in their names."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from stakehall.messages.names import BRIDGED_NAME, NETWORK
from stakehall.messages.refusals import Refusal
from stakehall_gateway.accounts.directory import new_player_id
from stakehall_gateway.accounts.usernames import TRIMMED, refuse_banned
from stakehall_gateway.http.bodies import Body
from stakehall_gateway.http.callers import Admin, Hall
from stakehall_gateway.routes.accounts import Entrance, let_in

router = APIRouter(prefix="/v1/admin", tags=["admin"])


class Bridged(Body):
    network: str = Field(pattern=f"^{NETWORK}$")
    name: Annotated[
        str, Field(pattern=f"^{BRIDGED_NAME}$", description="Letter case does not tell two apart."), TRIMMED
    ]


@router.post("/bridge-tokens", status_code=201)
async def issue_bridge_token(body: Bridged, admin: Admin, hall: Hall) -> Entrance:
    """A fresh token for `name@network`. The first makes the account, with its chips and no password."""
    name = f"{body.name}@{body.network}"
    account = await hall.accounts.find(name)
    player = account.id if account else new_player_id()
    await hall.trail.record(admin, "bridge_token", player, player=None if account else name)
    if account:
        return await let_in(hall, account)
    # A guest's name ends in a dot and random digits, which could spell anything.
    chosen = body.name.rsplit(".", 1)[0] if body.name.startswith("~") else body.name
    refuse_banned(chosen, hall.context.settings.banned_words)
    try:
        account = await hall.accounts.create(player, name)
    except Refusal as refusal:
        if refusal.code != "username_taken":  # which means that another call has just made it
            raise
        account = await hall.accounts.named(name)
    return await let_in(hall, account)
