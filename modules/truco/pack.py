"""Truco's cards as the seal deals them, and as a checker finds them in a view."""

from collections import defaultdict

from stakehall.engine import Json
from stakehall.rules.decks import SPANISH
from stakehall.rules.seal import CardsInView, Pack


def _read_view(view: Json, seat: int | None) -> CardsInView:
    hands: dict[int, list[str]] = defaultdict(list)
    if seat is not None:
        hands[seat] += view["hand"]
    for trick in view["tricks"]:
        for played in trick:
            hands[played["seat"]].append(played["card"])
    return CardsInView(view["number"], hands, first=view["mano"])


PACK = Pack(SPANISH.cards, hand_size=3, read_view=_read_view)
