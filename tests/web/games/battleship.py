from tests.support.browser import click_action, click_square

CONFIG = {"fleet": [4, 3, 2], "max_shuffles": 2, "placement_time": "90s"}

_ships = {}
"""Where each seat's ships lie, as its own snapshots tell, so that a match takes few shots."""


async def play(page, snapshot):
    if snapshot.view["phase"] == "battle":
        await click_square(page.locator("[data-aimed-at]"), _aim(snapshot, misses=1))
    else:
        _remember(snapshot)
        await click_action(page, "shuffle" if "shuffle" in snapshot.legal else "ready")


def rival(snapshot):
    _remember(snapshot)
    return "ready" if "ready" in snapshot.legal else _aim(snapshot, misses=3)


def is_midway(snapshot):
    return all(waters["hits"] for waters in snapshot.view["waters"]) and snapshot.moves >= 15


def _remember(snapshot):
    _ships[snapshot.seat] = [square for ship in snapshot.view["fleets"][snapshot.seat] for square in ship]


def _aim(snapshot, misses):
    target = 1 - snapshot.seat
    if len(snapshot.view["waters"][target]["misses"]) < misses:
        return next(square for square in snapshot.legal if square not in _ships[target])
    return next(square for square in _ships[target] if square in snapshot.legal)
