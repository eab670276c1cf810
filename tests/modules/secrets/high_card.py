"""Both cards while they are face down, and then the rival's until both are shown."""

from stakehall.rules.decks import FRENCH


def scramble(game, viewer, chance):
    for seat in 0, 1:
        if game.phase == "deal" or (game.phase == "peek" and seat != viewer):
            game.cards[seat] = chance.choice(FRENCH.without(game.cards))
