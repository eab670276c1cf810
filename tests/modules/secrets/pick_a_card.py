"""Hidden: the other hands, the card that another seat drew, and the order of the pile."""

from stakehall.rules.shedding.cards import in_order


def scramble(game, viewer, chance):
    hidden = [seat for seat in range(game.seats) if seat != viewer and game.winner is None]
    cards = game.piles.stock + [card for seat in hidden for card in game.hands[seat]]
    chance.shuffle(cards)
    for seat in hidden:
        game.hands[seat] = in_order([cards.pop() for _ in game.hands[seat]])
    game.piles.stock = cards
    if game.drawn and game.turn in hidden and game.hands[game.turn]:
        game.drawn = chance.choice(game.hands[game.turn])
