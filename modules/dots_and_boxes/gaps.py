"""The undrawn lines of a sheet, and the chains of boxes that they make."""

from collections.abc import Iterable

from .paper import Paper


class Gaps:
    """The undrawn sides of each box."""

    def __init__(self, sheet: Paper, undrawn: Iterable[str]) -> None:
        self.sheet = sheet
        self.lines = dict.fromkeys(undrawn)
        self.of_box = [[side for side in sides if side in self.lines] for sides in sheet.sides]

    def copy(self) -> "Gaps":
        return Gaps(self.sheet, self.lines)

    def fewest_beside(self, line: str) -> int:
        """1 if the line closes a box, 2 if it hands one over, and more if it is safe."""
        return min(len(self.of_box[box]) for box in self.sheet.boxes_beside[line])

    def safe(self) -> list[str]:
        return [line for line in self.lines if self.fewest_beside(line) > 2]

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
                tried.update(link for link in chain if self.within_a_chain(link))
        return min(costs, key=costs.__getitem__)

    def within_a_chain(self, line: str) -> bool:
        return all(len(self.of_box[box]) == 2 for box in self.sheet.boxes_beside[line])
