"""Cutting a hand's chips into pots, and sharing them out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from stakehall.holdem.events import PotWon
from stakehall.holdem.names import winning_name


def slices(put_in: Sequence[int], cuts: Iterable[int]) -> list[int]:
    """The chips between each distinct cut and the one below. Any above the top cut join the top slice."""
    tops = [*sorted(set(cuts))[:-1], max(put_in)]
    below = [sum(min(chips, top) for chips in put_in) for top in tops]
    return [upper - lower for lower, upper in zip([0, *below], below, strict=False)]


def share_out(put_in: Sequence[int], strengths: Mapping[int, int]) -> Iterator[PotWon]:
    """The last side pot first. `strengths` has the live seats, in order from the button's left."""
    cuts = sorted({put_in[seat] for seat in strengths})
    for pot, chips in reversed(list(enumerate(slices(put_in, cuts)))):
        claims = {seat: value for seat, value in strengths.items() if put_in[seat] >= cuts[pot]}
        best = max(claims.values())
        name = winning_name(best, max((value for value in claims.values() if value < best), default=None))
        label = "side_pot" if pot else "main_pot" if len(cuts) > 1 else "only_pot"
        winners = [seat for seat, value in claims.items() if value == best]
        each, odd_chips = divmod(chips, len(winners))
        for place, seat in enumerate(winners):
            yield PotWon(seat, each + (place < odd_chips), pot, label, name)
