"""All that the hall holds about one player, gathered for them."""

from typing import Any

import orjson
from pydantic import BaseModel, Field

from stakehall.messages.base import Call, Encodable
from stakehall.messages.calls.history import AskMatches, AskScores, AskStatement, Line, PastMatch, Score
from stakehall.messages.calls.lobby import Engagements
from stakehall.messages.calls.room import AskHands, PlayedHand
from stakehall.messages.calls.tournaments import ListTournaments, TournamentSummary
from stakehall.messages.calls.wallet import AskBalance, Balance
from stakehall.messages.names import is_room
from stakehall.messages.naming import Naming, name_lists, name_room
from stakehall.messages.records.accounts import Account
from stakehall.messages.records.admin import Ban
from stakehall.service.context import now_ms
from stakehall_gateway.admin.trail import AdminAction
from stakehall_gateway.chat import OwnLine
from stakehall_gateway.engagements import engagements_of
from stakehall_gateway.gateway import Gateway
from stakehall_gateway.http.queries import MAX_PAGE

MAX_PAGES = 250
"""Of matches, and of the statement."""

_SHOWN = {"avatar", "country", "theme", "language", "created_at", "guest", "password_reset_at"}
_OF_A_SUBSCRIPTION = {"endpoint", "language", "site", "created_at"}
_REST = "Null unless the list was cut at 50,000. Send it as `before` to {} for the rest."


class AccountExport(BaseModel):
    exported_at: int
    username: str
    profile: dict[str, Any]
    has_password: bool = Field(description="Only a hash of it is stored, and that is never shown.")
    blocked: list[str]
    muted: list[str]
    last_visit: int | None
    last_address: str | None
    usual_origins: list[int] = Field(description="When each known address or device last logged in.")
    logins: list[int] = Field(description="When each expires.")
    push_subscriptions: list[dict[str, Any]] = Field(description="Without their keys.")
    bans: list[Ban]
    admin_actions: list[AdminAction] = Field(description="Those about this account, oldest first.")
    wallet: Balance
    statement: list[Line] = Field(description="Newest first.")
    statement_next: int | None = Field(description=_REST.format("`GET /v1/wallet/statement`"))
    scores: list[Score]
    matches: list[PastMatch] = Field(description="Newest first. Each one's moves are in its download.")
    matches_next: int | None = Field(description=_REST.format("`GET /v1/players/{name}/matches`"))
    hands: dict[str, list[PlayedHand]] = Field(description="The latest in each room, by its `match`.")
    tournaments: list[TournamentSummary] = Field(description="Those listed that they had a part in.")
    engagements: Engagements
    chat: list[OwnLine] = Field(description="The player's own lines, oldest first.")


async def export_account(hall: Gateway, account: Account) -> bytes:
    """An AccountExport, as JSON."""
    player, call = account.id, hall.bus.call

    async def named(answer: Encodable, naming: Naming = name_lists) -> Any:
        return orjson.loads(await hall.names.shown(hall.names.in_json, answer.encode(), naming))

    async def pages(field: str, ask: Call[Any]) -> tuple[list[Any], int | None]:
        items, before = [], None
        for _ in range(MAX_PAGES):
            page = await named(await call(ask.model_copy(update={"before": before})))
            items += page[field]
            if (before := page["next"]) is None:
                break
        return items, before

    statement, statement_next = await pages("lines", AskStatement(player=player, before=None, limit=MAX_PAGE))
    matches, matches_next = await pages(
        "matches", AskMatches(player=player, viewer=player, game=None, before=None, limit=MAX_PAGE)
    )
    tournaments, _ = await pages("tournaments", ListTournaments(viewer=player, player=player, limit=MAX_PAGE))
    rooms = {*hall.context.rooms, *(line["match"] for line in statement if is_room(line["match"] or ""))}
    hands = {
        room: played
        for room in sorted(rooms)
        if (played := (await named(await call(AskHands(match=room, player=player)), name_room))["hands"])
    }
    export = {
        "exported_at": now_ms(),
        "username": account.name,
        "profile": account.model_dump(include=_SHOWN) | {"bot": account.bot},
        "has_password": account.password_hash is not None,
        "blocked": hall.blocks.names(account, "blocked"),
        "muted": hall.blocks.names(account, "muted"),
        "last_visit": await hall.visits.of(player),
        "last_address": await hall.addresses.of(player),
        "usual_origins": await hall.accounts.guesses.usual_times(player),
        "logins": hall.logins.expiries(player),
        "push_subscriptions": [
            each.model_dump(include=_OF_A_SUBSCRIPTION) for each in hall.subscriptions.of(player).values()
        ],
        "bans": [ban.model_copy(update={"player": account.name}) for ban in hall.bans.covering(player)],
        "admin_actions": await hall.trail.about(player),
        "wallet": await call(AskBalance(player=player)),
        "statement": statement,
        "statement_next": statement_next,
        "scores": (await named(await call(AskScores(player=player))))["scores"],
        "matches": matches,
        "matches_next": matches_next,
        "hands": hands,
        "tournaments": tournaments,
        "engagements": await named(await engagements_of(hall.bus, player)),
        "chat": await hall.chat.lines_of(player),
    }
    return orjson.dumps(export, lambda model: model.model_dump(mode="json"), orjson.OPT_INDENT_2)
