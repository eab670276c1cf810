"""The same seed and moves give the same match: at any time, in any process, and in a copy."""

import copy
import hashlib
import os
import random
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from itertools import zip_longest
from pathlib import Path
from types import FrameType
from typing import Any

import orjson

from stakehall.conformance.subject import Broken, Effort, Subject
from stakehall.conformance.walks import everything, random_walk
from stakehall.conformance.watchdog import watchdog
from stakehall.engine import Catalog
from stakehall.texts import Library

Prints = list[list[str]]
"""For each setup, a hash of each step."""

_CLOCKS = ("time", "monotonic", "perf_counter", "process_time", "thread_time", "clock_gettime")
_READS_THE_CLOCK = {
    *_CLOCKS,
    *(f"{name}_ns" for name in _CLOCKS),
    *("datetime.now", "datetime.utcnow", "datetime.today", "date.today"),
}
_STANDARD_CHANCE = ("random", "secrets", "uuid")
_USE_THE_STREAM = "draw on `self.random` instead"


def it_draws_only_on_its_stream(subject: Subject) -> None:
    """Watches the calls that the rules make, since a clock can give the same answer twice."""
    for setup in subject.setups[: subject.effort.matches]:
        steps = subject.effort.replayed_steps
        with _watching(subject.module.game.__module__.partition(".")[0]) as faults:
            for match in subject.timed(random_walk(subject.start(setup), setup.number, steps)):
                match.view(0)
        if faults:
            raise Broken(faults[0])


@contextmanager
def _watching(package: str) -> Iterator[list[str]]:
    faults: list[str] = []
    unseeded = random.random.__self__  # type: ignore[attr-defined]

    def on_call(frame: FrameType | None, event: str, function: Any) -> None:
        if event != "c_call":
            return
        name, owner = function.__qualname__, function.__self__
        if name in _READS_THE_CLOCK and function.__module__ in ("time", None):
            fault = f"reads the wall clock ({name}); use `self.now_ms`"
        elif owner is unseeded or name == "urandom":
            fault = f"uses the standard `random`, which no replay can repeat; {_USE_THE_STREAM}"
        else:
            return
        while frame and frame.f_globals.get("__name__") in _STANDARD_CHANCE:
            frame = frame.f_back
        if frame and frame.f_globals.get("__package__") == package:
            faults.append(f"{Path(frame.f_code.co_filename).name}, line {frame.f_lineno}, {fault}")

    before = sys.getprofile()
    sys.setprofile(on_call)
    try:
        yield faults
    finally:
        sys.setprofile(before)


def it_replays_in_another_process(subject: Subject) -> None:
    here = fingerprints(subject) if subject.effort.processes else []
    for hash_seed in range(1, subject.effort.processes + 1):
        (there,) = fingerprints_elsewhere([subject], hash_seed)
        for setup, ours, theirs in zip(subject.setups, here, there, strict=True):
            if ours != theirs:
                subject.present = setup
                step = next(n for n, pair in enumerate(zip_longest(ours, theirs)) if pair[0] != pair[1])
                raise Broken(
                    f"the same moves give another view, event or `legal` at step {step}. Usual causes: "
                    "iterating over a set of strings (sort it), `hash()`, and state that matches share"
                )


def fingerprints(subject: Subject, *, backwards: bool = False) -> Prints:
    order = -1 if backwards else 1
    walks = (
        random_walk(subject.start(setup), setup.number, subject.effort.replayed_steps)
        for setup in subject.setups[::order]
    )
    return [
        [hashlib.sha256(repr(everything(match)).encode()).hexdigest()[:12] for match in subject.timed(walk)]
        for walk in walks
    ][::order]


def fingerprints_elsewhere(subjects: Sequence[Subject], hash_seed: int) -> list[Prints]:
    """That process plays in the other order, so no match may depend on what was played before it."""
    jobs = [(str(each.catalog.overlay or ""), each.game, asdict(each.effort)) for each in subjects]
    done = subprocess.run(
        [sys.executable, "-P", "-c", f"from {__name__} import answer_jobs; answer_jobs()"],
        input=orjson.dumps(jobs),
        env={**os.environ, "PYTHONHASHSEED": str(hash_seed)},
        capture_output=True,
        check=False,
    )
    if done.returncode:
        last_words = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise Broken(f"the same moves fail there: {last_words}")
    prints: list[Prints] = orjson.loads(done.stdout.splitlines()[-1])  # a game may print too
    return prints


def answer_jobs() -> None:
    """The other process."""
    prints = []
    with watchdog():
        for overlay, game, effort in reversed(orjson.loads(sys.stdin.buffer.read())):
            subject = Subject(Catalog(Path(overlay) if overlay else None), game, Library(), Effort(**effort))
            prints.append(fingerprints(subject, backwards=True))
    print(f"\n{orjson.dumps(prints[::-1]).decode()}")


def a_copy_plays_alike(subject: Subject) -> None:
    """The hall tries some steps on a copy first."""
    for setup in subject.setups[: subject.effort.matches]:
        for match in subject.timed(random_walk(subject.start(setup), setup.number, steps=30)):
            if match.result:
                break
            before, one, other = repr(everything(match)), copy.deepcopy(match), copy.deepcopy(match)
            one.expire()
            other.expire()
            if repr(everything(match)) != before or everything(one) != everything(other):
                raise Broken(
                    "a step in a copy changed the match itself; give `pause` and `set_timer` a method, "
                    "never a lambda, and keep all state on `self`"
                )
