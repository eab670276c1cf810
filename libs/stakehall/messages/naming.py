"""Puts players' names in place of their ids, in parsed JSON. Each function changes its argument.

It goes by the fields that hold players and never by a text, since an old account's id may be any word.
"""

from collections.abc import Callable
from operator import not_
from typing import Annotated, Any

from pydantic import Field

from stakehall.engine.room import PLAYER_FIELDS
from stakehall.messages.names import is_bot_account
from stakehall.messages.records.ledger import FEES, HOUSE, hold

NameOf = Callable[[str], str]
Naming = Callable[[Any, NameOf], None]

IsBotAccount = Annotated[
    bool, Field(exclude_if=not_, description="Whether `player` is a bot account. Left out if not.")
]
BotAccounts = Annotated[
    tuple[str, ...],
    Field(exclude_if=not_, description="Those of the names here that are bot accounts, if any."),
]
"""Both are filled in with the names, and never stored."""

_LIST_FIELDS = frozenset(
    {"player", "players", "host", "invited", "declined", "away"}
    | {"organiser", "withdrawn", "champions", "advancing"}
)


def name_lists(value: Any, name_of: NameOf) -> None:
    """Tables, tickets, matches, tournaments, scores and sitters, however they are nested.

    An object whose `player` is a bot account gains `bot`. One that names any elsewhere gains `bot_accounts`.
    """
    _name_fields(value, _LIST_FIELDS, name_of, marks_bots=True)


def name_room(value: Any, name_of: NameOf) -> None:
    """A room's own view, events or recaps."""
    _name_fields(value, PLAYER_FIELDS, name_of)


def name_snapshot(snapshot: Any, name_of: NameOf) -> None:
    """A match's view and events know only seats."""
    snapshot["players"] = _named(snapshot["players"], name_of)
    if snapshot.get("room"):
        name_room([snapshot["view"], snapshot["events"]], name_of)


def name_history(history: Any, name_of: NameOf) -> None:
    for snapshot in history["steps"]:
        name_snapshot(snapshot, name_of)


def name_happenings(happenings: Any, name_of: NameOf) -> None:
    _name_fields(happenings, PLAYER_FIELDS | {"players"}, name_of)


def name_entry(entry: Any, name_of: NameOf) -> None:
    """An entry of the ledger. Its subject stays, so this is not for a grant or a top-up."""
    request = entry.get("request") or {}
    name_lists(request, name_of)
    for field in request.keys() & {"gains", "payoffs", "lent", "prizes"}:
        if request[field]:
            request[field] = {name_of(player): chips for player, chips in request[field].items()}
    _name_fields(entry, frozenset({"short"}), name_of)
    for posting in (*entry["postings"], *(entry.get("covered") or ())):
        match, _, player = posting[0].rpartition("/")
        if player not in (HOUSE, FEES):
            posting[0] = hold(match, name_of(player)) if match else name_of(player)


def _name_fields(value: Any, fields: frozenset[str], name_of: NameOf, *, marks_bots: bool = False) -> None:
    if type(value) is list:
        for item in value:
            if type(item) in (list, dict):
                _name_fields(item, fields, name_of, marks_bots=marks_bots)
    elif type(value) is dict:
        bots: list[tuple[str, str]] = []
        for field, item in value.items():
            if field in fields:
                value[field] = _named(item, name_of)
                for player in (item if type(item) is list else (item,)) if marks_bots else ():
                    if type(player) is str and is_bot_account(player):
                        bots.append((field, name_of(player)))
            if type(item) in (list, dict) and field != "options":  # which are the host's own words
                _name_fields(item, fields, name_of, marks_bots=marks_bots)
        for field, name in bots:
            if field == "player":
                value["bot"] = True
            elif name not in value.setdefault("bot_accounts", []):
                value["bot_accounts"].append(name)


def _named(players: Any, name_of: NameOf) -> Any:
    if type(players) is list:
        return [name_of(player) if type(player) is str else player for player in players]
    return name_of(players) if type(players) is str else players
