"""Editing the hall's settings, and each game's config, while the hall runs."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from stakehall.config import ConfigError, suggestion
from stakehall.core.configuration import HALL
from stakehall.messages.records.admin import Edits, Written
from stakehall.messages.refusals import Refusal
from stakehall_gateway.admin.editor import Key, game_keys, hall_keys, written
from stakehall_gateway.gateway import Gateway
from stakehall_gateway.http.bodies import Body
from stakehall_gateway.http.callers import Admin, Hall

router = APIRouter(prefix="/v1/admin/settings", tags=["admin"])

KeyName = Annotated[str, Field(pattern=r"^[a-z0-9_]{1,40}(\.[a-z0-9_]{1,40}){0,3}$")]
Scalar = str | bool | int | float
Values = dict[str, Written]


class Changes(Body):
    set: dict[KeyName, Scalar | list[Scalar] | None] = Field(
        default_factory=dict, max_length=200, description="Written as in the file; null is an empty value."
    )
    reset: list[KeyName] = Field(default_factory=list, max_length=200, description="Back to the default.")


class Sheet(BaseModel):
    scope: str
    keys: list[Key]
    problem: str | None = Field(description="Why the stored edits are not in force, if they no longer fit.")


class Scope(BaseModel):
    scope: str
    edited: list[str]


class Scopes(BaseModel):
    scopes: list[Scope]


@router.get("")
async def list_scopes(_: Admin, hall: Hall) -> Scopes:
    """`hall` and every game, each with the keys that the admin has set."""
    await hall.context.edits.catch_up()
    return Scopes(scopes=[Scope(scope=scope, edited=list(_edits(hall, scope))) for scope in _scopes(hall)])


@router.get("/{scope}")
async def get_settings(scope: str, _: Admin, hall: Hall) -> Sheet:
    """Each key that can be edited, with its value, default, source and comment."""
    return await _sheet(hall, _known(hall, scope))


@router.patch("/{scope}")
async def edit_settings(scope: str, body: Changes, admin: Admin, hall: Hall) -> Sheet:
    """All of the changes or none. They count from the next match or hand, and are kept over a restart."""
    given = {key: written(value) for key, value in body.set.items()}

    def change(values: Values) -> Values:
        return {key: value for key, value in values.items() if key not in body.reset} | given

    sheet = await _sheet(hall, _known(hall, scope))
    known = {*(key.key for key in sheet.keys), *_edits(hall, scope)}
    if unknown := next((key for key in body.reset if key not in known), None):
        raise Refusal("invalid", f"{unknown}: is not a known key{suggestion(unknown, known)}")
    _checked(hall, scope, change(_edits(hall, scope)))
    await hall.trail.record(admin, "edit_settings", scope=scope, set=given or None, reset=body.reset or None)
    return await _store(hall, scope, change)


@router.delete("/{scope}")
async def reset_settings(scope: str, admin: Admin, hall: Hall) -> Sheet:
    """Drops every edit, so that the files and variables count again."""
    await hall.trail.record(admin, "reset_settings", scope=_known(hall, scope))
    return await _store(hall, scope, lambda values: {})


def _scopes(hall: Gateway) -> list[str]:
    return [HALL, *(module.id for module in hall.context.catalog)]


def _known(hall: Gateway, scope: str) -> str:
    if scope not in _scopes(hall):
        raise Refusal("not_found", f"that is neither `hall` nor a game{suggestion(scope, _scopes(hall))}")
    return scope


def _edits(hall: Gateway, scope: str) -> Values:
    edits = hall.context.edits.of(Edits).get(scope)
    return edits.values if edits else {}


def _checked(hall: Gateway, scope: str, values: Values) -> Edits:
    try:
        hall.context.edited(scope, values)
    except ConfigError as error:
        problems = [{"key": problem.key, "cause": problem.cause} for problem in error.problems]
        detail = "\n".join(": ".join(filter(None, problem.values())) for problem in problems)
        raise Refusal("invalid", detail, problems=problems) from None
    return Edits(values=values)


async def _store(hall: Gateway, scope: str, change: Callable[[Values], Values]) -> Sheet:
    """Checks again, since another admin may have changed a key that these depend on."""
    await hall.context.edits.write(
        lambda: {Edits.key(scope): _checked(hall, scope, change(_edits(hall, scope)))}
    )
    return await _sheet(hall, scope)


async def _sheet(hall: Gateway, scope: str) -> Sheet:
    context = hall.context
    await context.edits.catch_up()
    problem = context.unfit_edits.get(scope)
    edits = {} if problem else _edits(hall, scope)
    if scope == HALL:
        return Sheet(scope=scope, keys=hall_keys(context.started_with, edits), problem=problem)
    return Sheet(scope=scope, keys=game_keys(context.catalog.module(scope), edits), problem=problem)
