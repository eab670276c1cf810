"""The ASGI application: the routes and their guards."""

from importlib.metadata import version

from fastapi_offline import FastAPIOffline
from starlette.types import ASGIApp, Receive, Scope, Send

from stakehall_gateway.addresses import client_address
from stakehall_gateway.bodies import BodyGuard
from stakehall_gateway.callers import turned_away
from stakehall_gateway.gateway import Gateway
from stakehall_gateway.problems import DOCUMENTED, answer_with_problems, problem
from stakehall_gateway.routes import ROUTERS
from stakehall_gateway.sockets.protocol import SOCKET_PATH
from stakehall_gateway.tracing import traced

_DESCRIPTION = f"""\
Games for play-money chips. Times are Unix milliseconds, and chips are whole numbers.

Live play is on the WebSocket at `{SOCKET_PATH}`, whose frames the manual's API page lists.
"""


def create_app(gateway: Gateway) -> ASGIApp:
    api = FastAPIOffline(
        title="Stakehall",
        version=version("stakehall"),
        description=_DESCRIPTION,
        redoc_url=None,
        responses=DOCUMENTED,
        swagger_ui_parameters={"validatorUrl": None},
        generate_unique_id_function=lambda route: route.name,
    )
    api.state.gateway = gateway
    answer_with_problems(api)
    for router in ROUTERS:
        api.include_router(router)
    guarded = BodyGuard(api)

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        scope["address"] = client_address(scope, gateway.context.settings.trusted_proxies)
        if refusal := await turned_away(gateway, scope):
            await problem(refusal)(scope, receive, send)
        else:
            await guarded(scope, receive, send)

    return traced(app)
