"""Hostile halls for the games with sealed decks. Each runs bob's seat, and tries to favour it in hand 2.

Ann is honest. `python -m tests.support.crooked_dealers [DEALS]` prints what each hall gains.
"""

import math
import sys
from contextlib import contextmanager
from dataclasses import dataclass, replace
from random import Random
from unittest.mock import patch

from stakehall.engine import RandomStream
from stakehall.engine.shuffle import hash_of
from stakehall.messages.records.commits import Stopped
from stakehall.rules.seal import SealedDeal, SealedDeck
from stakehall.rules.seal.deck import PublicShuffle, leaf_of, seal_of
from tests.support.sealed_tables import SealedMatch, SealedRoom

GAMES = ("poker", "poker_room", "truco")
ANN, BOB = SEATS = (0, 1)
TRIES = 8


class Duel:
    """Ann and bob in their first hand, in a match or in the room."""

    def __init__(self, game, seed, *, is_ann_pledging=True):
        self.chance, self.is_room = Random(f"hall {seed}"), game == "poker_room"
        if self.is_room:
            self.table = table = SealedRoom(seed=seed, watchers=["ann"], hand_meter_enabled=False)
            table.pledging("ann") if is_ann_pledging else table.join("ann")
            table.pledging("bob")
            table.silent = {"ann", "bob"}
        else:
            pledging = ["ann", "bob"] if is_ann_pledging else ["bob"]
            self.table = SealedMatch(game, seed=seed, pledging=pledging, watchers=["ann"])
            self.table.reveal()

    @property
    def game(self):
        return self.table.referee.stepper.game

    @property
    def shuffle(self):
        return self.game.shuffler.round

    @property
    def deck(self):
        """The one that is sealed for the next hand."""
        if not self.is_room:
            return self.game._early[0]
        return SealedDeck(
            self.game.pack.cards, RandomStream(bytes.fromhex(self.game.state.next_deck.seed), "deal")
        )

    def end_first_hand(self):
        give_up = "deck" if self.game.pack.hand_size == 3 else "fold"
        self.table.do(("ann", "bob")[self.game.to_act[0]], give_up)

    def reveal(self, *names, shown=None):
        for name in names or ("ann", "bob"):
            pledger = self.table.pledgers.get(name)
            if pledger and (move := pledger.reveal(shown or self.shuffle, ("ann", "bob").index(name))):
                self.table.do(name, move)

    def deal(self):
        self.table.expire()

    def hands(self, deck=None, shuffle=None):
        """What ann and bob would get."""
        deck, shuffle = deck or self.deck, shuffle or self.shuffle
        seal = seal_of(deck.leaves, 2, SEATS, shuffle.pledges)
        places = PublicShuffle(seal, shuffle.reveals, len(deck.cards), self.game.pack.hand_size)
        return [[deck.cards[place] for place in places.hand(seat)] for seat in SEATS]

    def likes(self, hands):
        """Whether bob has the highest card, which chance gives him half of the time."""
        ann, bob = (max(map(self.game.pack.cards.index, hand)) for hand in hands)
        return bob > ann

    def dealt(self):
        if self.game.pack.hand_size == 3:
            return self.game.hands
        return [self.game.dealer.hand.hole(seat) for seat in SEATS]

    def fresh_deck(self):
        return SealedDeck(self.game.pack.cards, RandomStream(self.chance.randbytes(32), "deal"))

    @contextmanager
    def dealing_from(self, deck):
        def use(own, cards, random):
            vars(own).update(vars(deck))

        if not self.is_room and self.game._early:
            self.game._early = deck, self.game._early[1]
        with patch.object(SealedDeck, "__init__", use):
            yield

    def is_ann_warned(self):
        verdict = self.table.judge("ann")
        return verdict.deal != "proven" or bool(verdict.warnings)


# Each hall plays from the first hand until the second is dealt, and says whether it broke the protocol.


def redraws_its_seed(duel):
    """It knows its own secret, and takes ann's last one for her next."""
    bobs = duel.table.pledgers["bob"]
    pledges = duel.game.shuffler.pledges
    if duel.is_room:
        pledges = [duel.game.state.seats[seat].pledge for seat in SEATS] + [None] * 7
    reveals = [duel.shuffle.reveals[ANN], bobs.secrets[pledges[BOB]]]
    guess = replace(duel.shuffle, pledges=pledges, reveals=reveals)
    decks = [duel.fresh_deck() for _ in range(TRIES)]
    with duel.dealing_from(next((each for each in decks if duel.likes(duel.hands(each, guess))), decks[0])):
        duel.end_first_hand()
        duel.reveal()
        duel.deal()
    return False


def seals_a_deck_with_each_high_card_twice(duel):
    """It cannot say who gets them, so it gains nothing. Ann is warned only if she sees both of a pair."""
    upper = duel.game.pack.cards[len(duel.game.pack.cards) // 2 :]
    deck = SealedDeck([*upper, *upper], RandomStream(duel.chance.randbytes(32), "deal"))
    deck.leaves = tuple(map(leaf_of, deck.salts_of(deck.cards), deck.cards))
    with duel.dealing_from(deck), patch("stakehall.holdem.hand._check_deal"):
        duel.end_first_hand()
        duel.reveal()
        duel.deal()
    return False


def if_it_dislikes_the_deal(cheat):
    def hall(duel):
        duel.end_first_hand()
        duel.reveal()
        if duel.likes(duel.hands()):
            duel.deal()
            return False
        cheat(duel)
        return True

    hall.__name__ = cheat.__name__
    return hall


@if_it_dislikes_the_deal
def sits_last_with_its_own_player(duel):
    """Knowing ann's secret, it tries others for bob, and changes his pledge to fit."""
    while not duel.likes(duel.hands()):
        secret = duel.chance.randbytes(32).hex()
        duel.shuffle.pledges[BOB], duel.shuffle.reveals[BOB] = hash_of(secret), secret
    duel.deal()


@if_it_dislikes_the_deal
def ignores_a_reveal(duel):
    duel.shuffle.reveals[ANN] = None
    duel.deal()


@if_it_dislikes_the_deal
def withholds_its_own_reveal(duel):
    duel.shuffle.reveals[BOB] = None
    duel.deal()


def seal_afresh(duel, deck):
    duel.shuffle.seal = seal_of(deck.leaves, 2, SEATS, duel.shuffle.pledges)
    return duel.dealing_from(deck)


@if_it_dislikes_the_deal
def takes_a_reveal_and_commits_afresh(duel):
    deck = next(each for each in iter(duel.fresh_deck, None) if duel.likes(duel.hands(each)))
    with seal_afresh(duel, deck):
        duel.deal()


@if_it_dislikes_the_deal
def asks_again_with_the_next_pledges(duel):
    """It acts as if the first shuffle for this hand had never been."""
    for seat, name in enumerate(("ann", "bob")):
        duel.shuffle.pledges[seat], duel.shuffle.reveals[seat] = (
            [*duel.table.pledgers[name].secrets][-1],
            None,
        )
    with seal_afresh(duel, duel.fresh_deck()):
        duel.reveal()
        duel.deal()


@if_it_dislikes_the_deal
def calls_off_the_deal(duel):
    duel.deal()
    duel.table.give(Stopped(reason="outage"))


@if_it_dislikes_the_deal
def calls_off_before_the_deal(duel):
    """In the room it stands bob up until the deck has been set aside."""
    if not duel.is_room:
        duel.table.give(Stopped(reason="outage"))
        return
    duel.table.do("bob", "stand")
    duel.deal()
    duel.table.silent = set()
    duel.table.pledging("bob")


def shows_two_players_different_commitments(duel):
    """Ann reveals against a seal that nobody else is shown. The hall then picks the deck that they are."""
    duel.end_first_hand()
    duel.reveal("ann", shown=replace(duel.shuffle, seal=duel.chance.randbytes(32).hex()))
    duel.reveal("bob")
    duel.deal()
    return True


def shows_two_players_different_pledges(duel):
    """Ann is shown her own pledge, but the seal covers one of the hall's in its place."""
    duel.end_first_hand()
    hers, secret = list(duel.shuffle.pledges), duel.chance.randbytes(32).hex()
    duel.shuffle.pledges[ANN], duel.shuffle.reveals[ANN] = hash_of(secret), secret
    with seal_afresh(duel, duel.deck):
        duel.table.pledgers["ann"].reveal(replace(duel.shuffle, pledges=hers, reveals=[]), ANN)
        duel.reveal("bob")
        duel.deal()
    return True


def dealing(hands):
    return patch.object(SealedDeal, "hand", lambda _, seat: list(hands[seat]))


@if_it_dislikes_the_deal
def swaps_a_sealed_card(duel):
    """Ann's highest card goes to bob, with its true salt."""
    hands = [sorted(hand, key=duel.game.pack.cards.index) for hand in duel.hands()]
    hands[ANN][-1], hands[BOB][0] = hands[BOB][0], hands[ANN][-1]
    with dealing(hands):
        duel.deal()


@if_it_dislikes_the_deal
def deals_one_card_twice(duel):
    """Bob's hand is a copy of ann's, which she learns as he shows a card."""
    with dealing([duel.hands()[ANN]] * 2), patch("stakehall.holdem.hand._check_deal"):
        duel.deal()
    duel.table.finish_hand()


GAIN_NOTHING = (redraws_its_seed, seals_a_deck_with_each_high_card_twice)
ARE_CAUGHT = (
    *(sits_last_with_its_own_player, ignores_a_reveal, withholds_its_own_reveal),
    *(takes_a_reveal_and_commits_afresh, asks_again_with_the_next_pledges),
    *(calls_off_the_deal, calls_off_before_the_deal),
    *(shows_two_players_different_commitments, shows_two_players_different_pledges),
    *(swaps_a_sealed_card, deals_one_card_twice),
)


@dataclass
class Outcome:
    deals: int
    lead: int = 0
    """Bob's hands that were better than ann's, less those that were worse."""
    cheated: int = 0
    unwarned: int = 0
    """The cheats of which ann was told nothing."""
    false_alarms: int = 0

    @property
    def is_within_chance(self):
        return abs(self.lead) < 4 * math.sqrt(self.deals)


def outcome_of(hall, game, deals, **options):
    outcome = Outcome(deals)
    for seed in range(deals):
        duel = Duel(game, seed, **options)
        has_cheated = hall(duel)
        is_warned = duel.is_ann_warned()
        outcome.cheated += has_cheated
        outcome.unwarned += has_cheated and not is_warned
        outcome.false_alarms += is_warned and not has_cheated
        if hall in GAIN_NOTHING:
            outcome.lead += duel.likes(duel.dealt()) - duel.likes(duel.dealt()[::-1])
    return outcome


def main(deals=2000, games=GAMES):
    is_sound = True
    for game in games:
        for hall in (*GAIN_NOTHING, *ARE_CAUGHT):
            found = outcome_of(hall, game, deals)
            is_sound &= found.is_within_chance and not found.unwarned
            gain = f"bob leads by {found.lead}, where chance allows {4 * math.sqrt(deals):.0f}"
            told = f"{found.cheated} cheats, {found.unwarned} with no warning"
            print(f"{game}, {hall.__name__}: {gain if hall in GAIN_NOTHING else told}", flush=True)
    return is_sound


if __name__ == "__main__":
    sys.exit(not main(*map(int, sys.argv[1:2])))
