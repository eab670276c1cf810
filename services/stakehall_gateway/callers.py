"""Who is calling: the dependencies that routes declare."""

import hmac
from typing import Annotated

from fastapi import Depends, Request
from fastapi.openapi.models import HTTPBearer
from fastapi.security.base import SecurityBase

from stakehall.events.refusals import Refusal
from stakehall.events.snapshots import SPECTATOR
from stakehall_gateway.gateway import Gateway

BY_TOKEN = "token"
BY_PASSWORD = "password"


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
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not token.strip():
            raise Refusal("unauthorized", "this needs a login; send Authorization: Bearer TOKEN")
        return token.strip()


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
