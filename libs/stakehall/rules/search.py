"""Alpha-beta search for the bots of two-seat games. It counts positions, not time, so it is repeatable."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Generic, TypeVar

M = TypeVar("M")

LOST = -(10**9)
"""The score of a position whose mover has lost; negated, of one that they have won."""

DECIDED = -LOST // 2
INFINITY = -LOST * 2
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
    return Search[M](nodes, max_depth).best_move(position, random, whim)


def hasty_move(position: Position[M], random: Random, *, whim: int, oversights: float) -> M:
    """An easy bot's: it sees only the rival's reply, and in `oversights` of its turns not even that."""
    return best_move(position, random, nodes=5000, whim=whim, max_depth=1 + (random.random() >= oversights))


def nearer_first(score: int, ply: int) -> int:
    if abs(score) <= DECIDED:
        return score
    return score + ply * (_COST_OF_A_PLY if score < 0 else -_COST_OF_A_PLY)


class _Spent(Exception):
    pass


class Search(Generic[M]):
    def __init__(self, nodes: int, max_depth: int = 32) -> None:
        self._nodes_left = nodes
        self.max_depth = max_depth

    def best_move(self, position: Position[M], random: Random, whim: int) -> M:
        ranked = [(move, random.randint(0, whim)) for move in position.moves()]
        with suppress(_Spent):
            for depth in range(self.max_depth if len(ranked) > 1 else 0):
                if abs(self._promote_best(position, ranked, depth)) > DECIDED:
                    break
        return ranked[0][0]

    def visit(self) -> None:
        """Counts a position, and ends the search at the last."""
        self._nodes_left -= 1
        if self._nodes_left < 0:
            raise _Spent

    def _promote_best(self, position: Position[M], ranked: list[tuple[M, int]], depth: int) -> int:
        """Keeps the best move so far at the front, so that a pass cut short is still of use."""
        best = -INFINITY
        for place, (move, bonus) in enumerate(ranked.copy()):
            value = bonus - self.value(position.after(move), depth, 1, -INFINITY, bonus - best)
            if value > best:
                best = value
                ranked.insert(0, ranked.pop(place))
        return best

    def value(self, position: Position[M], depth: int, ply: int, alpha: int, beta: int) -> int:
        self.visit()
        moves = position.moves() if depth > 0 else ()
        if not moves:
            score = position.score()
            if abs(score) > DECIDED:
                return nearer_first(score, ply)
            if depth > 0 or score >= beta:
                return score
            alpha, moves = max(alpha, score), position.sharp_moves()
        for move in moves:
            alpha = max(alpha, -self.value(position.after(move), depth - 1, ply + 1, -beta, -alpha))
            if alpha >= beta:
                break
        return alpha
