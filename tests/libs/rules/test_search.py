from dataclasses import dataclass
from random import Random

import pytest

from stakehall.rules.search import LOST, Position, best_move


@dataclass
class Heap(Position):
    """Take one to three stones; the last stone wins. A multiple of four is lost."""

    stones: int
    visited: list

    def moves(self):
        return range(1, min(3, self.stones) + 1)

    def after(self, move):
        self.visited.append(move)
        return Heap(self.stones - move, self.visited)

    def score(self):
        return 0 if self.stones else LOST


@pytest.mark.parametrize("stones", [1, 2, 3, 5, 6, 7, 9, 10, 11])
def test_no_whim_outweighs_a_forced_win(stones):
    moves = {best_move(Heap(stones, []), Random(number), nodes=5000, whim=1000) for number in range(5)}
    assert moves == {stones % 4}


@pytest.mark.parametrize("nodes", [0, 10, 500])
def test_the_search_stops_at_its_budget_and_still_answers(nodes):
    heap = Heap(1000, [])
    assert best_move(heap, Random(0), nodes=nodes) in heap.moves()
    assert len(heap.visited) == nodes + 1


def test_a_whim_varies_play_among_equal_moves():
    assert {best_move(Heap(99, []), Random(number), nodes=50, whim=9) for number in range(20)} == {1, 2, 3}
