"""What the hall signs: the ledger's checkpoint, and receipts."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import PlainTextResponse
from pydantic import BaseModel

from stakehall.messages.base import Head
from stakehall.messages.calls.receipts import AskLedgerHead, AskReceipt, HallProof
from stakehall.messages.names import is_room
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.signing.checkpoints import write_checkpoint
from stakehall_gateway.http.callers import COSTLY, Admin, Hall, MatchViewer, Viewer
from stakehall_gateway.routes.matches import HISTORY_TIMEOUT_S

router = APIRouter(prefix="/v1")


class AdoptedKey(BaseModel):
    key: str


@router.get("/hall", tags=["signatures"], dependencies=COSTLY)
async def get_hall(_: Viewer, hall: Hall) -> HallProof:
    """The hall's public key, and the ledger's checkpoint signed with it. Keep it for an audit."""
    signer, head = await hall.signatures.signer(), await hall.bus.call(AskLedgerHead())
    text = write_checkpoint(signer.key.name, Head(head.batch, head.hash))
    return HallProof(key=str(signer.key), signed_checkpoint=signer.sign(text))


@router.get(
    "/matches/{match}/receipt", tags=["signatures"], dependencies=COSTLY, response_class=PlainTextResponse
)
async def get_receipt(
    match: str,
    viewer: MatchViewer,
    hall: Hall,
    hand: Annotated[int | None, Query(ge=1, le=2**53, description="Needed in a room.")] = None,
) -> PlainTextResponse:
    """A signed note of how a match or a hand ended, for `audit --receipt`. Every viewer gets the same."""
    if is_room(hall.known_match(match)) and not hand:
        raise Refusal("invalid", "hand: a room has a receipt for each hand; name one with ?hand=N")
    if hand and not is_room(match):
        raise Refusal("invalid", "hand: only a room has receipts by the hand; leave it out")
    receipt = await hall.bus.call(AskReceipt(match=match, viewer=viewer, hand=hand or 0), HISTORY_TIMEOUT_S)
    if not hand and not await hall.refunds.settlement(match):
        raise Unavailable("the match is not paid yet; try again")
    signer = await hall.signatures.signer()
    return PlainTextResponse(signer.sign(receipt.text), headers={"Cache-Control": "no-store"})


@router.post("/admin/signing-key", tags=["admin"])
async def adopt_key(admin: Admin, hall: Hall) -> AdoptedKey:
    """Makes the answering gateway's `signing_key` the hall's. Players' pages then warn of the change."""
    await hall.trail.record(admin, "adopt_key")
    return AdoptedKey(key=await hall.signatures.adopt())
