"""Every cup but the viewer's, until a challenge lifts them."""


def scramble(game, viewer, chance):
    if not game.showdown:
        for seat, cup in enumerate(game.cups):
            if seat != viewer:
                cup[:] = [chance.randint(1, 6) for _ in cup]
