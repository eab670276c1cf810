"""Every other seat's unplayed cards and count, a partner's too."""

from stakehall.rules.decks import SPANISH


def scramble(game, viewer, chance):
    played = [play.card for trick in game.tricks for play in trick]
    cards = SPANISH.without(played + ([] if viewer is None else game.hands[viewer]))
    chance.shuffle(cards)
    for seat in set(range(game.seats)) - {viewer}:
        game.hands[seat] = SPANISH.in_order(cards.pop() for _ in game.hands[seat])
        game.envidos[seat] = chance.randint(20, 33)
