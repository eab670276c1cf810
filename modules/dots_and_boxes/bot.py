"""Takes boxes, avoids third sides, gives the shortest chain away, and declines two boxes to keep control.

The hard bot also works out the last safe lines, so that it is the rival who must open the first long chain.
"""

from contextlib import suppress

from stakehall.engine import Sight

from .gaps import Gaps
from .rules import DotsRules

HARD_THINKS_LONG = True

MOST_SAFE_LINES = 18
MOST_POSITIONS = 2500
"""The hard bot looks ahead once so few safe lines are left, and gives up after judging so many positions."""


def _worth_of_control(gaps: Gaps) -> int:
    """The lead in boxes of the side that is handed each chain, shortest first. It uses `gaps` up."""
    chains = []
    while gaps.lines:
        chains.append(gaps.sweep(gaps.cheapest())[1])
    lead = 0
    for boxes in reversed(chains):
        lead = max(boxes - lead, boxes - 4 + lead) if boxes > 2 else boxes - lead
    return lead


def _double_deal(gaps: Gaps) -> str | None:
    """The line that leaves a chain's last two boxes to the rival, who must then open the next chain."""
    rest = gaps.copy()
    lines, boxes = rest.sweep(*gaps.closing())
    if (len(lines), boxes) != (2, 2) or gaps.fewest_beside(lines[1]) == 1:
        return None
    if rest.safe():
        return None
    return lines[1] if _worth_of_control(rest) > 2 else None


class _TooManyPositions(Exception):
    pass


class _Endings:
    """Every order in which the safe lines can be drawn, each judged by the chains that it leaves."""

    def __init__(self, gaps: Gaps) -> None:
        self._sheet = gaps.sheet
        self._leads: dict[frozenset[str], int] = {}
        self._positions_left = MOST_POSITIONS

    def lead_after(self, undrawn: frozenset[str], line: str) -> int:
        """In the boxes that are left, for the side that draws this safe line."""
        rest = undrawn - {line}
        if rest not in self._leads:
            gaps = Gaps(self._sheet, sorted(rest))
            if safe := gaps.safe():
                self._leads[rest] = -self._best(rest, safe)
            else:
                self._leads[rest] = _worth_of_control(gaps)
            self._positions_left -= 1
            if self._positions_left < 0:
                raise _TooManyPositions
        return self._leads[rest]

    def _best(self, undrawn: frozenset[str], safe: list[str]) -> int:
        """A line that wins clearly is good enough, which spares the search most of its work."""
        best = -len(undrawn)
        for line in safe:
            if (best := max(best, self.lead_after(undrawn, line))) > 2:
                break
        return best


def _read(sight: Sight) -> Gaps:
    return Gaps(sight.rules_as(DotsRules).paper, sight.random.sample(sight.legal, len(sight.legal)))


def choose_easy(sight: Sight) -> str:
    """Takes every box, now and then draws a third side, and opens any chain."""
    gaps = _read(sight)
    safe = gaps.safe() if sight.random.random() > 0.1 else []
    return (gaps.closing() or safe or list(gaps.lines))[0]


def choose(sight: Sight) -> str:
    return _by_rule_of_thumb(_read(sight))


def choose_hard(sight: Sight) -> str:
    gaps = _read(sight)
    if gaps.closing():
        return _by_rule_of_thumb(gaps)
    if not (safe := gaps.safe()):
        # Opened in its middle, a chain of two cannot be declined.
        chain, boxes = gaps.copy().sweep(gaps.cheapest())
        middles = (
            line for line in chain if gaps.within_a_chain(line) and len(gaps.sheet.boxes_beside[line]) == 2
        )
        return next(middles, chain[0]) if boxes == 2 else chain[0]
    leads = dict.fromkeys(safe, 0)
    if len(safe) <= MOST_SAFE_LINES:
        endings = _Endings(gaps)
        with suppress(_TooManyPositions):
            for line in safe:
                leads[line] = endings.lead_after(frozenset(gaps.lines), line)
    return max(safe, key=leads.__getitem__)


def _by_rule_of_thumb(gaps: Gaps) -> str:
    if closing := gaps.closing():
        # The longest chain is left for last, since only its end can be declined.
        return _double_deal(gaps) or min(closing, key=lambda line: gaps.copy().sweep(line)[1])
    return next(iter(gaps.safe()), None) or gaps.cheapest()
