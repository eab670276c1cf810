"""Who is calling: the dependencies that routes declare."""

import re
from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import Depends, Query, Request
from fastapi.openapi.models import HTTPBearer
from fastapi.security.base import SecurityBase
from starlette.datastructures import Headers
from starlette.types import Scope

from stakehall.messages.base import Unreadable
from stakehall.messages.records.privacy import ADMIN
from stakehall.messages.refusals import Refusal
from stakehall.messages.snapshots import SPECTATOR
from stakehall_gateway.gateway import Gateway

BY_TOKEN = "token"
BY_PASSWORD = "password"

OPEN_TO_STRANGERS = re.compile(
    r"/v1/(accounts|tokens|guests|sign-up(/check)?|profile/choices|games(/[^/]+(/schema)?)?)"
)
"""With `visibility: members`, any other path needs a login, whether or not there is anything at it."""


async def turned_away(gateway: Gateway, scope: Scope) -> Refusal | None:
    """The banned still get the page, which tells of the ban, and the admin's routes, which lift it.

    They may also log out, or their token would outlast the ban in a browser that they have left.
    """
    if scope["type"] != "http" or not scope["path"].startswith("/v1/"):
        return None
    try:
        if scope["path"].startswith("/v1/admin/"):
            gateway.admit()
            gateway.limits.admin_requests.count(address=scope["address"])
        elif scope["path"] == "/v1/texts":  # the page's words, those of the ban notice among them
            gateway.limits.requests.count("", scope["address"])
        else:
            gateway.admit(address="" if scope["path"] == "/v1/tokens/current" else scope["address"])
            viewer = scope["viewer"] = await _viewer_behind(gateway, scope)
            scope["player"] = SPECTATOR if viewer == ADMIN else viewer
            gateway.limits.requests.count(scope["player"], scope["address"])
            if viewer == SPECTATOR and not OPEN_TO_STRANGERS.fullmatch(scope["path"]):
                await _check_stranger(gateway, scope)
    except Refusal as refusal:
        return refusal
    return None


async def _viewer_behind(gateway: Gateway, scope: Scope) -> str:
    """SPECTATOR without a good token: it is for the route to say whether it needs one."""
    if token := _token_in(Headers(scope=scope)):
        try:
            return await gateway.identify(token)
        except (Refusal, Unreadable) as error:
            if isinstance(error, Refusal) and error.code == "banned" and scope["method"] == "GET":
                raise
    return SPECTATOR


async def _check_stranger(gateway: Gateway, scope: Scope) -> None:
    """One who has sent a token is told what is wrong with that, such as a ban or a store that is away."""
    try:
        gateway.check_visibility(SPECTATOR)
    except Refusal:
        if token := _token_in(Headers(scope=scope)):
            await gateway.identify(token)
        raise


def _token_in(headers: Headers) -> str:
    scheme, _, token = headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


async def _gateway(request: Request) -> Gateway:
    gateway: Gateway = request.scope["gateway"]
    return gateway


async def _address(request: Request) -> str:
    address: str = request.scope["address"]
    return address


async def _any_token(request: Request) -> str:
    return _token_in(request.headers)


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
        player: str = request.scope.get("player", "")
        player = player or (await gateway.logins.check(await super().__call__(request))).player
        gateway.addresses.note(player, request.scope["address"])
        await gateway.accounts.grant(player)  # it must be the first that the wallet hears of them
        return player


class _Viewer(_Player):
    async def __call__(self, request: Request) -> str:
        if request.scope["viewer"] == ADMIN:
            return ADMIN
        return await super().__call__(request) if "authorization" in request.headers else SPECTATOR


class _PlayerOrAdmin(_Player):
    async def __call__(self, request: Request) -> str:
        return ADMIN if request.scope["viewer"] == ADMIN else await super().__call__(request)


class _Mover(_Player):
    async def __call__(self, request: Request) -> str:
        player = await super().__call__(request)
        (await _gateway(request)).limits.moves.count(player)
        return player


class _Admin(_Token):
    scheme_name = "admin_token"

    async def __call__(self, request: Request) -> str:
        gateway, token = await _gateway(request), await super().__call__(request)
        if gateway.is_admin_token(token):
            return BY_TOKEN
        if await gateway.admin_logins.holds(token):
            return BY_PASSWORD
        await gateway.logins.check(token)
        raise Refusal("forbidden", "only the admin may do that")


def way_in(request: Request) -> str:
    """How the admin got in, at a route that players may call too."""
    return BY_TOKEN if request.scope["gateway"].is_admin_token(_token_in(request.headers)) else BY_PASSWORD


async def _costly_read(request: Request) -> AsyncIterator[None]:
    async with (await _gateway(request)).limits.costly_read(
        request.scope["player"], request.scope["address"]
    ):
        yield


COSTLY = [Depends(_costly_read, scope="function")]
"""The `dependencies` of a route that replays a match, or reads at length."""

Hall = Annotated[Gateway, Depends(_gateway)]
Address = Annotated[str, Depends(_address)]
"""The client's own, also behind a trusted proxy."""
Token = Annotated[str, Depends(_Token())]
AnyToken = Annotated[str, Depends(_any_token)]
"""Unchecked, and empty if none was sent."""
Player = Annotated[str, Depends(_Player())]
PlayerOrAdmin = Annotated[str, Depends(_PlayerOrAdmin())]
Mover = Annotated[str, Depends(_Mover())]
"""A player, within the rate of moves."""
Viewer = Annotated[str, Depends(_Viewer())]
"""A player, the admin, or with no token a spectator."""
Admin = Annotated[str, Depends(_Admin())]
"""How the admin got in."""


async def _match_viewer(
    viewer: Viewer,
    hall: Hall,
    key: Annotated[
        str | None,
        Query(max_length=64, description="From a private link. It shows a spectator's view."),
    ] = None,
) -> str:
    return hall.links.holder(key) if key else viewer


MatchViewer = Annotated[str, Depends(_match_viewer)]
"""A viewer, or the holder of a match's link."""
