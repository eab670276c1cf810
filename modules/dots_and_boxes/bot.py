"""Takes boxes, avoids third sides, gives the shortest chain away, and declines two boxes to keep control."""

from collections.abc import Iterable

from stakehall.engine import Sight

from .paper import Paper
from .rules import DotsRules


class _Gaps:
    """The undrawn sides of each box."""

    def __init__(self, sheet: Paper, undrawn: Iterable[str]) -> None:
        self.sheet = sheet
        self.lines = dict.fromkeys(undrawn)
        self.of_box = [[side for side in sides if side in self.lines] for sides in sheet.sides]

    def copy(self) -> "_Gaps":
        return _Gaps(self.sheet, self.lines)

    def fewest_beside(self, line: str) -> int:
        """1 if the line closes a box, 2 if it hands one over, and more if it is safe."""
        return min(len(self.of_box[box]) for box in self.sheet.boxes_beside[line])

    def closing(self) -> list[str]:
        return [gaps[0] for gaps in self.of_box if len(gaps) == 1]

    def sweep(self, *lines: str) -> tuple[list[str], int]:
        """Draws these lines and then every line that closes a box. Returns all of them, and the boxes."""
        queue, boxes = list(dict.fromkeys(lines)), 0
        for line in queue:
            del self.lines[line]
            for box in self.sheet.boxes_beside[line]:
                gaps = self.of_box[box]
                gaps.remove(line)
                boxes += not gaps
                if len(gaps) == 1 and gaps[0] not in queue:
                    queue.append(gaps[0])
        return queue, boxes

    def cheapest(self) -> str:
        """The line that hands over the fewest boxes."""
        costs: dict[str, int] = {}
        tried: set[str] = set()
        for line in self.lines:
            if line not in tried:
                chain, costs[line] = self.copy().sweep(line)
                # A chain costs the same wherever it is opened, up to a box where it forks.
                tried.update(link for link in chain if self._within_a_chain(link))
        return min(costs, key=costs.__getitem__)

    def _within_a_chain(self, line: str) -> bool:
        return all(len(self.of_box[box]) == 2 for box in self.sheet.boxes_beside[line])


def _worth_of_control(gaps: _Gaps) -> int:
    """The lead in boxes of the side that is handed each chain, shortest first. It uses `gaps` up."""
    chains = []
    while gaps.lines:
        chains.append(gaps.sweep(gaps.cheapest())[1])
    lead = 0
    for boxes in reversed(chains):
        lead = max(boxes - lead, boxes - 4 + lead) if boxes > 2 else boxes - lead
    return lead


def _double_deal(gaps: _Gaps) -> str | None:
    """The line that leaves a chain's last two boxes to the rival, who must then open the next chain."""
    rest = gaps.copy()
    lines, boxes = rest.sweep(*gaps.closing())
    if (len(lines), boxes) != (2, 2) or gaps.fewest_beside(lines[1]) == 1:
        return None
    if any(rest.fewest_beside(line) > 2 for line in rest.lines):
        return None
    return lines[1] if _worth_of_control(rest) > 2 else None


def choose(sight: Sight) -> str:
    gaps = _Gaps(sight.rules_as(DotsRules).paper, sight.random.sample(sight.legal, len(sight.legal)))
    if closing := gaps.closing():
        # The longest chain is left for last, since only its end can be declined.
        return _double_deal(gaps) or min(closing, key=lambda line: gaps.copy().sweep(line)[1])
    return next((line for line in gaps.lines if gaps.fewest_beside(line) > 2), None) or gaps.cheapest()
