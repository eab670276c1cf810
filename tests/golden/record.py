"""Writes the golden logs that are missing: `python -m tests.golden.record`.

A log that exists is never written again. It is what a hall stored, and every later release must replay it.
"""

from pathlib import Path
from random import Random

from stakehall.conformance.recordings import commits, opening
from stakehall.engine import Catalog

FOLDER = Path(__file__).parent
PLAYERS = ("ann", "bot:Cog", "cy@libera", "Dee")
LONGEST = 160
"""Commits, after which the players resign one by one."""
OPTIONS = {
    "chess": {"draws": "claimed"},
    "dots_and_boxes": {"rows": 3, "columns": 3},
    "escoba": {"points": 7},
    "poker": {"starting_points": 200, "hands_per_level": 2},
    "truco": {"points": 9, "flor": True},
    "uno": {"default_rules": "chainable, multiple, reversible, skippable"},
}
"""For matches that are short, and that reach more of their rules."""


def wanted(catalog, folder=FOLDER):
    """Each rules version of each game that is played in matches, by the path of its log."""
    return {
        folder / f"{module.id}.v{version}.jsonl": (module, version)
        for module in catalog
        if not module.is_room
        for version in range(1, module.game.latest_version + 1)
    }


def golden_log(catalog, module, version):
    random, rules = Random(module.id), module.rules_with(OPTIONS.get(module.id, {}))
    opened = opening(module, rules, PLAYERS[: rules.seat_counts[:2][-1]], random.randbytes(32), version)
    return b"".join(data + b"\n" for data in commits(catalog, opened, random, LONGEST))


def write_missing(catalog, folder=FOLDER):
    missing = {path: game for path, game in wanted(catalog, folder).items() if not path.exists()}
    for path, (module, version) in missing.items():
        path.write_bytes(golden_log(catalog, module, version))
    return list(missing)


if __name__ == "__main__":
    print("\n".join(f"wrote {path.name}" for path in write_missing(Catalog.bundled())) or "none is missing")
