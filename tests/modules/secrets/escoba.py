"""The other hands, and the cards still to be dealt."""

from stakehall.rules.decks import SPANISH


def scramble(game, viewer, chance):
    others = [hand for seat, hand in enumerate(game.hands) if seat != viewer]
    game.stock += [card for hand in others for card in hand]
    chance.shuffle(game.stock)
    for hand in others:
        hand[:] = SPANISH.in_order(game.stock.pop() for _ in hand)
