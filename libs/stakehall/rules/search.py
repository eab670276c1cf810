"""Alpha-beta search for the bots of two-seat games. It counts positions, not time, so it is repeatable."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Generic, TypeVar

M = TypeVar("M")

LOST = -(10**9)
"""The score of a position whose mover has lost; negated, of one that they have won."""

_DECIDED = -LOST // 2
_INFINITY = -LOST * 2
_COST_OF_A_PLY = 10_000
"""Makes a quicker win better than a slower one by more than any whim."""


class Position(ABC, Generic[M]):
    """A position as the side to move sees it. The sides alternate, so a pass is a move."""

    @abstractmethod
    def moves(self) -> Sequence[M]:
        """The moves worth trying, likeliest first. None once the game is over."""

    @abstractmethod
    def after(self, move: M) -> "Position[M]":
        """A new position; this one stays as it is."""

    @abstractmethod
    def score(self) -> int:
        """How well the side to move stands: LOST, 0 for a draw, or an estimate."""

    def sharp_moves(self) -> Sequence[M]:
        """Moves, such as captures, that are followed past the search's depth before `score` is trusted."""
        return ()


def best_move(position: Position[M], random: Random, *, nodes: int, whim: int = 0, max_depth: int = 32) -> M:
    """Looks ever deeper until it has visited `nodes` positions.

    Each move gets a random bonus of up to `whim`, so that play varies among moves that are nearly as good.
    """
    ranked = [(move, random.randint(0, whim)) for move in position.moves()]
    search = _Search(nodes)
    with suppress(_Spent):
        for depth in range(max_depth if len(ranked) > 1 else 0):
            if abs(search.promote_best(position, ranked, depth)) > _DECIDED:
                break
    return ranked[0][0]


class _Spent(Exception):
    pass


class _Search:
    def __init__(self, nodes: int) -> None:
        self._nodes_left = nodes

    def promote_best(self, position: Position[M], ranked: list[tuple[M, int]], depth: int) -> int:
        """Keeps the best move so far at the front, so that a pass cut short is still of use."""
        best = -_INFINITY
        for place, (move, bonus) in enumerate(ranked.copy()):
            value = bonus - self._value(position.after(move), depth, 1, -_INFINITY, bonus - best)
            if value > best:
                best = value
                ranked.insert(0, ranked.pop(place))
        return best

    def _value(self, position: Position[M], depth: int, ply: int, alpha: int, beta: int) -> int:
        self._nodes_left -= 1
        if self._nodes_left < 0:
            raise _Spent
        moves = position.moves() if depth > 0 else ()
        if not moves:
            score = position.score()
            if abs(score) > _DECIDED:
                return score + ply * (_COST_OF_A_PLY if score < 0 else -_COST_OF_A_PLY)
            if depth > 0 or score >= beta:
                return score
            alpha, moves = max(alpha, score), position.sharp_moves()
        for move in moves:
            alpha = max(alpha, -self._value(position.after(move), depth - 1, ply + 1, -beta, -alpha))
            if alpha >= beta:
                break
        return alpha
