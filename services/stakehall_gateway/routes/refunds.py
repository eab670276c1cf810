"""Calling off a match, reversing one, and adjusting a wallet. Each answers with its entry in the ledger."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from stakehall.books import reversal_of
from stakehall.engine.module_config import MAX_STAKE
from stakehall.messages.calls.table import CallOff, Look
from stakehall.messages.calls.wallet import AskEscrows
from stakehall.messages.names import is_room
from stakehall.messages.naming import name_entry
from stakehall.messages.records.ledger import Entry
from stakehall.messages.records.stakes import Adjusted, MatchEnded, adjustment_subject, reversal_subject
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.messages.snapshots import Snapshot
from stakehall_gateway.gateway import Gateway
from stakehall_gateway.http.answers import with_names
from stakehall_gateway.http.bodies import Body, ClientId, OneLine
from stakehall_gateway.http.callers import Admin, Hall, MatchViewer

router = APIRouter(prefix="/v1/admin", tags=["admin"])
public_router = APIRouter(prefix="/v1", tags=["matches"])

BY_ADMIN = "admin"
"""The `reason` in the result of a match that the admin called off."""


class Reasoned(Body):
    reason: Annotated[OneLine, Field(min_length=1, max_length=200, description="The players can read it.")]


class Adjustment(Reasoned):
    id: ClientId = Field(description="The client's own. Sending it again moves nothing more.")
    chips: int = Field(ge=-MAX_STAKE, le=MAX_STAKE, description="Below zero takes chips away.")


class Corrections(BaseModel):
    called_off: str | None = Field(description="The admin's reason, if the admin called the match off.")
    reversed: str | None = Field(description="The admin's reason, if its payout has been undone.")


@public_router.get("/matches/{match}/corrections")
async def get_corrections(match: str, viewer: MatchViewer, hall: Hall) -> Corrections:
    """What the admin has done to a match. Its snapshot keeps the `result` that it ended with."""
    shown = await hall.bus.call(Look(match=hall.known_match(match), viewer=viewer))
    result = Snapshot.decode(shown.json).result
    ended = (await _settlement(hall, match)).request if result and result.reason == BY_ADMIN else None
    reversal = await hall.refunds.reversal(match)
    return Corrections(
        called_off=ended.note if isinstance(ended, MatchEnded) else None,
        reversed=reversal.reason if reversal else None,
    )


@router.post("/matches/{match}/call-off", response_model=Entry)
async def call_off_match(match: str, body: Reasoned, admin: Admin, hall: Hall) -> Response:
    """Ends a live match, and gives every stake back."""
    if not await _is_over(hall, match):
        await hall.trail.record(admin, "call_off", match=match, reason=body.reason)
        await hall.bus.call(CallOff(match=match, reason=BY_ADMIN, note=body.reason))
    entry = await _settlement(hall, match)
    if not isinstance(entry.request, MatchEnded) or entry.request.note is None:
        raise Refusal("match_over", "the match is over; to undo its payout, reverse it")
    if entry.request.note != body.reason:
        raise Refusal("already_done", "this match has been called off already")
    return await with_names(hall, entry, name_entry)


@router.post("/matches/{match}/reverse", response_model=Entry)
async def reverse_match(match: str, body: Reasoned, admin: Admin, hall: Hall) -> Response:
    """Takes back the winnings and the fee, repays the losers, and takes the match out of scores and ratings.

    `covered` lists what the house put in.
    """
    if not await _is_over(hall, match):
        raise Refusal(
            "invalid",
            "that is still in play; a live match is called off, not reversed",
            cause="still_in_play",
        )
    if not (reversal := reversal_of(await _settlement(hall, match), body.reason)):
        raise Refusal(
            "invalid",
            "this match was called off, so there is nothing to reverse",
            cause="nothing_to_reverse",
        )
    record = partial(hall.trail.record, admin, "reverse", match=match, reason=body.reason)
    entry = await hall.refunds.send(reversal_subject(match), reversal, record)
    return await with_names(hall, entry, name_entry)


@router.post("/accounts/{name}/adjustments", response_model=Entry)
async def adjust_wallet(name: str, body: Adjustment, admin: Admin, hall: Hall) -> Response:
    """Moves chips between the house and a player. It takes no more than the player has available."""
    if not body.chips:
        raise Refusal("invalid", "chips: name an amount above or below zero", cause="zero_chips")
    account = await hall.accounts.signed_up(name)
    player = account.id
    await hall.accounts.grants.ask(player)
    record = partial(hall.trail.record, admin, "adjust", player, **body.model_dump())
    adjustment = Adjusted(player=player, chips=body.chips, reason=body.reason)
    entry = await hall.refunds.send(adjustment_subject(body.id), adjustment, record)
    if entry.declined:
        raise Refusal(
            "insufficient_funds",
            f"{account.name} did not have {-body.chips} chips available",
            cause="player_short",
            name=account.name,
        )
    return await with_names(hall, entry, name_entry)


async def _is_over(hall: Gateway, match: str) -> bool:
    if is_room(match):
        raise Refusal(
            "invalid",
            "that is a room, not a match; to undo a hand, adjust the players' wallets",
            cause="is_a_room",
        )
    # The wallet is asked, and not the table, which cannot show a match whose game is no longer installed.
    return not (await hall.bus.call(AskEscrows(match=hall.known_match(match)))).escrows


async def _settlement(hall: Gateway, match: str) -> Entry:
    if entry := await hall.refunds.settlement(match):
        return entry
    raise Unavailable("the match is not settled yet; try again")
