"""The deck, and the rival's hole card until both are shown."""


def scramble(game, viewer, chance):
    for seat, hand in enumerate(game.hands):
        if seat != viewer and not game.shown:
            game.stock.append(hand[0])
            hand[0] = game.stock.pop(chance.randrange(len(game.stock)))
    chance.shuffle(game.stock)
