"""Who gets what from a pot."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Payout:
    chips: list[int]
    """By seat."""
    fee: int


def fee_on(pot: int, fee_bps: int) -> int:
    return pot * fee_bps // 10_000


def share_out(stakes: Sequence[int], winners: Sequence[int], fee_bps: int) -> Payout:
    """Winners share the pot less the fee, odd chips to the lowest seats. With none, every stake goes back."""
    if not winners:
        return Payout(list(stakes), fee=0)
    pot = sum(stakes)
    fee = fee_on(pot, fee_bps)
    each, odd = divmod(pot - fee, len(winners))
    chips = [0] * len(stakes)
    for place, seat in enumerate(sorted(winners)):
        chips[seat] = each + (place < odd)
    return Payout(chips, fee)
