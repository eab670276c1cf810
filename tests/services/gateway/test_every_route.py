"""Every route in the OpenAPI document, as each caller, under each setting. See route_rules.py."""

import json
import re
from string import Template

import aiohttp
import httpx
import pytest

from stakehall_gateway.routes import ROUTERS
from tests.services.gateway.route_rules import NO_LOGIN, OK, PAGE_FILES, PASSWORD, ROUTES
from tests.support.callers import CALLERS, DOORS, OUTSIDERS, cast
from tests.support.fuzz import fuzz
from tests.support.hall import ADMIN_TOKEN, HallProcess, Visitors, start_match

PRIVATE_LINE = "just between us"


@pytest.fixture(scope="module")
def own_hall(tmp_path_factory):
    with HallProcess(tmp_path_factory.mktemp("routes")) as process:
        body = {"username": "keyholder", "password": PASSWORD}
        httpx.post(f"{process.url}/v1/accounts", json=body, trust_env=False, verify=False, timeout=60)
        yield process


@pytest.fixture
async def http(own_hall):
    """A walk makes hundreds of calls, and httpx would cost more than the hall does."""
    async with aiohttp.ClientSession(own_hall.url) as client:
        yield client


@pytest.fixture
async def hall(own_hall):
    visitors = Visitors(own_hall.url)
    yield visitors
    await visitors.close()


class Walk:
    """The player has a public and a private match against a rival, and a table of each kind that waits."""

    def __init__(self, http, door):
        self.surprises = []
        self.told_the_player = set()
        """The routes whose answer to the player had one of the secrets."""
        self._http = http
        self._door = door

    async def prepare(self, hall):
        self._cast, self._spare_cast = await cast(hall), await cast(hall)
        player, (rival, awaited) = self._cast["player"], await hall.players(2)
        self._public, self._private = [
            {
                "match": await start_match([player, rival], invite=[rival.username], **terms),
                "table": (
                    await player.open_table(
                        "ludo", seats=4, invite=[rival.username, awaited.username], **terms
                    )
                ).id,
                "tournament": (
                    await player.tournaments.create("Cup", "chess", "swiss", invite=[rival.username], **terms)
                ).id,
            }
            for terms in ({"private": False}, {})
        ]
        await rival.say(self._private["match"], PRIVATE_LINE)
        self._key = (await player.watch_link(self._private["match"])).key
        self._tournament_key = (await player.tournaments.get(self._private["tournament"])).key
        self._names = {"player": player.username, "rival": rival.username}
        self._ids = self._names | {
            "game": "chess",
            "scope": "chess",
            "flag": "f",
            "address": "203.0.113.7",
            "hand": 1,
            "seat": 0,
        }
        self._ids["ticket"] = (await player.take_ticket("chess", 0)).id
        self._ids["code"] = (await hall.admin.request("POST", "/v1/admin/sign-up-codes"))["code"]
        self._secrets = [*self._private.values(), self._key, self._tournament_key, PRIVATE_LINE]

    async def visit(self, route, takes_key):
        rule = ROUTES[route][0]
        for caller in CALLERS:
            allowed = {rule.if_public if each == OK else each for each in self._allowed(rule, caller)}
            await self._check(route, caller, self._public, allowed)
        if not any(f"{{{kind}}}" in route for kind in self._private):
            return
        for caller in CALLERS:
            allowed = self._allowed(rule, caller)
            if caller in OUTSIDERS and "/admin/" not in route:
                allowed = {NO_LOGIN if each == NO_LOGIN else rule.if_private for each in allowed}
            await self._check(route, caller, self._private, allowed)
        key = self._tournament_key if "{tournament}" in route else self._key
        for caller in OUTSIDERS if takes_key else ():
            await self._check(route, caller, self._private, self._allowed(rule, caller), key=key)

    def _allowed(self, rule, caller):
        if self._door.keeps_out(caller) and not rule.is_open:
            return {NO_LOGIN}
        if caller == "guest" and not (self._door.takes_guests or rule.knows_former_guests):
            return self._allowed(rule, "stranger") | {NO_LOGIN}  # their token is worth no more than none
        answer = rule.answers[caller]
        return {answer(self._door) if callable(answer) else answer}

    async def _check(self, route, caller, ids, allowed, key=None):
        rule, *body = ROUTES[route]
        name = "MonteCarlo" if "/rooms/" in route else self._names["rival"]
        method, path = route.format(name=name, **self._ids, **ids).split()
        content = Template(json.dumps(body[0])).substitute(self._names) if body else None
        headers = self._headers((self._spare_cast if rule.is_final else self._cast)[caller])
        path += f"?key={key}" if key else ""
        async with self._http.request(method, path, headers=headers, data=content) as answer:
            text = await answer.text()

        faults = []
        if (OK if answer.status < 300 else json.loads(text)["code"]) not in allowed:
            faults.append(f"is not {' or '.join(allowed)}")
        has_secret = any(secret in text for secret in self._secrets)
        if has_secret and caller in OUTSIDERS and not key:
            faults.append("tells of a private table")
        if has_secret and caller == "player":
            self.told_the_player.add(route)
        facts = [*self._names.values(), *self._public.values(), *self._secrets]
        if self._door.keeps_out(caller) and any(fact in text for fact in facts):
            faults.append("tells of players or play")
        if re.search(r"id(\.|=2e)[0-9a-f]{16}", text):
            faults.append("shows a player's id")
        if {"set-cookie", "access-control-allow-origin"} & set(map(str.lower, answer.headers)):
            faults.append("sets a cookie, or lets another site read it")
        kind = "private, with its key," if key else "private" if ids is self._private else ""
        self.surprises += [f"{route} {kind} as {caller} {each}: {text[:200]}" for each in faults]

    def _headers(self, client):
        """The stranger comes from another site with good tokens in cookies, as a forged request would."""
        if client.token:
            return {"Authorization": f"Bearer {client.token}"}
        token = self._cast["player"].token
        cookies = f"token={token}; session={token}; Authorization={token}; admin_token={ADMIN_TOKEN}"
        return {"Cookie": cookies, "Origin": "https://other.example"}


async def openapi(http):
    async with http.get("/openapi.json") as answer:
        return await answer.json()


async def documented(http):
    paths = (await openapi(http))["paths"]
    return {
        f"{verb.upper()} {path}": each for path, methods in paths.items() for verb, each in methods.items()
    }


async def test_every_route_has_a_rule_and_no_login_is_a_cookie(http):
    schemes = (await openapi(http))["components"]["securitySchemes"].values()
    hidden = {route.path for router in ROUTERS for route in router.routes if not route.include_in_schema}

    ruled = {route.partition("?")[0] for route in ROUTES}
    assert (await documented(http)).keys() == ruled, "say who may call it, in route_rules.py"
    assert hidden == PAGE_FILES
    assert {(scheme["type"], scheme["scheme"]) for scheme in schemes} == {("http", "bearer")}


# Those that are not long have every value of both settings between them.
@pytest.mark.parametrize(
    "door",
    [pytest.param(door, marks=[pytest.mark.long] * (n in (1, 2, 5))) for n, door in enumerate(DOORS)],
    ids=str,
)
async def test_each_caller_gets_only_what_is_theirs(http, hall, door):
    walk, operations = Walk(http, door), await documented(http)
    await walk.prepare(hall)
    async with hall.set_to(**vars(door)):
        for route in ROUTES:
            parameters = operations[route.partition("?")[0]].get("parameters", ())
            await walk.visit(route, takes_key=any(each["name"] == "key" for each in parameters))

    assert not walk.surprises, "\n".join(walk.surprises)
    lists = {
        "GET /v1/tournaments",
        "GET /v1/matches",
        "GET /v1/players/{name}/matches",
        "GET /v1/matches/{match}/chat",
    }
    assert lists <= walk.told_the_player, "the secrets were not there to be leaked"


@pytest.mark.long
def test_generated_requests_get_no_server_error(own_hall):
    """Last, since it leaves the hall in any state."""
    assert fuzz(own_hall, "--seed=1", "--phases=fuzzing", "--max-examples=3", real_ids=True) == 0
