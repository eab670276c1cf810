"""Banning accounts and addresses."""

from contextlib import suppress
from typing import Annotated, Self

from fastapi import APIRouter, Query
from pydantic import AfterValidator, BaseModel, Field, model_validator

from stakehall.messages.names import trimmed
from stakehall.messages.records.admin import Ban
from stakehall.messages.refusals import Refusal
from stakehall.service.context import now_ms
from stakehall_gateway.accounts.usernames import TypedName
from stakehall_gateway.gateway import Gateway
from stakehall_gateway.http.addresses import network_of, parse_network
from stakehall_gateway.http.bodies import Body, OneLine
from stakehall_gateway.http.callers import Address, Admin, Hall

router = APIRouter(prefix="/v1/admin/bans", tags=["admin"])

MAX_MINUTES = 100 * 365 * 24 * 60


Network = Annotated[str, Field(max_length=64), AfterValidator(parse_network)]


class NewBan(Body):
    player: TypedName | None = None
    address: Network | None = Field(None, description="Or a network. By default, the player's last.")
    account_only: bool = Field(False, description="Spares others who share the player's address.")
    spare_own_address: bool = Field(False, description="The same, if the caller is one of them.")
    minutes: float = Field(ge=0, le=MAX_MINUTES, description="0 is for ever.")
    reason: Annotated[OneLine, Field(max_length=200, description="The player is told it.")] = ""

    @model_validator(mode="after")
    def _names_somebody(self) -> Self:
        if not self.player and not self.address:
            raise ValueError("name a player, an address or both")
        if self.account_only and self.address:
            raise ValueError("account_only takes no address")
        return self


class BanList(BaseModel):
    bans: list[Ban] = Field(description="Newest first.")
    matching: int = Field(description="How many fit the search, beyond the limit too.")
    total: int


@router.post("", status_code=201)
async def impose_ban(body: NewBan, admin: Admin, own_address: Address, hall: Hall) -> Ban:
    """Cuts the player's sockets, and takes them from rooms, open tables, lines and tournaments.

    It replaces any other.
    """
    player, address, now = body.player, body.address, now_ms()
    if player:
        player = (await hall.accounts.named(player)).id
        if not address and not body.account_only:
            address = network_of(await hall.addresses.of(player) or "") or None
            if body.spare_own_address and address == network_of(own_address):
                address = None
    until = now + round(body.minutes * 60_000) if body.minutes else None
    ban = Ban(player=player, address=address, reason=body.reason, at=now, until=until)
    # The trail is for ever, so it is not given an address that the admin did not name.
    await hall.trail.record(admin, "ban", player, address=body.address, until=until, reason=ban.reason)
    await hall.bans.impose(ban)
    if player:
        await hall.presence.remove(player)  # first, since it cannot fail
        await hall.rooms.evict(player)
    return await _with_name(hall, ban)


@router.get("")
async def list_bans(
    _: Admin,
    hall: Hall,
    search: Annotated[str, Query(max_length=80, description="Part of a name or of an address.")] = "",
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
) -> BanList:
    """Those in force."""
    bans, part = await hall.bans.standing(), trimmed(search).lower()
    covering = []
    with suppress(ValueError):  # it is no whole address
        covering = hall.bans.covering(address=parse_network(part))
    found = [
        named
        for ban in bans
        if part in ((named := await _with_name(hall, ban)).player or "").lower()
        or part in (ban.address or "")
        or ban in covering
    ]
    return BanList(bans=found[:limit], matching=len(found), total=len(bans))


@router.delete("/players/{name}", status_code=204)
async def unban_player(name: str, admin: Admin, hall: Hall) -> None:
    """Lifts the ban of the account, that of the address which came with it, and any room's kick block."""
    player = (await hall.accounts.named(name)).id
    await hall.trail.record(admin, "unban", player)
    await hall.bans.lift(player)
    await hall.rooms.pardon(player)


@router.delete("/addresses/{address:path}", status_code=204)
async def unban_address(address: Network, admin: Admin, hall: Hall) -> None:
    """Frees an address, or all those of a network. Accounts that were banned with one stay banned."""
    await hall.registry.catch_up()
    if wider := [ban.address for ban in hall.bans.covering(address=address) if ban.address != address]:
        raise Refusal("invalid", f"{address} is banned as a part of {wider[0]}; unban that network")
    await hall.trail.record(admin, "unban", address=address)
    await hall.bans.free(address)


async def _with_name(hall: Gateway, ban: Ban) -> Ban:
    return ban.model_copy(update={"player": ban.player and await hall.names.shown(hall.names.of, ban.player)})
