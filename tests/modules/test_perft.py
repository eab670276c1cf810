"""Counts of every legal sequence of moves, made through each game's own `legal` and `play`."""

import pytest

from tests.support.boards import chess_position, opening

OPENINGS = {
    "reversi": [4, 12, 56, 244, 1396, 8200, 55092],
    "checkers": [7, 49, 302, 1469, 7361, 36768, 179740],
    "four_in_a_row": [7, 49, 343, 2401, 16807, 117649, 823536],
    "chess": [20, 400, 8902, 197281],
}
CHESS_POSITIONS = {
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1": [48, 2039, 97862],
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1": [14, 191, 2812, 43238],
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1": [6, 264, 9467],
    "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8": [44, 1486, 62379],
}


def fork(game):
    """Far quicker than a deep copy, and enough for games whose state is flat lists."""
    other = object.__new__(type(game))
    vars(other).update({name: v.copy() if type(v) is list else v for name, v in vars(game).items()})
    return other


def perft(match, depth):
    counts = [0] * depth

    def visit(game, ply):
        for seat in game.to_act:
            moves = game.legal(seat)
            counts[ply] += len(moves)
            for move in moves if ply + 1 < depth else ():
                child = fork(game)
                child.play(seat, move)
                visit(child, ply + 1)

    visit(match.game, 0)
    return counts


@pytest.mark.parametrize(("game", "counts"), OPENINGS.items())
def test_move_counts_from_the_opening(game, counts):
    assert perft(opening(game), len(counts)) == counts


@pytest.mark.parametrize(("fen", "counts"), CHESS_POSITIONS.items())
def test_move_counts_from_awkward_chess_positions(fen, counts):
    assert perft(chess_position(fen), len(counts)) == counts
