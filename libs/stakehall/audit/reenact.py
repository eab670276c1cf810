"""Playing a match again from its revealed seed and one viewer's snapshots.

Snapshots hold what happened and not the moves behind it, and a rival's move may have been secret for a while.
So each step is a search for an input that shows the viewer the same, which backs up when a guess fails later.
"""

import copy
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from stakehall.engine import Match, Module
from stakehall.engine.events import encode
from stakehall.engine.shuffle import WITHHOLD
from stakehall.messages.calls.table import MatchTerms
from stakehall.messages.snapshots import Snapshot
from stakehall.referee.matches import attended_seats

_MAX_GUESSES_PER_STEP = 20
"""On average, of those that fit their step. It bounds the search through a forged file."""

Reveals = Sequence[str | None]


def reenact(
    module: Module, terms: MatchTerms, steps: Sequence[Snapshot], seed: bytes, reveals: Reveals
) -> int:
    """How many of the steps, from the first, the seed and the rules account for."""
    first = steps[0]
    try:
        rules = module.stored_rules(terms.rules)
        seats, people = len(first.players), attended_seats(first.players, terms.hall_rules)
        match = Match(
            module,
            rules,
            seats,
            seed,
            at=first.at,
            version=terms.rules_version,
            people=people,
            terms=terms.play,
            pledges=first.shuffle.pledges if first.shuffle else (),
        )
    except Exception:  # the terms are the file's word, and may be anything
        return 0
    shows = partial(_shows, viewer=steps[-1].seat, is_strict=terms.hall_rules >= 3 or bool(first.shuffle))
    ways, reached = [iter([match] if shows(match, first) else [])], 0
    for _ in range(_MAX_GUESSES_PER_STEP * len(steps)):
        if not ways or reached == len(steps):
            break
        if not (found := next(ways[-1], None)):
            ways.pop()
            continue
        reached = max(reached, len(ways))
        if len(ways) < len(steps):
            ways.append(_ways_to(found, steps[len(ways)], reveals, shows))
    return reached


def _ways_to(match: Match, step: Snapshot, reveals: Reveals, shows: Callable[..., bool]) -> Iterator[Match]:
    for given in _inputs(match, step, reveals):
        trial = copy.deepcopy(match)
        try:
            given(trial)
            fits = shows(trial, step, before=match)
        except Exception:
            continue
        if fits:
            yield trial


def _inputs(match: Match, step: Snapshot, reveals: Reveals) -> Iterator[Callable[[Match], object]]:
    at, told = step.at, encode(step.events).decode()
    if step.result and step.state == "called_off":
        yield partial(Match.call_off, reason=step.result.reason, at=at)
    if match.due is not None and match.due <= at:
        yield partial(Match.expire, at=at)
    else:
        game = match.game
        moves = [(seat, move) for seat in match.to_act for move in (*match.legal(seat), *game.unlisted(seat))]
        # The move is nearly always spelt out in its events.
        moves.sort(
            key=lambda pair: -sum(f'"{part}"' in told for part in {pair[1], pair[1][:2], pair[1][-2:]})
        )
        awaited = game.shuffler.round.awaiting if game.shuffler.round else []
        moves += [(seat, move) for seat in awaited for move in (f"reveal {reveals[seat]}", WITHHOLD)]
        moves += [(seat, move) for seat in game.seats_in for move in ("resign", *match.may(seat))]
        for seat, move in moves:
            yield partial(Match.play, seat=seat, move=move, at=at)
        yield partial(Match.join, at=at, person=bool(match.attendance.missed))  # bots never join late
        yield lambda trial: trial.events.clear()  # a late player asked for a seat, which shows nothing
    for event in step.events[:1]:
        yield partial(Match.resume, at=at, lost_ms=event.get("lost_ms"))
    yield partial(Match.resume, at=at)


def _shows(
    match: Match, step: Snapshot, viewer: int | None, is_strict: bool, before: Match | None = None
) -> bool:
    """`viewer` is the last step's seat. `is_strict` also compares what earlier releases left unchecked."""
    if is_strict and not _has_same_frame(match, step, viewer):
        return False
    if match.seen(step.seat) != step.events or list(match.to_act) != step.to_act:
        return False
    if (match.result and list(match.result.winners)) != (step.result and step.result.winners):
        return False
    if (
        step.result
        and step.result.places
        and tuple(step.result.places) != (match.result and match.result.places)
    ):
        return False
    if step.state != "called_off":
        return match.view(step.seat) == step.view
    # The hall calls a match off without its rules, and shows no view if they have failed.
    return not is_strict or step.view in ({}, match.view(step.seat), (before or match).view(step.seat))


def _has_same_frame(match: Match, step: Snapshot, viewer: int | None) -> bool:
    seat = viewer if viewer is not None and viewer < match.seats else None
    shuffle = match.game.shuffler.round
    return (
        (step.seat, step.moves) == (seat, match.moves)
        and step.legal == ([] if seat is None else match.legal(seat))
        and (step.shuffle and step.shuffle.model_dump())
        == (shuffle and shuffle.shown(is_live=not match.result))
        and (step.result and step.result.reason) == (match.result and match.result.reason)
    )
