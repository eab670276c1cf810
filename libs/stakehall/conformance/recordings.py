"""Logs as a hall stores them, kept with a game so that a later change to its rules is noticed."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from stakehall.audit.logs import describe_mismatch
from stakehall.conformance.subject import Broken, Setup, Subject
from stakehall.engine import Catalog, Module, Rules
from stakehall.engine.selfplay import at_random, plays
from stakehall.messages.base import Unreadable
from stakehall.messages.records.commits import (
    HALL_RULES,
    Answered,
    Commit,
    Expired,
    JoinAsked,
    Moved,
    Opened,
    OutageEnded,
)
from stakehall.messages.refusals import Refusal
from stakehall.referee import MatchReferee, replayed

FOLDER = "recorded"
START_MS = 1_800_000_000_000
_MATCHES = 12
_LONGEST = 1000
_PREFIX = "0-seed"


def opening(
    module: Module, rules: Rules, players: tuple[str, ...], seed: bytes, version: int | None = None
) -> Opened:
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


def commits(catalog: Catalog, opened: Opened, random: Random, longest: int) -> Iterator[bytes]:
    """Bots against random play, with an outage, some time-outs and, where it is allowed, a late player.

    After `longest` commits the players resign one by one.
    """
    referee, module = MatchReferee(catalog, opened), catalog.module(opened.game)
    yield referee.step(opened, START_MS)[1]
    if not (match := referee.match) or match.result:
        return
    yield referee.step(OutageEnded(), START_MS + 90_000)[1]
    if match.game.rules.allows_late_join and _has_a_seat_for_one_more(referee):
        yield referee.step(JoinAsked(player="late"), referee.at)[1]
        yield referee.step(Answered(request=referee.requests, batch=2, chips=opened.stake), referee.at)[1]
    brains = [at_random if seat == 1 else module.brain or at_random for seat in range(match.seats)]
    for play in plays(match, brains, random):
        number, due = referee.head.n, referee.due or 0
        if play and number < longest and number % 17 != 3:
            seat, move, at = play
        elif number < longest or due <= referee.at:
            yield referee.step(Expired(), due + random.randrange(20))[1]
            continue
        else:
            seat, move, at = match.game.seats_in[0], "resign", referee.at
        moved = Moved(player=referee.players[seat], id=f"m{number}", move=match.accept(seat, move))
        yield referee.step(moved, min(at + random.randrange(900), due - 1))[1]


def _has_a_seat_for_one_more(referee: MatchReferee) -> bool:
    assert referee.match
    try:
        referee.vet_join("late", max(referee.match.game.rules.seat_counts))
    except Refusal:
        return False
    return (referee.due or 0) > referee.at


def record(subject: Subject) -> Path | None:
    """Writes the matches of the latest rules version, unless they are there. Returns the new file."""
    module = subject.module
    if (
        not subject.recorded
        or (path := subject.recorded / f"{module.id}.v{module.game.latest_version}.jsonl").exists()
    ):
        return None
    lines: list[bytes] = []
    for setup in map(subject.setup, range(_MATCHES)):
        subject.present, random = setup, Random(setup.number)
        players = tuple(f"player{seat}" for seat in range(setup.seats))
        opened = opening(module, module.rules_with(setup.options), players, random.randbytes(32))
        opened = opened.model_copy(update={"match": f"{_PREFIX}{setup.number}"})
        lines += subject.timed(commits(subject.catalog, opened, random, _LONGEST))
    path.parent.mkdir(exist_ok=True)
    unfinished = path.with_suffix(".part")
    unfinished.write_bytes(b"".join(line + b"\n" for line in lines))
    return unfinished.rename(path)


def recorded_matches_replay(subject: Subject) -> None:
    for path in sorted(subject.recorded.glob(f"{subject.game}.v*.jsonl")) if subject.recorded else ():
        try:
            for log in _logs_in(path):
                _replay(subject, path, log)
        except Unreadable as error:
            raise Broken(f"{path} cannot be replayed: {error}") from None


def _logs_in(path: Path) -> list[list[bytes]]:
    logs: list[list[bytes]] = []
    for line in filter(None, path.read_bytes().splitlines()):
        if not logs or Commit.decode(line).n == 1:
            logs.append([])
        logs[-1].append(line)
    return logs


def _replay(subject: Subject, path: Path, log: list[bytes]) -> None:
    for referee in subject.timed(replayed(subject.catalog, log)):
        if mismatch := referee.mismatch:
            number = referee.match_id.removeprefix(_PREFIX)
            subject.present = Setup(int(number), len(referee.seated), {}) if number.isdecimal() else None
            raise Broken(
                f"{path}, commit {mismatch.n}: {describe_mismatch(mismatch)}.\n"
                f"A hall's stored matches would fail too. Raise `latest_version`, "
                "and keep the old rule under `self.version`. If no hall has played this version, "
                "delete that file instead"
            )
