"""Writes the golden logs that are missing: `python -m tests.golden.record`.

A log that exists is never written again. It is what a hall stored, and every later release must replay it.
"""

from pathlib import Path
from random import Random

from stakehall.engine import Catalog
from stakehall.engine.selfplay import at_random, plays
from stakehall.messages.records.commits import (
    HALL_RULES,
    Answered,
    Expired,
    JoinAsked,
    Moved,
    Opened,
    OutageEnded,
)
from stakehall.referee import MatchReferee

FOLDER = Path(__file__).parent
START_MS = 1_800_000_000_000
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


def opening(module, rules, players, seed, version=None):
    return Opened(
        match="0-golden",
        game=module.id,
        rules_version=version or module.game.latest_version,
        hall_rules=HALL_RULES,
        rules=rules.model_dump(mode="json"),
        players=players,
        stake=25,
        fee_bps=500,
        seed=seed.hex(),
        batch=1,
    )


def commits(catalog, module, version):
    """Bots against random play, with an outage, some time-outs and, where it is allowed, a late player."""
    random, rules = Random(module.id), module.rules_with(OPTIONS.get(module.id, {}))
    seats = rules.seat_counts[:2][-1]
    opened = opening(module, rules, PLAYERS[:seats], random.randbytes(32), version)
    referee = MatchReferee(catalog, opened)
    yield referee.step(opened, START_MS)
    yield referee.step(OutageEnded(), START_MS + 90_000)
    if rules.allows_late_join:
        yield referee.step(JoinAsked(player=PLAYERS[seats]), referee.at + 40)
        yield referee.step(Answered(request=referee.requests, batch=2, chips=opened.stake), referee.at + 5)
    match = referee.match
    brains = [at_random if seat == 1 else module.brain or at_random for seat in range(match.seats)]
    for play in plays(match, brains, random):
        number = referee.head.n
        if number < LONGEST and (not play or number % 17 == 3):
            yield referee.step(Expired(), referee.due + random.randrange(20))
            continue
        seat, move, at = play if number < LONGEST else (match.game.seats_in[0], "resign", referee.at)
        moved = Moved(player=referee.players[seat], id=f"m{number}", move=match.accept(seat, move))
        yield referee.step(moved, min(at + random.randrange(900), referee.due - 1))


def write_missing(catalog, folder=FOLDER):
    missing = {path: game for path, game in wanted(catalog, folder).items() if not path.exists()}
    for path, (module, version) in missing.items():
        path.write_bytes(b"".join(data + b"\n" for _, data in commits(catalog, module, version)))
    return list(missing)


if __name__ == "__main__":
    print("\n".join(f"wrote {path.name}" for path in write_missing(Catalog.bundled())) or "none is missing")
