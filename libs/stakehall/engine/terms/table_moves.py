"""Which offers, answers, claims and aborts a seat may send."""

from typing import Any

from stakehall.engine.errors import IllegalMove
from stakehall.engine.game import Game
from stakehall.engine.terms.offers import ABORT, CLAIM, DRAW, TAKEBACK, Offers, SeatOffer
from stakehall.engine.terms.play_terms import Allows


class TableMoves:
    """A game is always passed in, since a takeback replaces it."""

    def __init__(self, game: Game[Any], moved: set[int]) -> None:
        """`moved` is kept up by the match: the seats that have made a move by themselves."""
        self.offers = Offers()
        self._moved = moved
        self._allows_draws = Allows.DRAW in game.allows
        self.allows_takebacks = game.play_terms.takebacks and Allows.TAKEBACK in game.allows

    def may(self, game: Game[Any], seat: int) -> list[str]:
        """Every snapshot asks this, so the usual case takes no look at the offers."""
        moves = []
        if game.seats == 2 and not (self.offers.were_made or self.allows_takebacks):
            moves = ["offer draw"] if self._allows_draws else []
        elif game.seats == 2:
            for kind in (DRAW, TAKEBACK):
                if SeatOffer(1 - seat, kind) in self.offers.open:
                    moves += [f"accept {kind}", f"decline {kind}"]
                elif not self._obstacle_to_offer(game, SeatOffer(seat, kind)):
                    moves.append(f"offer {kind}")
        if game.claimable_draw:
            moves.append(CLAIM)
        if self.can_abort(game):
            moves.append(ABORT)
        return moves

    def can_abort(self, game: Game[Any]) -> bool:
        return len(self._moved) < game.seats and not game.chance_has_acted

    def accept(self, game: Game[Any], seat: int, move: str) -> str:
        """The move as the log will spell it, or IllegalMove. Two offers of a draw that cross are agreed."""
        verb, _, kind = move.partition(" ")
        if move == ABORT and not self.can_abort(game):
            cause = "something has been dealt or thrown" if game.chance_has_acted else "everyone has moved"
            raise IllegalMove(f"the match cannot be aborted once {cause}; resign to leave it")
        if move == CLAIM and not game.claimable_draw:
            raise IllegalMove("there is no draw to claim now")
        if verb == "offer":
            if kind == DRAW and SeatOffer(1 - seat, DRAW) in self.offers.open:
                return "accept draw"
            if obstacle := self._obstacle_to_offer(game, SeatOffer(seat, kind)):
                raise IllegalMove(obstacle)
        elif verb in ("accept", "decline"):
            self.offers.made_to(seat, kind)
        return move

    def _obstacle_to_offer(self, game: Game[Any], offer: SeatOffer) -> str | None:
        if game.seats != 2 or (Allows.DRAW if offer.kind == DRAW else Allows.TAKEBACK) not in game.allows:
            return f"this game has no offer of a {offer.kind}"
        if offer.kind == TAKEBACK:
            if not self.allows_takebacks:
                return "moves are taken back only at a free table that is not rated"
            if all(seat != offer.seat for seat, _ in game.standing_moves or ()):
                return "you have no move to take back"
        return self.offers.obstacle(offer, game.turns)
