"""Offers, answers, claims and aborts: which a seat may send, and what each does."""

from typing import Any

from stakehall.engine import events as facts
from stakehall.engine.errors import IllegalMove
from stakehall.engine.game import Game
from stakehall.engine.terms.offers import ABORT, CLAIM, DRAW, TAKEBACK, Offers, SeatOffer
from stakehall.engine.terms.play_terms import Allows


class TableMoves:
    """A game is always passed in, since a takeback replaces it."""

    def __init__(self, game: Game[Any]) -> None:
        self.offers = Offers()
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
        has_begun = len(game.seats_that_moved) == game.seats or game.chance_has_acted
        return game.play_terms.abortable and not has_begun

    def accept(self, game: Game[Any], seat: int, move: str) -> str:
        """The move as the log will spell it, or IllegalMove. Two offers of a draw that cross are agreed."""
        verb, _, kind = move.partition(" ")
        if move == ABORT and not game.play_terms.abortable:
            raise IllegalMove("a tournament's match cannot be aborted; resign to leave it")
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

    def play(self, game: Game[Any], seat: int, move: str) -> None:
        """Makes one that `accept` has passed. Undoing moves after a takeback is left to the match."""
        verb, _, kind = move.partition(" ")
        if move == ABORT:
            game.emit(facts.Aborted(seat))
            game.call_off("aborted")
        elif move == CLAIM:
            game.emit(facts.DrawClaimed(seat))
            game.finish([], game.claimable_draw or "")
        elif verb == "offer":
            self.offers.make(SeatOffer(seat, kind), game.turns)
            game.emit(facts.OfferMade(seat, kind))
        elif verb == "decline":
            self.offers.turn_down(self.offers.made_to(seat, kind), game.turns)
            game.emit(facts.OfferDeclined(seat, kind))
        else:
            self.offers.accept(self.offers.made_to(seat, kind))
            game.emit(facts.OfferAccepted(seat, kind))
            if kind == DRAW:
                game.finish([], "agreed")

    def drop_lapsed(self, game: Game[Any]) -> None:
        for offer in self.offers.lapsed(game.turns):
            self.offers.turn_down(offer, game.turns)
            game.emit(facts.OfferLapsed(offer.seat, offer.kind))

    def _obstacle_to_offer(self, game: Game[Any], offer: SeatOffer) -> str | None:
        if game.seats != 2 or (Allows.DRAW if offer.kind == DRAW else Allows.TAKEBACK) not in game.allows:
            return f"this game has no offer of a {offer.kind}"
        if offer.kind == TAKEBACK:
            if not self.allows_takebacks:
                return "moves are taken back only at a free table that is not rated"
            if all(seat != offer.seat for seat, _ in game.standing_moves or ()):
                return "you have no move to take back"
        return self.offers.obstacle(offer, game.turns)
