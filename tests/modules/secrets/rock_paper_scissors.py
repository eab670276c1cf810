"""A rival's pick, until both are in."""


def scramble(game, viewer, chance):
    if not all(game.picks):
        for seat, pick in enumerate(game.picks):
            if pick and seat != viewer:
                game.picks[seat] = chance.choice([other for other in game.legal(seat) if other != pick])
