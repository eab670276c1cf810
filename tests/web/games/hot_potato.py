from tests.support.phone import tap

# A fuse short enough to wait for would race the taps.
CONFIG = {"min_fuse": "5m", "max_fuse": "5m", "hold_limit": "90s", "catch_time": "100ms"}
NEEDS = [".catcher", "[data-arrow]"]
TURNS = 3


async def play(page, snapshot):
    await tap(page, "[data-arrow]" if snapshot.turn % 2 else ".catcher")
