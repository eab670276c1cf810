"""Profiles: a player's own, and what anyone may know of others."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from stakehall.messages.names import trimmed
from stakehall.messages.records.accounts import Account
from stakehall.messages.refusals import Refusal
from stakehall_gateway.accounts.logins import login_id
from stakehall_gateway.accounts.profiles import (
    AVATARS,
    COUNTRIES,
    Avatar,
    Country,
    Theme,
    refuse_banned_avatar,
)
from stakehall_gateway.accounts.usernames import Username, refuse_banned, refuse_reserved
from stakehall_gateway.gateway import Gateway
from stakehall_gateway.http.bodies import Body
from stakehall_gateway.http.callers import Hall, Player, Token, Viewer
from stakehall_gateway.routes.accounts import NewPassword

router = APIRouter(prefix="/v1", tags=["accounts"])

MAX_NAMES = 50


class PublicProfile(BaseModel):
    username: str
    avatar: str | None
    country: str | None
    bot: bool = Field(description="Whether it is a bot account.")


class Profile(PublicProfile):
    theme: str | None
    language: str | None
    created_at: int
    has_password: bool
    password_reset_at: int | None = Field(description="When the admin last reset the password, if ever.")
    guest: bool


class Profiles(BaseModel):
    profiles: list[PublicProfile]


class Choices(BaseModel):
    avatars: dict[str, str] = Field(description="Each name, with an emoji to draw it by.")
    countries: list[str]


class ProfileChange(Body):
    username: Username | None = Field(None, description="The old one is free at once.")
    avatar: Avatar | None = None
    country: Country | None = None
    theme: Theme | None = None
    language: str | None = Field(
        None, max_length=35, description="One of the `languages` of `GET /v1/texts`."
    )


class PasswordChange(Body):
    current: str = Field(max_length=128)
    new: NewPassword


@router.get("/profile")
async def get_profile(player: Player, hall: Hall) -> Profile:
    """The caller's own."""
    return _profile(await hall.accounts.current(player))


@router.patch("/profile")
async def change_profile(body: ProfileChange, player: Player, hall: Hall) -> Profile:
    """A field that is left out stays as it is, and null clears one."""
    account = await hall.accounts.current(player)
    if body.avatar and body.avatar != account.avatar:
        refuse_banned_avatar(body.avatar, hall.context.settings.banned_words)
    if body.language not in (None, *(languages := hall.context.library.languages)):
        raise Refusal("invalid", f"language: this hall speaks {', '.join(languages)}")
    changes = body.model_dump(exclude_unset=True)
    name = changes.pop("username", account.name)
    if name == account.name:
        return _profile(await hall.accounts.change(player, **changes))
    _check_new_name(hall, account, name)
    await hall.limits.renames.count(player)
    return _profile(await hall.accounts.change(player, name, **changes))


@router.put("/profile/password", status_code=204)
async def change_password(body: PasswordChange, player: Player, token: Token, hall: Hall) -> None:
    """Ends every login but this one, and closes their sockets. Safe to repeat with the same token."""
    await hall.limits.logins.count(player)
    await hall.registry.catch_up()
    login = await hall.logins.check(token)
    try:
        await hall.accounts.change_password(player, body.current, body.new, login_id(token))
    except Refusal as refusal:
        if refusal.code != "forbidden" or not login.has_set_password:
            raise
        # It may be a repeat of a change whose answer was lost, and then `new` is the present password.
        await hall.accounts.change_password(player, body.new, body.new, login_id(token))


@router.get("/profile/choices")
async def list_choices() -> Choices:
    """The countries that a profile may have, and the avatars that the page can draw."""
    return Choices(avatars=AVATARS, countries=COUNTRIES)


@router.get("/profiles")
async def get_profiles(
    names: Annotated[str, Query(max_length=81 * MAX_NAMES, description="Parted by commas.")],
    _: Viewer,
    hall: Hall,
) -> Profiles:
    """Up to 50 at once. A name with no account, such as a house bot's, is left out."""
    wanted = list(dict.fromkeys(name.strip().lower() for name in names.split(",")))
    if len(wanted) > MAX_NAMES:
        raise Refusal("invalid", f"names: at most {MAX_NAMES} at once")
    await hall.registry.catch_up()
    accounts = [hall.accounts.by_name.find(trimmed(name)) for name in wanted]
    return Profiles(
        profiles=[
            PublicProfile(
                username=account.name, avatar=account.avatar, country=account.country, bot=account.bot
            )
            for account in accounts
            if account
        ]
    )


def _check_new_name(hall: Gateway, account: Account, name: str | None) -> None:
    if not name:
        raise Refusal("invalid", "username: an account needs a name; leave it out to keep yours")
    hall.guests.refuse(account.id, "choose a name")
    if "@" in account.name:
        raise Refusal("forbidden", "this name comes from your own network; change it there")
    refuse_reserved(name)
    refuse_banned(name, hall.context.settings.banned_words)
    hall.accounts.by_name.refuse_taken(name, but_for=account.id)


def _profile(account: Account) -> Profile:
    fields = account.model_dump(include=set(Profile.model_fields))
    return Profile(username=account.name, bot=account.bot, has_password=bool(account.password_hash), **fields)
