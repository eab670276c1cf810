"""How good a chess position looks without searching, in hundredths of a pawn."""

from functools import lru_cache

import chess

WORTH = {chess.PAWN: 100, chess.KNIGHT: 310, chess.BISHOP: 325, chess.ROOK: 500, chess.QUEEN: 900}

_CENTRE = chess.BB_D4 | chess.BB_E4 | chess.BB_D5 | chess.BB_E5
_WIDE_CENTRE = 0x00003C3C3C3C0000
_RIM = chess.BB_BACKRANKS | chess.BB_FILE_A | chess.BB_FILE_H
_SHELTERS = chess.BB_B1 | chess.BB_C1 | chess.BB_G1 | chess.BB_B8 | chess.BB_C8 | chess.BB_G8
_PAWN_BONUS_BY_RANK = ((4, 6), (5, 30), (6, 70))
_PASSED_PAWN_BY_RANK = (0, 5, 10, 20, 35, 55, 80)
_ENDGAME_PIECES = 5


def judge(board: chess.Board) -> int:
    """For the side to move."""
    endgame = (board.occupied & ~board.pawns & ~board.kings).bit_count() <= _ENDGAME_PIECES
    lead = _material(board, board.turn) - _material(board, not board.turn)
    placement = _endgame if endgame else _middlegame
    score = lead + placement(board, board.turn) - placement(board, not board.turn)
    if abs(lead) > WORTH[chess.BISHOP] and endgame:
        score += _cornering(board, not board.turn) if lead > 0 else -_cornering(board, board.turn)
    return score


def judge_closely(board: chess.Board) -> int:
    """Also weighs the pawns' structure, and how freely the pieces move."""
    return judge(board) + _structure(board, board.turn) - _structure(board, not board.turn)


def _structure(board: chess.Board, colour: chess.Color) -> int:
    own, rival = board.occupied_co[colour], board.occupied_co[not colour]
    reach = sum(
        (board.attacks_mask(square) & ~own).bit_count()
        for square in chess.scan_forward(own & (board.knights | board.bishops | board.rooks))
    )
    has_bishop_pair = (own & board.bishops).bit_count() > 1
    return 3 * reach + 30 * has_bishop_pair + _pawns(own & board.pawns, rival & board.pawns, colour)


@lru_cache(maxsize=4096)
def _pawns(own: int, rival: int, colour: chess.Color) -> int:
    if colour == chess.BLACK:
        own, rival = chess.flip_vertical(own), chess.flip_vertical(rival)
    score = 0
    for square in chess.scan_forward(own):
        rank, file = chess.square_rank(square), chess.BB_FILES[chess.square_file(square)]
        beside, ahead = chess.shift_left(file) | chess.shift_right(file), chess.BB_ALL << 8 * (rank + 1)
        score -= 12 * (not own & beside) + 15 * bool(own & file & ahead)
        score += 0 if rival & (file | beside) & ahead else _PASSED_PAWN_BY_RANK[rank]
    return score


def _material(board: chess.Board, colour: chess.Color) -> int:
    return sum(worth * board.pieces_mask(piece, colour).bit_count() for piece, worth in WORTH.items())


def _middlegame(board: chess.Board, colour: chess.Color) -> int:
    own = board.occupied_co[colour]
    minors = own & (board.knights | board.bishops)
    return (
        25 * (own & board.pawns & _CENTRE).bit_count()
        + 4 * (own & board.pawns & _WIDE_CENTRE).bit_count()
        + 8 * (minors & _WIDE_CENTRE).bit_count()
        - 15 * (minors & _RIM).bit_count()
        + 35 * bool(own & board.kings & _SHELTERS)
        + 15 * bool(own & board.castling_rights)
        - 40 * bool(own & board.kings & ~chess.BB_BACKRANKS)
    )


def _endgame(board: chess.Board, colour: chess.Color) -> int:
    own = board.occupied_co[colour]
    pawns = own & board.pawns if colour == chess.WHITE else chess.flip_vertical(own & board.pawns)
    advance = sum(bonus * (pawns & chess.BB_RANKS[rank]).bit_count() for rank, bonus in _PAWN_BONUS_BY_RANK)
    return advance + 10 * (own & _WIDE_CENTRE & (board.kings | board.knights)).bit_count()


def _cornering(board: chess.Board, loser: chess.Color) -> int:
    """Mate lies beyond the search, so this leads there: their king to a corner, and ours close by."""
    prey, hunter = (chess.msb(board.pieces_mask(chess.KING, colour)) for colour in (loser, not loser))
    off_centre = abs(2 * chess.square_file(prey) - 7) + abs(2 * chess.square_rank(prey) - 7)
    return 8 * off_centre - 8 * chess.square_manhattan_distance(prey, hunter)
