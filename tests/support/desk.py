"""For tests of the admin's desk: a hall with two gateways, behind a trusted proxy on loopback."""

from contextlib import asynccontextmanager, suppress

import orjson
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from stakehall.messages.records.registry import ACCOUNTS
from tests.support.hall import services_on

FOR_A_MATCH = ("gateway", "matchmaking", "wallet", "table", "clock")


@asynccontextmanager
async def two_gateways(nats_url, data, **settings):
    """Gives the first gateway's Services, and Visitors to each gateway."""
    settings = {"trusted_proxies": "127.0.0.1", **settings}
    async with (
        services_on(nats_url, data, FOR_A_MATCH, **settings) as (services, first),
        services_on(nats_url, data, ["gateway"], **settings) as (_, second),
    ):
        yield services, first, second


async def store_entries(services, entries):
    """Writes to the accounts registry as another gateway would."""
    await services.contexts["gateway"].registry(ACCOUNTS).write(lambda: entries)


def coming_from(address, client):
    client._http.headers["X-Forwarded-For"] = address
    return client


@asynccontextmanager
async def greeted(url, token=None, address="127.0.0.1"):
    """A bare socket, and the answer to its hello."""
    url, headers = f"ws{url.removeprefix('http')}/v1/ws", {"X-Forwarded-For": address}
    async with connect(url, additional_headers=headers, proxy=None) as socket:
        await socket.send(orjson.dumps({"type": "hello", "token": token}), text=True)
        yield socket, orjson.loads(await socket.recv())


async def last_words(socket):
    """The last frame before the hall closes a socket."""
    await socket.wait_closed()
    with suppress(ConnectionClosed):
        while True:
            last = await socket.recv()
    return orjson.loads(last)


async def trail_of(hall, **facts):
    """The recorded actions that have these facts, oldest first."""
    page = await hall.admin.request("GET", "/v1/admin/trail", query={"limit": 500})
    return [action for action in page["actions"][::-1] if facts.items() <= action["facts"].items()]


async def set_sign_up(hall, mode):
    await hall.admin.request("PATCH", "/v1/admin/settings/hall", {"set": {"sign_up": mode}})
