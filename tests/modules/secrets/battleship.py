"""Where a rival's ships lie, as far as the shots so far leave that open."""

from tests.support.matches import code


def scramble(game, viewer, chance):
    for seat, (ships, waters) in enumerate(zip(game.fleets, game.waters, strict=True)):
        if seat == viewer or game.revealed:
            continue
        shot = {*waters.misses, *waters.hits}
        for place, ship in enumerate(ships):
            others = {square for other in ships if other != ship for square in other}
            fitting = [
                berth.ship
                for berth in code("battleship", "fleet").berths(game.rules.size, len(ship))
                if shot.intersection(berth.ship) == shot.intersection(ship) and not others & berth.clearance
            ]
            ships[place] = chance.choice(fitting)
