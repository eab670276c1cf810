from tests.support.holdem import scramble_hand


def scramble(game, viewer, chance):
    scramble_hand(game.dealer, viewer, chance)
