"""The house's daily top-up, for a player who has run out of chips."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from stakehall.messages.calls.wallet import AskBalance, AskTopUp, Balance, BookOnce
from stakehall.messages.records.stakes import ToppedUp, account_subject
from stakehall.messages.refusals import Refusal
from stakehall_gateway.http.callers import Hall, Player

router = APIRouter(prefix="/v1/wallet/top-up", tags=["accounts"])


class TopUpOffer(BaseModel):
    chips: int = Field(description="0 for a guest, or if this hall gives none.")
    claimable: bool
    next_at: int | None = Field(description="A day after the last one claimed.")


@router.get("")
async def top_up_offer(player: Player, hall: Hall) -> TopUpOffer:
    """Whether a claim made now would be met."""
    if player in hall.guests.ids:
        return TopUpOffer(chips=0, claimable=False, next_at=None)
    prospect, chips = await hall.bus.call(AskTopUp(player=player)), hall.context.settings.top_up
    return TopUpOffer(chips=chips, claimable=chips > 0 and not prospect.obstacle, next_at=prospect.next_at)


@router.post("")
async def claim_top_up(player: Player, hall: Hall) -> Balance:
    """For a player with no chips and none staked, once in 24 hours."""
    hall.guests.refuse(player, "get chips")
    if not (chips := hall.context.settings.top_up):
        raise Refusal("forbidden", "this hall gives no top-ups", cause="no_top_ups")
    entry = await hall.bus.call(
        BookOnce(subject=account_subject(player), request=ToppedUp(player=player, chips=chips))
    )
    if entry.declined:
        _refuse_for(entry.declined, (await hall.bus.call(AskTopUp(player=player))).next_at)
    return await hall.bus.call(AskBalance(player=player))


def _refuse_for(obstacle: str | None, next_at: int | None) -> None:
    if obstacle == "too_soon":
        raise Refusal("too_soon", "you have had a top-up in the last 24 hours", next_at=next_at)
    if obstacle:
        raise Refusal("not_broke", "a top-up is for a player with no chips, and none at stake")
