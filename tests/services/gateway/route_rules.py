"""Who may call each route, and what they get. A new route needs a line in ROUTES."""

from collections.abc import Callable
from dataclasses import dataclass

from tests.support.callers import CALLERS

OK, NO_LOGIN = "ok", "unauthorized"
PASSWORD = "a long secret"
TERMS = {"game": "chess", "stake": 0}


@dataclass(frozen=True)
class Rule:
    answers: dict[str, str | Callable]
    """By caller: OK, a refusal's code, or a function that gives one for a Door."""
    is_open: bool = False
    """Whether strangers still reach it in a hall for members."""
    if_private: str = "not_found"
    """What an outsider gets, where the path names a private match, table or tournament."""
    if_public: str = OK
    """What takes the place of OK, where the path names a public one."""
    is_final: bool = False
    """It ends its callers' accounts, so it is called by others who are made for that."""
    knows_former_guests: bool = False
    """Whether a guest's token works here even once the hall takes no guests."""


def anyone(answer=OK):
    """It tells nothing about players or play, so it stays open in a hall for members."""
    return Rule(dict.fromkeys(CALLERS, answer), is_open=True)


def onlookers(answer=OK):
    """Anyone in a public hall, and only members and the admin otherwise."""
    return Rule(dict.fromkeys(CALLERS, answer))


def players(player=OK, other=None, *, guest=None, **fields):
    """`player` owns whatever the path names, and asks last. `other` is for the member, and for the guest."""
    other = other or player
    return Rule(
        dict(stranger=NO_LOGIN, guest=guest or other, member=other, admin=NO_LOGIN, player=player), **fields
    )


def organisers(answer=OK):
    """The player who organises the tournament, and the admin."""
    return Rule(players(answer, "forbidden").answers | {"admin": answer})


def admin(answer=OK):
    return Rule(dict.fromkeys(CALLERS, "forbidden") | {"stranger": NO_LOGIN, "admin": answer})


def _by_sign_up(if_open):
    return lambda door: {"open": if_open(door), "invite": "code_needed", "closed": "forbidden"}[door.sign_up]


# In the order that they are walked, each with its rule and its body. `$player` and `$rival` stand for names.
ROUTES = {
    "GET /asyncapi.json": [anyone()],
    "GET /healthz": [anyone()],
    "GET /readyz": [anyone()],
    "GET /v1/texts": [anyone()],
    "GET /v1/games": [anyone()],
    "GET /v1/games/{game}": [anyone()],
    "GET /v1/games/{game}/schema": [anyone()],
    "GET /v1/sign-up": [anyone()],
    "POST /v1/guests": [anyone(_by_sign_up(lambda door: OK if door.takes_guests else "forbidden"))],
    "POST /v1/accounts": [
        anyone(_by_sign_up(lambda _: "name_not_allowed")),
        {"username": "admin", "password": PASSWORD},
    ],
    "POST /v1/tokens": [anyone(), {"username": "keyholder", "password": PASSWORD}],
    "GET /v1/profile": [players()],
    "PATCH /v1/profile": [players(), {"theme": "night"}],
    "PUT /v1/profile/password": [players("forbidden"), {"current": PASSWORD, "new": PASSWORD}],
    "GET /v1/profile/export": [players()],
    "PUT /v1/profile/blocked/{name}": [players()],
    "PUT /v1/profile/muted/{name}": [players()],
    "GET /v1/profile/blocks": [players()],
    "DELETE /v1/profile/blocked/{name}": [players()],
    "DELETE /v1/profile/muted/{name}": [players()],
    "GET /v1/push": [players()],
    "PUT /v1/push/subscription": [players("invalid"), {"endpoint": "http://127.0.0.1/"}],
    "DELETE /v1/push/subscription": [players()],
    "GET /v1/profile/choices": [anyone()],
    "GET /v1/profiles?names={rival}": [onlookers()],
    "GET /v1/wallet": [players()],
    "GET /v1/wallet/top-up": [players()],
    "POST /v1/wallet/top-up": [players("not_broke", guest="forbidden")],
    "GET /v1/lobby": [onlookers()],
    "GET /v1/lobby/mine": [players()],
    "GET /v1/tables": [onlookers()],
    "POST /v1/tables": [players(), TERMS],
    "GET /v1/tables/{table}": [onlookers()],
    "POST /v1/tables/{table}/join": [players(OK, "forbidden", if_private="forbidden")],
    "POST /v1/tables/{table}/decline": [players("forbidden")],
    "POST /v1/tables/{table}/start": [players("too_few_players", "forbidden")],
    "POST /v1/tables/{table}/bots": [players(OK, "forbidden")],
    "POST /v1/tables/{table}/leave": [players()],
    "GET /v1/tickets/{ticket}": [players(OK, "not_found")],
    "DELETE /v1/tickets/{ticket}": [players(OK, "not_found")],
    "POST /v1/tickets": [players(guest="forbidden"), {"game": "ludo", "stake": 0, "seats": 4}],
    "GET /v1/tournaments": [onlookers()],
    "POST /v1/tournaments": [players(guest="forbidden"), {"name": "Cup", "game": "chess", "format": "swiss"}],
    "GET /v1/tournaments/{tournament}": [onlookers()],
    "GET /v1/tournaments/{tournament}/download": [onlookers()],
    "GET /v1/tournaments/{tournament}/qr": [onlookers()],
    "POST /v1/tournaments/{tournament}/join": [players(OK, "forbidden")],
    "POST /v1/tournaments/{tournament}/chat": [players(OK, "not_seated"), {"text": "hello"}],
    "GET /v1/tournaments/{tournament}/chat": [onlookers()],
    "POST /v1/tournaments/{tournament}/start": [organisers("too_few_players")],
    "POST /v1/tournaments/{tournament}/decline": [players("forbidden")],
    "POST /v1/tournaments/{tournament}/leave": [players()],
    "POST /v1/tournaments/{tournament}/cancel": [organisers()],
    "GET /v1/matches": [onlookers()],
    "GET /v1/matches/{match}": [onlookers()],
    "GET /v1/matches/{match}/link": [onlookers()],
    "GET /v1/matches/{match}/terms": [onlookers()],
    "GET /v1/matches/{match}/history": [onlookers()],
    "POST /v1/matches/{match}/chat": [players(OK, "not_seated"), {"text": "hello"}],
    "GET /v1/matches/{match}/chat": [onlookers()],
    "POST /v1/matches/{match}/moves": [players(OK, "not_seated"), {"id": "m", "move": "resign"}],
    "GET /v1/matches/{match}/corrections": [onlookers()],
    "GET /v1/matches/{match}/download": [onlookers()],
    "GET /v1/matches/{match}/receipt": [onlookers()],
    "GET /v1/hall": [onlookers()],
    "POST /v1/matches/{match}/rematch": [players(OK, "not_seated")],
    "GET /v1/players/{name}/matches": [onlookers()],
    "GET /v1/players/{name}/scores": [onlookers()],
    "GET /v1/leaderboards": [onlookers()],
    "GET /v1/leaderboards/{game}": [onlookers()],
    "GET /v1/wallet/statement": [players()],
    "GET /v1/wallet/statement.csv": [players()],
    "GET /v1/rooms": [onlookers()],
    "GET /v1/rooms/{name}": [onlookers()],
    "GET /v1/rooms/{name}/log": [onlookers()],
    "GET /v1/rooms/{name}/hands": [players()],
    "GET /v1/rooms/{name}/hands/{hand}": [onlookers("not_found")],
    "POST /v1/rooms/{name}/moves": [players("not_seated", guest="forbidden"), {"id": "m", "move": "fold"}],
    "POST /v1/admin/accounts": [admin(), {"username": "m$rival"}],
    "GET /v1/admin/accounts": [admin()],
    "POST /v1/admin/sign-up-codes": [admin()],
    "GET /v1/admin/sign-up-codes": [admin()],
    "GET /v1/admin/sign-up-codes/{code}/qr": [admin()],
    "DELETE /v1/admin/sign-up-codes/{code}": [admin()],
    "POST /v1/admin/bridge-tokens": [admin(_by_sign_up(lambda _: OK)), {"network": "net", "name": "$player"}],
    "PUT /v1/admin/password": [admin(), {"password": PASSWORD}],
    "POST /v1/admin/tokens": [anyone(), {"password": PASSWORD}],
    "DELETE /v1/admin/tokens/current": [admin()],
    "GET /v1/admin/trail": [admin()],
    "POST /v1/admin/signing-key": [admin()],
    "GET /v1/admin/backups": [admin()],
    "POST /v1/admin/accounts/{name}/password": [admin()],
    "POST /v1/admin/accounts/{name}/adjustments": [admin(), {"id": "$rival", "chips": 5, "reason": "a gift"}],
    "POST /v1/admin/matches/{match}/call-off": [admin("match_over"), {"reason": "a dispute"}],
    "POST /v1/admin/matches/{match}/reverse": [admin(), {"reason": "a dispute"}],
    "POST /v1/admin/tournaments/{tournament}/call-off": [admin(), {"reason": "a dispute"}],
    "POST /v1/admin/tournaments/{tournament}/reverse": [admin("invalid"), {"reason": "a dispute"}],
    "GET /v1/admin/flags": [admin()],
    "POST /v1/admin/flags/{flag}/reverse": [admin("not_found"), {"reason": "farming"}],
    "POST /v1/admin/flags/{flag}/dismiss": [admin("not_found")],
    "POST /v1/admin/bans": [admin(), {"player": "$rival", "minutes": 1, "account_only": True}],
    "GET /v1/admin/bans": [admin()],
    "DELETE /v1/admin/bans/players/{name}": [admin()],
    "DELETE /v1/admin/bans/addresses/{address}": [admin()],
    "GET /v1/admin/standing-tables": [admin()],
    "PUT /v1/admin/standing-tables/{name}": [admin(), TERMS],
    "DELETE /v1/admin/standing-tables/{name}": [admin()],
    "GET /v1/admin/rooms/{name}": [admin()],
    "GET /v1/admin/rooms/{name}/players": [admin()],
    "POST /v1/admin/rooms/{name}/kicks": [admin("not_found"), {"player": "$rival"}],
    "PUT /v1/admin/rooms/{name}/blinds": [admin(), {"small": 5, "big": 10}],
    "POST /v1/admin/rooms/{name}/bots": [admin(), {"seat": 0}],
    "DELETE /v1/admin/rooms/{name}/bots/{seat}": [admin()],
    "GET /v1/admin/settings": [admin()],
    "GET /v1/admin/settings/{scope}": [admin()],
    "PATCH /v1/admin/settings/{scope}": [admin(), {"set": {"min_stake": 2}}],
    "DELETE /v1/admin/settings/{scope}": [admin()],
    "POST /v1/matches/{match}/link": [Rule(players().answers | {"admin": OK}, if_public="invalid")],
    "DELETE /v1/admin/accounts/{name}": [admin()],
    "POST /v1/profile/erase": [players(is_final=True)],
    "DELETE /v1/tokens/current": [players(knows_former_guests=True)],
}

PAGE_FILES = {
    "/service-worker.js",
    "/",
    "/web/{name:path}",
    "/modules/{game}/{name}",
    "/static/{version}/{name:path}",
}
"""The routes that are not in the OpenAPI document. Each sends a file of the page's, the same to everybody."""
