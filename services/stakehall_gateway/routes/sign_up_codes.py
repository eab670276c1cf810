"""Sign-up codes: making one, showing it as a QR code, listing and revoking."""

from typing import Annotated

from fastapi import APIRouter, Path, Request, Response
from pydantic import BaseModel, Field, WithJsonSchema

from stakehall.config import Duration
from stakehall.messages.records.accounts import SignUpCode
from stakehall.service.context import now_ms
from stakehall_gateway.accounts.admission import JOIN_PATH, MAX_TYPED_CODE, CodeState, new_code, state_of
from stakehall_gateway.http.bodies import Body
from stakehall_gateway.http.callers import Admin, Hall
from stakehall_gateway.http.links import HallUrl, own_url, qr_code

router = APIRouter(prefix="/v1/admin/sign-up-codes", tags=["admin"])

MAX_USES = 10_000

Code = Annotated[str, Path(max_length=MAX_TYPED_CODE)]


class NewCode(Body):
    uses: int = Field(1, ge=1, le=MAX_USES, description="How many accounts it may make.")
    lifetime: Annotated[Duration, WithJsonSchema({"type": "string"})] = Field(
        "7d",
        validate_default=True,
        description="Like `2h` or `7d`, up to `30d`.",
    )


class ShownCode(BaseModel):
    code: str
    url: str = Field(description="The link to send. It begins with `public_url`, or else the address called.")
    state: CodeState
    uses: int
    used: int
    created_at: int
    expires_at: int


class CodeList(BaseModel):
    codes: list[ShownCode] = Field(description="Newest first.")


@router.post("", status_code=201)
async def create_code(admin: Admin, hall: Hall, request: Request, body: NewCode | None = None) -> ShownCode:
    """`POST /v1/accounts` takes it as `sign_up_code`, unless the hall is closed."""
    body, now = body or NewCode(), now_ms()
    code = SignUpCode(code=new_code(), uses=body.uses, created_at=now, expires_at=now + body.lifetime)
    await hall.trail.record(admin, "create_code", code=_hint(code), uses=code.uses, until=code.expires_at)
    await hall.sign_up_codes.add(code)
    return _shown(code, own_url(hall, request))


@router.get("")
async def list_codes(_: Admin, hall: Hall, request: Request) -> CodeList:
    """Those that are used up, lapsed or revoked too."""
    url = own_url(hall, request)
    return CodeList(codes=[_shown(code, url) for code in await hall.sign_up_codes.newest_first()])


@router.get("/{code}/qr", response_class=Response, responses={200: {"content": {"image/svg+xml": {}}}})
async def draw_code(code: Code, _: Admin, hall: Hall, request: Request, hall_url: HallUrl = None) -> Response:
    """The code's link as a QR code, in SVG."""
    return qr_code(_shown(await hall.sign_up_codes.find(code), hall_url or own_url(hall, request)).url)


@router.delete("/{code}", status_code=204)
async def revoke_code(code: Code, admin: Admin, hall: Hall) -> None:
    """The accounts that it has made stay."""
    await hall.trail.record(admin, "revoke_code", code=_hint(await hall.sign_up_codes.find(code)))
    await hall.sign_up_codes.revoke(code)


def _shown(code: SignUpCode, hall_url: str) -> ShownCode:
    url = hall_url.rstrip("/") + JOIN_PATH + code.code
    return ShownCode(**code.model_dump(), url=url, state=state_of(code, now_ms()))


def _hint(code: SignUpCode) -> str:
    """Enough to tell codes apart in the trail, and too little to sign up with."""
    return code.code.partition("-")[0]
