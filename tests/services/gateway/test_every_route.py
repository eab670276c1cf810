"""Every route in the OpenAPI document, as nobody, a player, another player and the admin."""

import re

import httpx
import pytest

from tests.support.fuzz import fuzz
from tests.support.hall import ADMIN_TOKEN, HallProcess, Visitors, start_match

OK, NO_LOGIN = "ok", "unauthorized"


def anyone(answer=OK):
    return {"nobody": answer, "admin": answer, "other": answer, "player": answer}


def players(player=OK, other=None):
    """`player` owns whatever the path names, and asks last."""
    return {"nobody": NO_LOGIN, "admin": NO_LOGIN, "other": other or player, "player": player}


def admin(answer=OK):
    return {"nobody": NO_LOGIN, "other": "forbidden", "player": "forbidden", "admin": answer}


TERMS = {"game": "chess", "stake": 0}
PASSWORD = "a long secret"

# In the order that they are walked, each with its answers and its body.
EXPECTED = {
    "GET /healthz": [anyone()],
    "GET /readyz": [anyone()],
    "GET /v1/texts": [anyone()],
    "GET /v1/games": [anyone()],
    "GET /v1/games/{game}": [anyone()],
    "GET /v1/leaderboards/{game}": [anyone()],
    "POST /v1/accounts": [anyone("username_taken"), {"username": "ann", "password": PASSWORD}],
    "GET /v1/sign-up": [anyone()],
    "POST /v1/guests": [anyone()],
    "POST /v1/tokens": [anyone(), {"username": "ann", "password": PASSWORD}],
    "GET /v1/profile": [players()],
    "PATCH /v1/profile": [players(), {"theme": "night"}],
    "PUT /v1/profile/password": [players(OK, "forbidden"), {"current": PASSWORD, "new": PASSWORD}],
    "GET /v1/profile/choices": [anyone()],
    "GET /v1/profiles?names=ann": [anyone()],
    "GET /v1/players/{name}/matches": [anyone()],
    "GET /v1/players/{name}/scores": [anyone()],
    "GET /v1/wallet": [players()],
    "GET /v1/wallet/statement": [players()],
    "GET /v1/wallet/statement.csv": [players()],
    "GET /v1/wallet/top-up": [players()],
    "POST /v1/wallet/top-up": [players("not_broke")],
    "GET /v1/lobby": [anyone()],
    "GET /v1/lobby/mine": [players()],
    "GET /v1/tables": [anyone()],
    "POST /v1/tables": [players(), TERMS],
    "GET /v1/tables/{table}": [anyone()],
    "POST /v1/tables/{table}/join": [players(OK, "forbidden")],
    "POST /v1/tables/{table}/decline": [players("forbidden")],
    "POST /v1/tables/{table}/start": [players("too_few_players", "forbidden")],
    "POST /v1/tables/{table}/bots": [players(OK, "forbidden")],
    "POST /v1/tables/{table}/leave": [players()],
    "GET /v1/tickets/{ticket}": [players(OK, "not_found")],
    "DELETE /v1/tickets/{ticket}": [players(OK, "not_found")],
    "POST /v1/tickets": [players(), {"game": "ludo", "stake": 0, "seats": 4}],
    "GET /v1/matches": [anyone()],
    "GET /v1/matches/{match}": [anyone()],
    "GET /v1/matches/{match}/link": [anyone()],
    "GET /v1/matches/{match}/terms": [anyone()],
    "GET /v1/matches/{match}/corrections": [anyone()],
    "GET /v1/matches/{match}/history": [anyone()],
    "GET /v1/matches/{match}/chat": [anyone()],
    "POST /v1/matches/{match}/chat": [players(OK, "not_seated"), {"text": "hello"}],
    "POST /v1/matches/{match}/moves": [players(OK, "not_seated"), {"id": "m", "move": "resign"}],
    "GET /v1/matches/{match}/download": [anyone()],
    "POST /v1/matches/{match}/rematch": [players(OK, "not_seated")],
    "GET /v1/rooms": [anyone()],
    "GET /v1/rooms/{name}": [anyone()],
    "GET /v1/rooms/{name}/log": [anyone()],
    "GET /v1/rooms/{name}/hands": [players()],
    "GET /v1/rooms/{name}/hands/{hand}": [anyone("not_found")],
    "POST /v1/rooms/{name}/moves": [players("not_seated"), {"id": "m", "move": "fold"}],
    "POST /v1/admin/accounts": [admin(), {"username": "made"}],
    "GET /v1/admin/accounts": [admin()],
    "POST /v1/admin/sign-up-codes": [admin()],
    "GET /v1/admin/sign-up-codes": [admin()],
    "GET /v1/admin/sign-up-codes/{code}/qr": [admin("not_found")],
    "DELETE /v1/admin/sign-up-codes/{code}": [admin("not_found")],
    "POST /v1/admin/bridge-tokens": [admin(), {"network": "net", "name": "nick"}],
    "PUT /v1/admin/password": [admin(), {"password": "the admin's own"}],
    "POST /v1/admin/tokens": [anyone(NO_LOGIN), {"password": PASSWORD}],
    "DELETE /v1/admin/tokens/current": [admin()],
    "GET /v1/admin/trail": [admin()],
    "GET /v1/admin/backups": [admin()],
    "POST /v1/admin/accounts/{name}/password": [admin()],
    "POST /v1/admin/accounts/{name}/adjustments": [admin(), {"id": "a", "chips": 5, "reason": "a gift"}],
    "POST /v1/admin/matches/{match}/call-off": [admin("match_over"), {"reason": "a dispute"}],
    "POST /v1/admin/matches/{match}/reverse": [admin(), {"reason": "a dispute"}],
    "POST /v1/admin/bans": [admin(), {"player": "cat", "minutes": 1, "account_only": True}],
    "GET /v1/admin/bans": [admin()],
    "DELETE /v1/admin/bans/players/{name}": [admin()],
    "DELETE /v1/admin/bans/addresses/{address}": [admin()],
    "GET /v1/admin/standing-tables": [admin()],
    "PUT /v1/admin/standing-tables/{name}": [admin(), TERMS],
    "DELETE /v1/admin/standing-tables/{name}": [admin()],
    "GET /v1/admin/rooms/{name}": [admin()],
    "GET /v1/admin/rooms/{name}/players": [admin()],
    "POST /v1/admin/rooms/{name}/kicks": [admin("not_found"), {"player": "cat"}],
    "PUT /v1/admin/rooms/{name}/blinds": [admin(), {"small": 5, "big": 10}],
    "POST /v1/admin/rooms/{name}/bots": [admin(), {"seat": 0}],
    "DELETE /v1/admin/rooms/{name}/bots/{seat}": [admin()],
    "GET /v1/admin/settings": [admin()],
    "GET /v1/admin/settings/{scope}": [admin()],
    "PATCH /v1/admin/settings/{scope}": [admin(), {"set": {"top_up": 1}}],
    "DELETE /v1/admin/settings/{scope}": [admin()],
    "DELETE /v1/tokens/current": [players()],
}


@pytest.fixture(scope="module")
def own_hall(tmp_path_factory):
    with HallProcess(tmp_path_factory.mktemp("routes")) as process:
        yield process


@pytest.fixture
async def http(own_hall):
    async with httpx.AsyncClient(base_url=own_hall.url, trust_env=False, verify=False, timeout=60) as client:
        yield client


@pytest.fixture
async def scene(own_hall):
    """Each caller's headers, and what the paths name. Ann is the player, and Bob has no part in any of it."""
    hall = Visitors(own_hall.url)
    ann, bob, cat = hall.client(), await hall.player("bob"), await hall.player("cat")
    await ann.sign_up("ann", PASSWORD)
    ids = {"game": "chess", "scope": "hall", "address": "203.0.113.7", "hand": 1, "seat": 0, "code": "c"}
    ids["match"] = await start_match([ann, cat])
    invited = ["cat", (await hall.player()).username]
    ids["table"] = (await ann.open_table("ludo", seats=4, invite=invited, private=False)).id
    ids["ticket"] = (await ann.take_ticket("chess", 0)).id
    await hall.close()
    tokens = {"player": ann.token, "other": bob.token, "admin": ADMIN_TOKEN}
    headers = {caller: {"Authorization": f"Bearer {token}"} for caller, token in tokens.items()}
    # Nobody comes from another site with good tokens in cookies, as a forged request would.
    cookies = f"token={ann.token}; session={ann.token}; Authorization={ann.token}; admin_token={ADMIN_TOKEN}"
    return headers | {"nobody": {"Cookie": cookies, "Origin": "https://other.example"}}, ids


async def test_every_route_has_an_expectation_and_no_login_is_a_cookie(http):
    document = (await http.get("/openapi.json")).json()
    routes = {f"{method.upper()} {path}" for path, methods in document["paths"].items() for method in methods}
    schemes = document["components"]["securitySchemes"].values()

    assert routes == {route.partition("?")[0] for route in EXPECTED}
    assert {(scheme["type"], scheme["scheme"]) for scheme in schemes} == {("http", "bearer")}


async def test_each_caller_gets_only_what_is_theirs_and_no_cookie_counts(http, scene):
    headers, ids = scene
    surprises = []
    for route, (answers, *body) in EXPECTED.items():
        method, path = route.format(name="MonteCarlo" if "/rooms/" in route else "cat", **ids).split()
        for caller, expected in answers.items():
            answer = await http.request(method, path, headers=headers[caller], json=body[0] if body else None)
            if (OK if answer.is_success else answer.json()["code"]) != expected:
                surprises.append(f"{route} as {caller}: {answer.status_code} {answer.text[:200]}")
            assert not re.search(r"id(\.|=2e)[0-9a-f]{16}", answer.text), f"{route} shows a player's id"
            assert not {"set-cookie", "access-control-allow-origin"} & answer.headers.keys(), route
    assert not surprises, "\n".join(surprises)


def test_generated_requests_get_no_server_error(own_hall):
    """Last, since it leaves the hall in any state."""
    assert fuzz(own_hall, "--seed=1", "--phases=fuzzing", "--max-examples=3", real_ids=True) == 0
