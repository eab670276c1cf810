"""The ASGI application: the routes and their guards."""

from functools import cache
from importlib.metadata import version
from urllib.parse import urlsplit

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from stakehall.service.context import Context
from stakehall_gateway.gateway import Gateway
from stakehall_gateway.http.addresses import client_address
from stakehall_gateway.http.bodies import BodyGuard
from stakehall_gateway.http.callers import turned_away
from stakehall_gateway.http.problems import DOCUMENTED, answer_with_problems, problem
from stakehall_gateway.http.tracing import traced
from stakehall_gateway.rates.quotas import overloaded
from stakehall_gateway.routes import ROUTERS
from stakehall_gateway.sockets.protocol import SOCKET_PATH

_DESCRIPTION = f"""\
Games for play-money chips. Times are Unix milliseconds, and chips are whole numbers.

Live play is on the WebSocket at `{SOCKET_PATH}`, whose frames `/asyncapi.json` describes.
"""


@cache
def create_api(*, is_under_a_path: bool = False) -> FastAPI:
    """The routes alone. They can describe themselves without a hall, and each request brings its gateway."""
    api = FastAPIOffline(
        title="Stakehall",
        version=version("stakehall"),
        description=_DESCRIPTION,
        redoc_url=None,
        redirect_slashes=False,  # behind HTTPS, the redirect would send a client and its password to http://
        servers=[{"url": "./"}] if is_under_a_path else None,
        responses=DOCUMENTED,
        swagger_ui_parameters={"validatorUrl": None},
        telemetry={"tracing": False, "metrics": False, "logs": False},  # the hall keeps its own
        generate_unique_id_function=lambda route: route.name,
    )
    answer_with_problems(api)
    for router in ROUTERS:
        api.include_router(router)
    return api


def create_app(gateway: Gateway) -> ASGIApp:
    api = create_api(is_under_a_path=bool(urlsplit(gateway.context.settings.public_url or "").path))
    guarded = BodyGuard(_shedding(api, gateway.context))

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        scope["gateway"] = gateway
        scope["address"] = client_address(scope, gateway.context.settings.trusted_proxies)
        if scope.get("path") == "/docs":
            scope["root_path"] = (
                "."  # makes its links relative, for a proxy that serves the hall under a path
            )
        if refusal := await turned_away(gateway, scope):
            await problem(refusal)(scope, receive, send)
        else:
            await guarded(scope, receive, send)

    return traced(_open_to(gateway.context.settings.cors_origins, app))


def _open_to(origins: tuple[str, ...], app: ASGIApp) -> ASGIApp:
    """Outside every guard, so that a page on one of these sites can read a refusal too."""
    if not origins:
        return app
    return CORSMiddleware(
        app,
        allow_origins=origins,
        allow_methods=["*"],
        allow_headers=["Authorization", "If-None-Match"],
        allow_private_network=True,
        expose_headers=["Content-Disposition", "ETag", "Retry-After", "X-Request-Id"],
    )


def _shedding(api: ASGIApp, context: Context) -> ASGIApp:
    """The probes and the page are never shed, nor is the admin, who may have come to raise the limit."""
    in_hand = 0

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        nonlocal in_hand
        if "player" not in scope:  # which `turned_away` gives to every other request
            return await api(scope, receive, send)
        if in_hand >= context.settings.limits.requests_at_once:
            return await problem(overloaded("requests"))(scope, receive, send)
        in_hand += 1
        try:
            return await api(scope, receive, send)
        finally:
            in_hand -= 1

    return app
