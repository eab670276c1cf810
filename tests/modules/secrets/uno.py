"""Hidden: all that Pick a Card hides, and what another seat's challenge showed."""

from dataclasses import replace

from stakehall.rules.shedding.cards import DECK
from tests.modules.secrets import pick_a_card


def scramble(game, viewer, chance):
    pick_a_card.scramble(game, viewer, chance)
    for challenger, shown in game.shown.items():
        if challenger != viewer:
            game.shown[challenger] = replace(shown, cards=chance.sample(DECK, len(shown.cards)))
