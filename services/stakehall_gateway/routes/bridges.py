"""Accounts for people who come through a bridge. No username can hold the @ in their names."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from stakehall.messages.names import BRIDGED_NAME, NETWORK
from stakehall.messages.refusals import Refusal
from stakehall_gateway.accounts.admission import MAX_TYPED_CODE, refuse_unless_guests_may_come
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
    sign_up_code: str | None = Field(
        None, max_length=MAX_TYPED_CODE, description="For a new account in a hall that is by invitation."
    )


@router.post("/bridge-tokens", status_code=201)
async def issue_bridge_token(body: Bridged, admin: Admin, hall: Hall) -> Entrance:
    """A fresh token for `name@network`. The first makes the account, if `sign_up` allows that.

    A name that begins with `~` is a guest's, and needs a hall that takes guests.
    """
    name = f"{body.name}@{body.network}"
    if account := await hall.accounts.find(name):
        await hall.trail.record(admin, "bridge_token", account.id)
        return await let_in(hall, account)
    await hall.sign_up_codes.check(body.sign_up_code)
    chosen = body.name
    if chosen.startswith("~"):
        refuse_unless_guests_may_come(hall.context.settings)
        chosen = chosen.rsplit(".", 1)[0]  # it ends in a dot and random digits, which could spell anything
    refuse_banned(chosen, hall.context.settings.banned_words)
    await hall.trail.record(admin, "bridge_token", player := new_player_id(), player=name)
    try:
        admit = partial(hall.sign_up_codes.admit, body.sign_up_code)
        account = await hall.accounts.create(player, name, admit=admit)
    except Refusal:
        if not (account := await hall.accounts.find(name)):  # or else another call has just made it
            raise
    return await let_in(hall, account)
