"""Signing up, coming as a guest, logging in and out, and the wallet."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from stakehall.messages.calls.wallet import AskBalance, Balance
from stakehall.messages.records.accounts import Account
from stakehall.messages.refusals import Refusal
from stakehall.settings.model import SignUpMode
from stakehall_gateway.accounts.admission import MAX_TYPED_CODE, refuse_unless_guests_may_come
from stakehall_gateway.accounts.directory import new_player_id
from stakehall_gateway.accounts.guesses import owner_key
from stakehall_gateway.accounts.origins import Origin
from stakehall_gateway.accounts.profiles import Avatar, Country, refuse_banned_avatar
from stakehall_gateway.accounts.usernames import TypedName, Username, refuse_banned, refuse_reserved
from stakehall_gateway.gateway import Gateway
from stakehall_gateway.http.addresses import network_of
from stakehall_gateway.http.bodies import Body
from stakehall_gateway.http.callers import Address, Admin, AnyToken, Hall, Player, Token

router = APIRouter(prefix="/v1", tags=["accounts"])


NewPassword = Annotated[str, Field(min_length=6, max_length=128)]
Device = Annotated[
    str,
    Field(
        min_length=16,
        max_length=128,
        description="A random secret that the client keeps. Others' wrong passwords then never shut it out.",
    ),
]
BotAccount = Annotated[bool, Field(description="True makes an account for a program. It cannot be changed.")]


class SignUp(Body):
    username: Username
    password: NewPassword
    country: Country | None = None
    avatar: Avatar | None = None
    device: Device | None = None
    sign_up_code: str | None = Field(None, max_length=MAX_TYPED_CODE, description="A code, or its link.")
    bot: BotAccount = False


class SignUpTerms(BaseModel):
    mode: SignUpMode = Field(description="The `sign_up` setting.")
    guests: bool = Field(description="Whether it takes guests: it is open, and its `visibility` is public.")


class LogIn(Body):
    username: TypedName
    password: str = Field(max_length=128)
    device: Device | None = None


class NamedAccount(Body):
    username: Username
    bot: BotAccount = False


class Entrance(BaseModel):
    username: str
    token: str


async def let_in(hall: Gateway, account: Account, address: str = "") -> Entrance:
    token = await hall.logins.issue(account)
    hall.addresses.note(account.id, address)
    if address:  # otherwise it is the admin who has come
        hall.visits.note(account.id)
    return Entrance(username=account.name, token=token)


@router.get("/sign-up")
async def get_sign_up_terms(hall: Hall) -> SignUpTerms:
    """Who may get an account now."""
    return SignUpTerms(mode=hall.context.settings.sign_up, guests=hall.context.settings.takes_guests)


@router.post("/accounts", status_code=201)
async def sign_up(body: SignUp, address: Address, token: AnyToken, hall: Hall) -> Entrance:
    """The starting chips are in the wallet when this answers.

    With a guest's token, that guest becomes the account and keeps their matches. Their token then ends.
    """
    await hall.limits.sign_ups.count(network_of(address))
    await hall.sign_up_codes.check(body.sign_up_code)  # first, so that a stranger learns no member's name
    guest = await hall.logins.guest_behind(token) if token else None
    if guest and body.bot:
        raise Refusal(
            "invalid", "bot: a guest cannot become a bot account; sign up without the guest's token"
        )
    banned = hall.context.settings.banned_words
    refuse_reserved(body.username)
    refuse_banned(body.username, banned)
    refuse_banned_avatar(body.avatar, banned)
    account = await hall.accounts.create(
        guest or new_player_id(bot=body.bot),
        body.username,
        body.password,
        country=body.country,
        avatar=body.avatar,
        admit=partial(hall.sign_up_codes.admit, body.sign_up_code),
    )
    await hall.accounts.guesses.remember(
        owner_key(account.id), Origin(address, body.device, account.data_key)
    )
    return await let_in(hall, account, address)


@router.post("/guests", status_code=201)
async def come_as_guest(address: Address, hall: Hall) -> Entrance:
    """A name and a token for free, unrated games. They last while they are used."""
    await hall.context.edits.catch_up()
    refuse_unless_guests_may_come(hall.context.settings)
    await hall.limits.guests.count(network_of(address))
    await hall.limits.sign_ups.count(network_of(address))
    return await let_in(hall, await hall.guests.create(), address)


@router.post("/tokens", status_code=201)
async def log_in(body: LogIn, address: Address, hall: Hall) -> Entrance:
    """Wrong passwords are limited. The owner's usual addresses and devices each have a count of their own."""
    await hall.limits.logins.count(network_of(address))
    account = await hall.accounts.verify(body.username, body.password, Origin(address, body.device))
    return await let_in(hall, account, address)


@router.delete("/tokens/current", status_code=204)
async def log_out(token: Token, hall: Hall) -> None:
    """Revokes this token, closes its sockets, and withdraws the player's tickets and seats at open tables.

    Those for games over days stay, unless the player is a guest, who cannot log in again. A banned player
    may log out too.
    """
    player = (await hall.logins.find(token)).player
    await hall.presence.withdraw(player, but_over_days=player not in hall.guests.ids)
    await hall.logins.revoke(token)


@router.post("/admin/accounts", status_code=201, tags=["admin"])
async def create_account(body: NamedAccount, admin: Admin, hall: Hall) -> Entrance:
    """An account with no password, for a bot, a bridge or a load test. It may have a reserved name."""
    player = new_player_id(bot=body.bot)
    await hall.trail.record(admin, "create_account", player, player=body.username)
    return await let_in(hall, await hall.accounts.create(player, body.username))


@router.get("/wallet")
async def wallet(player: Player, hall: Hall) -> Balance:
    """It includes the payout of every match that the player has seen end."""
    return await hall.bus.call(AskBalance(player=player))
