"""A match ends: in play, untouched, by resigning, and after an outage."""

import copy
import itertools
from random import Random

from stakehall.conformance.subject import Broken, Setup, Subject
from stakehall.conformance.walks import random_walk
from stakehall.engine import Match
from stakehall.engine.selfplay import at_random, plays

MOST_STEPS = 20_000
_RANDOM_STEPS = 2000
"""After these, the bots show that the match can end, if there are any."""
_EARLY_STEPS = 120
"""One position in five is kept from these, and one in 200 from the rest."""


def it_ends(subject: Subject) -> None:
    """Also keeps the positions and events that the later rules look at."""
    for setup in subject.setups:
        match = _play_at_random(subject, setup)
        if not _has_ended(match) and subject.module.brain:  # random play may go round in circles
            match = _play_by_bots(subject, setup)
        if not _has_ended(match):
            raise Broken(_why_not_ended(match))
    for setup in subject.setups[: len(subject.module.config.rules.seat_counts)]:
        _leave_untouched(subject, setup)


def _play_at_random(subject: Subject, setup: Setup) -> Match:
    match, steps = subject.start(setup), _RANDOM_STEPS if subject.module.brain else MOST_STEPS
    for step, _ in enumerate(subject.timed(random_walk(match, setup.number, steps))):
        if not (match.result or match.game.clocks.earliest()):
            raise Broken(f"step {step} leaves nothing to happen; end each with `ask`, `pause` or `finish`")
        for event in match.events:
            kind = event.data["type"], repr(event.data.get("reason")), *map(type, event.data.values())
            subject.events.setdefault(kind, (setup, event.data))
        if step < 2 or match.result or (step + setup.number) % (5 if step < _EARLY_STEPS else 200) == 0:
            subject.kept.append((setup, step, copy.deepcopy(match)))
    return match


def _play_by_bots(subject: Subject, setup: Setup) -> Match:
    module, match = subject.module, subject.start(setup)
    # Two equal bots may play a very long game.
    brains = [module.brain or at_random, *[module.brains.get("easy") or module.brain or at_random] * 99]
    moves = plays(match, brains[: match.seats], Random(setup.number))
    for play in subject.timed(itertools.islice(moves, MOST_STEPS)):
        if play:
            match.play(*play)
        else:
            match.expire()
    return match


def _leave_untouched(subject: Subject, setup: Setup) -> None:
    match = subject.start(setup)
    for _ in subject.timed(range(MOST_STEPS)):
        if match.result:
            break
        match.expire()
    if not _has_ended(match) or match.at > match.game.bound_ms():
        subject.note("A match in which nobody moves outlasts `bound_ms`, and so may be called off.")


def _has_ended(match: Match) -> bool:
    return bool(match.result and match.result.reason != "time_limit")


def _why_not_ended(match: Match) -> str:
    if match.result:
        return f"after {match.moves:,} moves it is past `bound_ms` with no result, so the hall calls it off"
    return f"it has no result after {MOST_STEPS:,} steps"


def its_bot_plays(subject: Subject) -> None:
    if not subject.module.brain:
        subject.note("It has no bot.py, so no bot can take a seat.")
    elif not _has_ended(match := _play_by_bots(subject, subject.setups[:3][-1])):
        raise Broken(_why_not_ended(match))


def resigning_works(subject: Subject) -> None:
    chance = Random(0)
    for match in subject.positions(every=2):
        resigned = set()
        while not match.result:
            seat = chance.choice(match.game.seats_in)
            match.play(seat, "resign")
            resigned.add(seat)
            for _ in subject.timed(random_walk(match, seat, steps=3)):
                if not (match.result or match.game.clocks.earliest()):
                    raise Broken(f"once seat {seat} has resigned, nothing is left to happen")
        if won := resigned.intersection(match.result.winners):
            raise Broken(f"seat {min(won)} resigned, and still won; choose winners among `self.seats_in`")


def an_outage_costs_no_turn(subject: Subject) -> None:
    for match in subject.positions(every=3):
        if match.due is not None:
            before, due_in = (match.to_act, list(match.game.turns)), match.due - match.at
            match.resume(match.at + 3_000_000)
            if (match.to_act, match.game.turns) != before or match.due - match.at < due_in:
                raise Broken("an outage changed whose turn it is, or shortened it")
