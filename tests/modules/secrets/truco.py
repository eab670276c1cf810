"""Every other seat's unplayed cards and counts, a partner's too."""

from stakehall.rules.decks import SPANISH


def scramble(game, viewer, chance):
    played = [play.card for trick in game.tricks for play in trick]
    cards = SPANISH.without(played + ([] if viewer is None else game.hands[viewer]))
    chance.shuffle(cards)
    for seat in set(range(game.seats)) - {viewer}:
        game.hands[seat] = SPANISH.in_order(cards.pop() for _ in game.hands[seat])
        game.envidos[seat] = chance.randint(20, 33)
    # Flor must be called, so the first seat to hold one is known. Until it calls, no later one is.
    order, holders = game.play_order(), game.flor_holders()
    unknown = order[order.index(holders[0]) + 1 :] if game.flor_due else []
    for seat in sorted({*holders, *unknown} - {viewer}):
        game.flors[seat] = None if seat in unknown and chance.random() < 0.5 else chance.randint(20, 38)
