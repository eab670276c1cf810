"""Who is calling: the dependencies that routes declare."""

import hmac
from typing import Annotated

from fastapi import Depends, Request
from fastapi.openapi.models import HTTPBearer
from fastapi.security.base import SecurityBase
from starlette.datastructures import Headers
from starlette.types import Scope

from stakehall.events.base import Unreadable
from stakehall.events.refusals import Refusal
from stakehall.events.snapshots import SPECTATOR
from stakehall_gateway.gateway import Gateway

BY_TOKEN = "token"
BY_PASSWORD = "password"


async def turned_away(gateway: Gateway, scope: Scope) -> Refusal | None:
    """The banned still get the page, which tells of the ban, and the admin's routes, which lift it."""
    if scope["type"] != "http" or not scope["path"].startswith("/v1/"):
        return None
    is_admins = scope["path"].startswith("/v1/admin/")
    try:
        gateway.admit("" if is_admins else scope["address"])
    except Refusal as refusal:
        return refusal
    # A route that needs a login checks the account anyway. This is for the public ones.
    if scope["method"] == "GET" and not is_admins and (token := _token_in(Headers(scope=scope))):
        try:
            await gateway.logins.check(token)
        except (Refusal, Unreadable) as error:
            return error if isinstance(error, Refusal) and error.code == "banned" else None
    return None


def _token_in(headers: Headers) -> str:
    scheme, _, token = headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


async def _gateway(request: Request) -> Gateway:
    gateway: Gateway = request.app.state.gateway
    return gateway


async def _address(request: Request) -> str:
    address: str = request.scope["address"]
    return address


class _Bearer(SecurityBase):
    model = HTTPBearer()
    scheme_name = "token"


class _Token(_Bearer):
    async def __call__(self, request: Request) -> str:
        if not (token := _token_in(request.headers)):
            raise Refusal("unauthorized", "this needs a login; send Authorization: Bearer TOKEN")
        return token


class _Player(_Token):
    async def __call__(self, request: Request) -> str:
        gateway = await _gateway(request)
        player = (await gateway.logins.check(await super().__call__(request))).player
        gateway.addresses.note(player, request.scope["address"])
        return player


class _Viewer(_Player):
    async def __call__(self, request: Request) -> str:
        return await super().__call__(request) if "authorization" in request.headers else SPECTATOR


class _Admin(_Token):
    scheme_name = "admin_token"

    async def __call__(self, request: Request) -> str:
        gateway, token = await _gateway(request), await super().__call__(request)
        secret = gateway.context.settings.admin_token
        if secret and hmac.compare_digest(token.encode(), secret.get_secret_value().encode()):
            return BY_TOKEN
        if await gateway.admin_logins.holds(token):
            return BY_PASSWORD
        await gateway.logins.check(token)
        raise Refusal("forbidden", "only the admin may do that")


Hall = Annotated[Gateway, Depends(_gateway)]
Address = Annotated[str, Depends(_address)]
"""The client's own, also behind a trusted proxy."""
Token = Annotated[str, Depends(_Token())]
Player = Annotated[str, Depends(_Player())]
Viewer = Annotated[str, Depends(_Viewer())]
"""A player, or with no token a spectator."""
Admin = Annotated[str, Depends(_Admin())]
"""How the admin got in."""
