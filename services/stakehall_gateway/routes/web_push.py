"""Asking for notices by Web Push. A subscription belongs to the login that made it."""

import re
from base64 import urlsafe_b64decode
from typing import Annotated

from cryptography.hazmat.primitives.asymmetric import ec
from fastapi import APIRouter, Request
from pydantic import AfterValidator, BaseModel, Field

from stakehall.messages.records.web_push import PushSubscription
from stakehall.messages.refusals import Refusal
from stakehall.service.context import now_ms
from stakehall.settings.push_services import allowed_origin
from stakehall_gateway.accounts.logins import login_id
from stakehall_gateway.http.bodies import Body
from stakehall_gateway.http.callers import Hall, Player, Token

router = APIRouter(prefix="/v1/push", tags=["accounts"])

MAX_ENDPOINT_LENGTH = 2048

_SITE = re.compile(r"https?://([a-z0-9.-]{1,253})")


def _curve_point(text: str) -> str:
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_b64decode(f"{text}="))
    except ValueError:
        raise ValueError("is not a P-256 public key") from None
    return text


class BrowserKeys(Body):
    p256dh: Annotated[str, Field(pattern=r"^B[A-Za-z0-9_-]{86}=?$"), AfterValidator(_curve_point)]
    auth: str = Field(pattern=r"^[A-Za-z0-9_-]{22}(==)?$")


class Subscribing(Body):
    """What a browser's `PushSubscription.toJSON()` gives."""

    endpoint: str = Field(max_length=MAX_ENDPOINT_LENGTH)
    keys: BrowserKeys
    expiration_time: float | None = Field(None, alias="expirationTime", description="Ignored.")
    language: str | None = Field(None, max_length=35, description="Used while the profile has none.")


class PushStatus(BaseModel):
    key: str | None = Field(description="The `applicationServerKey`. Null if this hall sends no notices.")
    endpoint: str | None = Field(description="That of this login's subscription, if it has one.")


@router.get("")
async def get_push(player: Player, token: Token, hall: Hall) -> PushStatus:
    """The hall's public key, and whether this login has subscribed."""
    await hall.registry.catch_up()
    key = (await hall.subscriptions.key()).public if hall.context.settings.push_services else None
    own = hall.subscriptions.of(player).get(login_id(token))
    return PushStatus(key=key, endpoint=own.endpoint if own else None)


@router.put("/subscription", status_code=204)
async def subscribe(body: Subscribing, player: Player, token: Token, hall: Hall, request: Request) -> None:
    """Sends the caller's notices to this device, until this login ends."""
    settings = hall.context.settings
    if not allowed_origin(body.endpoint, settings.push_services):
        listed = ", ".join(settings.push_services) or "none"
        detail = f"the endpoint is not at one of this hall's push services, which are: {listed}"
        raise Refusal("invalid", detail, cause="push_service")
    await hall.limits.subscriptions.count(player)
    site = _SITE.match((settings.public_url or request.headers.get("origin", "")).lower())
    subscription = PushSubscription(
        player=player,
        created_at=now_ms(),
        endpoint=body.endpoint,
        p256dh=body.keys.p256dh,
        auth=body.keys.auth,
        language=body.language and hall.context.library.nearest(body.language),
        site=site[1] if site else "localhost",
    )
    is_new = not hall.subscriptions.of(player)
    await hall.subscriptions.add(login_id(token), subscription)
    if is_new:
        hall.notifier.welcome(player)


@router.delete("/subscription", status_code=204)
async def unsubscribe(_: Player, token: Token, hall: Hall) -> None:
    """Ends this login's subscription, if it has one."""
    await hall.subscriptions.remove(login_id(token))
