from tests.support.phone import tap_action, tap_card

CONFIG = {"points": 5}
NEEDS = [".ring-near .ring-spot", ".tricks"]
SEATS = 4
TURNS = 6


async def play(page, snapshot):
    move = bold(snapshot)
    if move.startswith("play "):
        await tap_card(page, move.removeprefix("play "))
    else:
        await tap_action(page, move)


def bold(snapshot):
    """Every hand is raised as far as it goes, once its first trick is over."""
    raises = [move for move in ("truco", "retruco", "vale cuatro") if move in snapshot.legal]
    return raises[0] if raises and snapshot.view["takers"] else snapshot.legal[0]
