"""Keeps its hand to few colours, chains the cards that give another turn, and plays to what a rival lacks.

The weights were fitted in games for two against the normal bot.
"""

from collections import Counter
from collections.abc import Sequence
from math import prod

from stakehall.engine import Json, Sight
from stakehall.rules.shedding.bot import plays_in, shed
from stakehall.rules.shedding.cards import DECK, DRAW_TWO, KINDS, WILD, WILD_FOUR, figure, is_wild
from stakehall.rules.shedding.moves import Play
from stakehall.rules.shedding.view import TableView

_EVENTS_READ = 60


def shed_well(sight: Sight, view: TableView, *, may_bluff: bool) -> str:
    """`may_bluff` where a Wild +4 cannot be challenged."""
    if not (plays := [play for play in plays_in(sight) if play.colour or not is_wild(play.card)]):
        return shed(sight, view)
    unseen = Counter(DECK) - Counter(view.hand) - _discards(sight.log)
    rival_cards = _ruled_out(sight.log, view.order[1], view.counts[view.order[1]])

    def merit(play: Play) -> float:
        answers = _fitting(play.card, play.colour or play.card[0])
        stuck = prod(_share_without(answers, unseen, impossible) for impossible in rival_cards)
        bluff = play.card == WILD_FOUR and not may_bluff and any(card[0] == view.colour for card in view.hand)
        return _merit(play, view, stuck) - 20 * bluff + sight.random.random() / 10

    return str(max(plays, key=merit))


def _merit(play: Play, view: TableView, stuck: float) -> float:
    """`stuck` is the chance that the next seat has nothing that fits."""
    rest = list((Counter(view.hand) - Counter([play.card] * play.copies)).elements())
    if not rest:
        return 1000
    colour, danger = play.colour or play.card[0], 1 / view.counts[view.order[1]]
    plain = [card for card in rest if not is_wild(card)]
    same_colour = [card for card in plain if card[0] == colour]
    same_figure = sum(card[0] != colour and figure(card) == figure(play.card) for card in plain)
    merit: float = 4 * play.copies + 5 * bool(same_colour) - 7 * len({card[0] for card in plain})
    merit += sum(0.2 if figure(card).isdigit() else -1.5 for card in same_colour)

    if play.card == WILD or figure(play.card).isdigit():
        merit += stuck * (3.5 + 2.5 * danger) - same_figure
    elif len(view.order) > 2:
        merit += 12 * danger
    else:  # the turn comes straight back
        merit += 8 * danger + (5.5 if same_colour or same_figure or len(plain) < len(rest) else -4)
    if figure(play.card) == DRAW_TWO:
        merit += 0.7 + 2 * danger
    if is_wild(play.card):
        merit += 9 * danger - 16.5 if play.card == WILD_FOUR else -8 - 4.5 * danger
    return merit


def _fitting(top: str, colour: str) -> frozenset[str]:
    return frozenset(
        card for card in KINDS if is_wild(card) or card[0] == colour or figure(card) == figure(top)
    )


def _share_without(kinds: frozenset[str], unseen: Counter[str], impossible: frozenset[str]) -> float:
    possible = [(card, count) for card, count in unseen.items() if card not in impossible]
    return sum(count for card, count in possible if card not in kinds) / (
        sum(count for _, count in possible) or 1
    )


def _discards(log: Sequence[Json]) -> Counter[str]:
    cards: Counter[str] = Counter()
    for event in reversed(log):
        if event["type"] == "reshuffled":
            break
        if event["type"] == "played":
            cards.update(event["cards"])
    return cards


def _ruled_out(log: Sequence[Json], seat: int, count: int) -> list[frozenset[str]]:
    """For each of the seat's cards, what it cannot be, if the seat drew only when nothing fitted."""
    recent, top, colour = log[-_EVENTS_READ:], "", ""
    for event in recent:
        kind, is_theirs = event["type"], event.get("seat") == seat
        if is_theirs and kind in ("drew", "penalised"):
            count -= event["count"]
        elif is_theirs and kind == "played":
            count += len(event["cards"])
    hand: list[frozenset[str]] = [frozenset()] * count
    for event in recent:
        kind, is_theirs = event["type"], event.get("seat") == seat
        if kind == "played":
            top, colour = event["cards"][0], event["cards"][0][0]
            for _ in event["cards"][: len(hand) * is_theirs]:
                hand.remove(next((card for card in hand if top not in card), hand[-1]))
        elif kind == "named":
            colour = event["colour"]
        elif is_theirs and kind in ("drew", "penalised"):
            if kind == "drew" and top:
                lacking = _fitting(top, colour)
                hand = [card | lacking for card in hand]
            hand += [frozenset()] * event["count"]
    return hand
