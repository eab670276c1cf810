"""Hold'em's cards as the seal deals them, and as a checker finds them in a view."""

from stakehall.engine import Json
from stakehall.holdem.cards import BOARD_SIZE, DECK
from stakehall.holdem.lineup import Lineup
from stakehall.rules.seal import CardsInView, Pack, SealedDeal


def _read_view(view: Json, _: int | None) -> CardsInView | None:
    if not (hand := view["hand"]):
        return None
    holes = {player["seat"]: player["cards"] or () for player in hand["players"]}
    first = None if "seats" in view else hand["positions"]["button"]  # a room's button follows its last hand
    return CardsInView(hand["number"], holes, [*hand["board"], *hand["rabbit"]], first)


PACK = Pack(DECK, hand_size=2, read_view=_read_view)


def stacked_for(lineup: Lineup, deal: SealedDeal) -> list[str]:
    """A deck from whose top a `Hand` deals each seat the cards that the public shuffle gave it."""
    after = lineup.seats.index(lineup.positions.button) + 1
    holes = [deal.hand(seat) for seat in lineup.seats[after:] + lineup.seats[:after]]
    top = [*(hole[0] for hole in holes), *(hole[1] for hole in holes), *deal.common[:BOARD_SIZE]]
    return top + [card for card in DECK if card not in top]
