"""Setting up positions in the two-seat board games."""

import chess

from tests.support.matches import code, play, start_where


def opening(game, moves="", **options):
    """A match that seat 0 starts, after these moves."""
    return play(start_where(lambda match: match.to_act == (0,), game, **options), moves.split())


def chess_position(fen):
    """Seat 0 is White."""
    match = opening("chess")
    match.game.since_progress = []
    match.game.reach(chess.Board(fen))
    return match


def checkers_position(dark, light, kings="", **options):
    """Seat 0 is Dark, and to move."""
    match, board = opening("checkers", **options), code("checkers", "board")
    match.game.since_progress = []
    match.game.reach(board.Board(*(board.GRID.bits(*squares.split()) for squares in (dark, light, kings))))
    return match


def legal(match):
    return sorted(match.legal(match.to_act[0]))


def outcome(match):
    return match.result and (match.result.winners, match.result.reason)
