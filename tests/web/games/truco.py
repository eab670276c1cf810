from tests.support.browser import click_action, click_card

CONFIG = {"points": 5}
SEATS = 4


async def play(page, snapshot):
    move = rival(snapshot)
    if move.startswith("play "):
        await click_card(page, move.removeprefix("play "))
    else:
        await click_action(page, move)


def rival(snapshot):
    """Every hand is raised as far as it goes, once its first trick is over."""
    raises = [move for move in ("truco", "retruco", "vale cuatro") if move in snapshot.legal]
    return raises[0] if raises and snapshot.view["takers"] else snapshot.legal[0]


def is_midway(snapshot):
    return bool(snapshot.view["takers"])
