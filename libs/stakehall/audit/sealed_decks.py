"""Follows the sealed decks in a download, and holds each card that was shown against its place.

web/client/proof/sealed-decks.js is its twin, and docs/sealed-decks.md specifies both.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from stakehall.engine import Json
from stakehall.engine.shuffle import Shuffle, hash_of
from stakehall.holdem.cards import board_places, hole_places
from stakehall.messages.snapshots import Snapshot
from stakehall.rules.seal import CardsInView, Pack
from stakehall.rules.seal.deck import PublicShuffle, leaf_of, plain_seal, public_stream, seal_of

_HASH = re.compile("[0-9a-f]{64}")


class BrokenSeal(Exception):
    """What was shown does not match what the hall committed to."""


@dataclass
class SeenDeck:
    """One hand's deck, as far as one viewer saw it."""

    number: int
    viewer: int | None
    """Their seat when it was dealt."""
    leaves: Sequence[str]
    shuffle: Shuffle
    """Its `seal` is the deck's. It has no pledges if nobody pledged."""
    hands: dict[int, Sequence[int]]
    """Each seat's places."""
    common: Sequence[int]
    redealt: Sequence[int] = ()
    is_void: bool = False
    is_viewer_out: bool = False
    opened: dict[str, int] = field(default_factory=dict)
    """The place of each card that has been proven."""
    common_opened: list[str] = field(default_factory=list)

    @property
    def own_pledge(self) -> str | None:
        return dict(enumerate(self.shuffle.pledges)).get(-1 if self.viewer is None else self.viewer)

    @property
    def has_revealed(self) -> bool:
        return bool(self.own_pledge) and self.viewer not in self.shuffle.left_out

    @property
    def was_dealt_in(self) -> bool:
        return self.viewer is not None and any(self.holds(self.viewer, card) for card in self.opened)

    def holds(self, seat: int, card: str) -> bool:
        return self.opened.get(card) in self.hands.get(seat, ())

    def open(self, seat: int | None, card: str, salt: str, pack: Pack) -> None:
        """Places come from the rules of the deal and never from the event, so no card can be swapped in."""
        places = self.common[len(self.common_opened) :][:1] if seat is None else self.hands.get(seat, ())
        leaf = leaf_of(salt, card)
        found = [place for place in places if self.leaves[place] == leaf]
        if card not in pack.cards or not found:
            raise BrokenSeal(f"{card!r:.20} is not the card that was sealed for its place")
        if len(found) > 1 or self.opened.setdefault(card, found[0]) != found[0]:
            raise BrokenSeal(f"the deck holds {card} twice")
        if seat is None:
            self.common_opened.append(card)

    def has_opened(self, shown: CardsInView) -> bool:
        return (
            shown.number == self.number
            and list(shown.common) == self.common_opened[: len(shown.common)]
            and all(self.holds(seat, card) for seat, cards in shown.hands.items() for card in cards)
            and all(len(set(cards)) == len(cards) for cards in shown.hands.values())
        )


def seen_decks(steps: Sequence[Snapshot], pack: Pack, *, is_first_drawn: bool = True) -> list[SeenDeck]:
    """Raises BrokenSeal. Unset `is_first_drawn` if the table chose who starts."""
    decks: list[SeenDeck] = []
    for step in steps:
        try:
            _take_events(step, pack, decks)
            if step.view and (shown := pack.read_view(step.view, step.seat)):
                _check_view(step, shown, decks[-1], is_first_drawn)
        except BrokenSeal as error:
            raise BrokenSeal(f"step {step.version}: {error}") from None
        except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
            raise BrokenSeal(f"step {step.version} is malformed, or shows a card before its seal") from error
    return decks


def _take_events(step: Snapshot, pack: Pack, decks: list[SeenDeck]) -> None:
    since_last_deck: dict[str, Json] = {}
    for event, following in zip(step.events, [*step.events[1:], {}], strict=False):
        since_last_deck[event["type"]] = event
        if event["type"] == "deck_sealed":
            if following.get("type") == "deck_shuffled":
                deck = _shuffled_deck(event, following, since_last_deck.get("entropy_mixed"), step, pack)
            else:
                deck = _plain_deck(event, since_last_deck["hand_begun"], step, pack)
            if decks and deck.number <= decks[-1].number:
                raise BrokenSeal(f"hand {deck.number} is sealed twice, or out of order")
            decks.append(deck)
            since_last_deck = {}
        elif event["type"] == "hand_voided":
            decks[-1].is_void = True
        elif "salts" in event:
            for card, salt in zip(event["cards"], event["salts"], strict=True):
                decks[-1].open(event.get("seat"), card, salt, pack)
        elif "cards" in event or "card" in event:
            _check_mention(event, decks[-1])


def _leaves_of(sealed: Json, pack: Pack) -> list[str]:
    leaves: list[str] = sealed["leaves"]
    if len(leaves) != len(pack.cards) or not all(map(_HASH.fullmatch, leaves)):
        raise BrokenSeal(f"a seal has {len(pack.cards)} leaves, each a SHA-256 in lower-case hex")
    return leaves


def _plain_deck(sealed: Json, begun: Json, step: Snapshot, pack: Pack) -> SeenDeck:
    """A hand of hold'em that nobody pledged for is dealt from the top."""
    leaves, seats = _leaves_of(sealed, pack), begun["seats"]
    if plain_seal(leaves) != sealed["commitment"]:
        raise BrokenSeal("the leaves do not match the commitment")
    button = seats.index(begun["button"])
    hands: dict[int, Sequence[int]] = {
        seat: hole_places(index, button, len(seats)) for index, seat in enumerate(seats)
    }
    shuffle = Shuffle([], sealed["commitment"])
    return SeenDeck(int(begun["number"]), step.seat, leaves, shuffle, hands, board_places(len(seats)))


def _shuffled_deck(sealed: Json, terms: Json, mixed: Json | None, step: Snapshot, pack: Pack) -> SeenDeck:
    leaves, seats, seal = _leaves_of(sealed, pack), terms["seats"], sealed["commitment"]
    pledges, reveals = (mixed["pledges"], mixed["reveals"]) if mixed else ([], [])
    if not all(type(number) is int and number >= 0 for number in (terms["deck"], *seats)):
        raise BrokenSeal("a deck's number and its seats are whole numbers")
    if not all(each is None or _HASH.fullmatch(each) for each in (*pledges, *reveals)):
        raise BrokenSeal("a pledge and a reveal are 64 lower-case hex digits")
    if seal_of(leaves, terms["deck"], seats, pledges) != seal:
        raise BrokenSeal("the leaves, the seats or the pledges do not match the commitment")
    if any(reveal and hash_of(reveal) != pledge for pledge, reveal in zip(pledges, reveals, strict=True)):
        raise BrokenSeal("a reveal does not match its pledge")
    places = PublicShuffle(seal, reveals, len(leaves), pack.hand_size)
    hands: dict[int, Sequence[int]] = {seat: places.hand(seat) for seat in seats}
    shuffle = Shuffle(pledges, seal, reveals, is_closed=True)
    deck = SeenDeck(terms["deck"], step.seat, leaves, shuffle, hands, places.common(seats), terms["redealt"])
    deck.is_viewer_out = step.seat in step.out
    return deck


def _check_mention(event: Json, deck: SeenDeck) -> None:
    """An event with no salts may name only cards that have been opened."""
    cards, seat = event["cards"] if "cards" in event else [event["card"]], event.get("seat")
    if not all(card in deck.opened if seat is None else deck.holds(seat, card) for card in cards):
        raise BrokenSeal("an event shows a card that no seal was opened for")


def _check_view(step: Snapshot, shown: CardsInView, deck: SeenDeck, is_first_drawn: bool) -> None:
    """Seals are opened in the events, but what a player looks at is the view."""
    if not deck.has_opened(shown):
        raise BrokenSeal("the table shows a card that no seal was opened for")
    shuffle, told = deck.shuffle, step.shuffle
    if not (shuffle.pledges and shuffle.seal):
        return
    if (
        told
        and told.seal == shuffle.seal
        and (told.pledges, told.left_out) != (shuffle.pledges, shuffle.left_out)
    ):
        raise BrokenSeal("it does not name the pledges of this deal, or those who were left out")
    if is_first_drawn and deck.number == 1 and shown.first is not None:
        drawn = public_stream(shuffle.seal, shuffle.reveals, "first").below(len(deck.hands))
        if shown.first != drawn:
            raise BrokenSeal("the seat that starts is not the one that the shuffle gave")
