"""The desk's list of accounts."""

import asyncio
import heapq
import zlib
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from stakehall.messages.calls.flags import FlagKind
from stakehall.messages.calls.wallet import AskBalance
from stakehall.messages.names import trimmed
from stakehall.messages.records.accounts import Account
from stakehall_gateway.gateway import Gateway
from stakehall_gateway.http.callers import Admin, Hall
from stakehall_gateway.http.queries import Limit

router = APIRouter(prefix="/v1/admin", tags=["admin"])

Cursor = Annotated[str | None, Query(max_length=100, description="The `next` of the page before.")]


class ListedAccount(BaseModel):
    username: str
    guest: bool
    bot: bool
    available: int
    held: int
    created_at: int
    last_visit: int | None = Field(description="Null if the hall knows of none.")
    banned: bool
    flags: list[FlagKind] | None = Field(description="The kinds that name it. Null while history is away.")


class AccountPage(BaseModel):
    accounts: list[ListedAccount] = Field(description="Newest first.")
    matching: int = Field(description="How many fit the search, on all pages.")
    next: str | None = Field(description="Send it as `before` for the next page; null on the last.")


@router.get("/accounts")
async def list_accounts(
    _: Admin,
    hall: Hall,
    search: Annotated[str, Query(max_length=80, description="Part of a name.")] = "",
    guest: Annotated[bool | None, Query(description="Only guests, or only the others.")] = None,
    before: Cursor = None,
    limit: Limit = 50,
) -> AccountPage:
    """Each with its chips, its last visit and its flags."""
    await hall.registry.catch_up()
    part = trimmed(search).lower()
    found = [
        account
        for account in hall.accounts.by_id.values()
        if part in account.name.lower() and guest in (None, account.guest)
    ]
    rest = [account for account in found if _place(account) < before] if before else found
    page = heapq.nlargest(limit, rest, key=_place)
    flags = await hall.flags.kinds_by_player()
    return AccountPage(
        accounts=await asyncio.gather(*(_listed(hall, account, flags) for account in page)),
        matching=len(found),
        next=_place(page[-1]) if len(rest) > limit else None,
    )


def _place(account: Account) -> str:
    """Sorts by age, and tells apart accounts of one millisecond without showing an id."""
    return f"{account.created_at:013}-{zlib.crc32(account.id.encode()):08x}"


async def _listed(hall: Gateway, account: Account, flags: dict[str, list[FlagKind]] | None) -> ListedAccount:
    balance = await hall.bus.call(AskBalance(player=account.id))
    return ListedAccount(
        username=account.name,
        guest=account.guest,
        bot=account.bot,
        available=balance.available,
        held=balance.held,
        created_at=account.created_at,
        last_visit=await hall.visits.of(account.id),
        banned=bool(hall.bans.covering(account.id)),
        flags=None if flags is None else flags.get(account.id, []),
    )
