"""Why a move is refused. The message goes to the player who sent it, and to nobody else."""

MAX_MOVE_LENGTH = 200


class IllegalMove(Exception):
    code = "illegal_move"


class NotYourTurn(IllegalMove):
    code = "not_your_turn"


class CannotJoinYet(IllegalMove):
    """A late player must wait. `cause` is a stable word for why, which the page words."""

    def __init__(self, cause: str, message: str) -> None:
        super().__init__(message)
        self.cause = cause


class MatchOver(IllegalMove):
    code = "match_over"
