"""The hard bots' search: alpha-beta with a transposition table, history ordering and late-move reductions."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Hashable, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from stakehall.rules.search import DECIDED, INFINITY, Position, Search, nearer_first

M = TypeVar("M", bound=Hashable)

_FULL_DEPTH_MOVES = 3
"""Later moves are searched less deeply, unless they turn out well."""


class KeyedPosition(Position[M]):
    @abstractmethod
    def key(self) -> Hashable:
        """The same for the same position, however it was reached."""

    def is_quiet(self, move: M) -> bool:
        """False for a move, such as a capture, that keeps its place in `moves` and is never cut short."""
        return True

    def is_pressed(self) -> bool:
        """Whether a threat, such as a check, must be answered before `score` is trusted."""
        return False


def deep_move(position: KeyedPosition[M], random: Random, *, nodes: int, whim: int = 0) -> M:
    """Like `best_move`, but it sees further for the same number of positions."""
    return _DeepSearch[M](nodes).best_move(position, random, whim)


class _Finding(NamedTuple):
    depth: int
    least: int
    most: int
    move: Hashable


class _DeepSearch(Search[M]):
    def __init__(self, nodes: int) -> None:
        super().__init__(nodes)
        self._findings: dict[Hashable, _Finding] = {}
        self._cutoffs: list[defaultdict[M, int]] = [defaultdict(int), defaultdict(int)]
        """For each side, how well each move has done elsewhere in the tree."""

    def value(self, position: Position[M], depth: int, ply: int, alpha: int, beta: int) -> int:
        assert isinstance(position, KeyedPosition)
        is_pressed = depth >= 0 and ply < self.max_depth and position.is_pressed()
        depth += is_pressed
        if depth <= 0:
            return super().value(position, depth, ply, alpha, beta)
        self.visit()
        key = position.key()
        known = self._findings.get(key)
        if known and known.depth >= depth:
            if known.least >= beta or known.least == known.most:
                return known.least
            if known.most <= alpha:
                return known.most
        if not (moves := position.moves()):
            return nearer_first(position.score(), ply)

        best_move, floor = known and known.move, alpha
        for place, move in enumerate(self._in_order(position, moves, best_move, ply)):
            after = position.after(move)
            is_late = place >= _FULL_DEPTH_MOVES and depth > 1 and not is_pressed and position.is_quiet(move)
            if place and self._fails(after, depth - 1 - is_late * (1 + (place > 8)), ply + 1, alpha):
                continue
            if (value := -self.value(after, depth - 1, ply + 1, -beta, -alpha)) > alpha:
                alpha, best_move = value, move
            if alpha >= beta:
                self._cutoffs[ply % 2][move] += depth * depth
                break
        # A decided score holds its distance from the root, which differs by the way here.
        worth = depth if abs(alpha) < DECIDED else 0
        least, most = alpha if alpha > floor else -INFINITY, alpha if alpha < beta else INFINITY
        self._findings[key] = _Finding(worth, least, most, best_move)
        return alpha

    def _fails(self, after: Position[M], depth: int, ply: int, alpha: int) -> bool:
        """Whether the move that led here is no better than `alpha`. Its value would cost more."""
        return -self.value(after, depth, ply, -alpha - 1, -alpha) <= alpha

    def _in_order(self, position: KeyedPosition[M], moves: Sequence[M], best: Hashable, ply: int) -> list[M]:
        cutoffs = self._cutoffs[ply % 2]
        ordered = sorted(moves, key=lambda move: -cutoffs[move] if position.is_quiet(move) else -INFINITY)
        if best is not None and best in ordered:
            ordered.insert(0, ordered.pop(ordered.index(best)))
        return ordered
