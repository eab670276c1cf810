"""A position as text. python-chess would visit all 64 squares for it; a move changes at most four."""

import chess

from stakehall.rules.bits import cells_of

EMPTY = "." * 64

_GAPS = [("." * length, str(length)) for length in range(8, 0, -1)]


def redraw(diagram: str, before: chess.Board, after: chess.Board) -> str:
    """A letter a cell from a1, given the same for an earlier board."""
    changed = 0
    for old, new in zip(_sets(before), _sets(after), strict=True):
        changed |= old ^ new
    for cell in cells_of(changed):
        piece = after.piece_at(cell)
        diagram = diagram[:cell] + (piece.symbol() if piece else ".") + diagram[cell + 1 :]
    return diagram


def fen_of(board: chess.Board, diagram: str) -> str:
    """It names an en passant square only if the capture is legal, as the rule on repetition needs."""
    rows = "/".join([diagram[start : start + 8] for start in range(56, -1, -8)])
    for gap, length in _GAPS:
        rows = rows.replace(gap, length)
    passed = chess.square_name(board.ep_square) if board.ep_square and board.has_legal_en_passant() else "-"
    counts = f"{board.halfmove_clock} {board.fullmove_number}"
    return f"{rows} {'w' if board.turn else 'b'} {board.castling_xfen()} {passed} {counts}"


def _sets(board: chess.Board) -> tuple[int, ...]:
    white = board.occupied_co[chess.WHITE]
    return white, board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings
