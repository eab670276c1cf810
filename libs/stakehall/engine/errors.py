"""Why a move is refused. The message goes to the player who sent it, and to nobody else."""

MAX_MOVE_LENGTH = 200


class IllegalMove(Exception):
    code = "illegal_move"


class NotYourTurn(IllegalMove):
    code = "not_your_turn"


class MatchOver(IllegalMove):
    code = "match_over"
