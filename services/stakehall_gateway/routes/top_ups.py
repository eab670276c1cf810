"""The house's daily top-up, for a player who has run out of chips."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from stakehall.log import Chain, layout
from stakehall.messages.calls.wallet import AskBalance, AskTopUp, AwaitReceipt, Balance
from stakehall.messages.records.stakes import ToppedUp, WalletRequest, account_subject
from stakehall.messages.refusals import Refusal
from stakehall.service import now_ms
from stakehall_gateway.callers import Hall, Player

router = APIRouter(prefix="/v1/wallet/top-up", tags=["accounts"])


class TopUpOffer(BaseModel):
    chips: int = Field(description="0 if this hall gives none.")
    claimable: bool
    next_at: int | None = Field(description="A day after the last one claimed.")


@router.get("")
async def top_up_offer(player: Player, hall: Hall) -> TopUpOffer:
    """Whether a claim made now would be met."""
    prospect, chips = await hall.bus.call(AskTopUp(player=player)), hall.context.settings.top_up
    return TopUpOffer(chips=chips, claimable=chips > 0 and not prospect.obstacle, next_at=prospect.next_at)


@router.post("")
async def claim_top_up(player: Player, hall: Hall) -> Balance:
    """For a player with no chips and none staked, once in 24 hours."""
    if not (chips := hall.context.settings.top_up):
        raise Refusal("forbidden", "this hall gives no top-ups", cause="no_top_ups")
    # The wallet decides. Asking it first only keeps hopeless claims out of a stream that is kept for ever.
    chain = Chain(layout.stakes(hall.context.link), account_subject(player), WalletRequest)
    await chain.jump_to_end()
    prospect = await hall.bus.call(AskTopUp(player=player))
    _refuse_for(prospect.obstacle, prospect.next_at)
    if not chain.head.n:  # request 1 is the grant's
        raise Refusal("not_broke", "your starting chips have not come yet; log in again")
    request = ToppedUp(player=player, chips=chips)
    await chain.append(
        WalletRequest(n=chain.head.n + 1, at=now_ms(), prev=chain.head.hash, request=request).encode()
    )
    receipt = await hall.bus.call(AwaitReceipt(seq=chain.seq))
    _refuse_for(receipt.entry.declined, prospect.next_at)
    return await hall.bus.call(AskBalance(player=player))


def _refuse_for(obstacle: str | None, next_at: int | None) -> None:
    if obstacle == "too_soon":
        raise Refusal("too_soon", "you have had a top-up in the last 24 hours", next_at=next_at)
    if obstacle:
        raise Refusal("not_broke", "a top-up is for a player with no chips, and none at stake")
