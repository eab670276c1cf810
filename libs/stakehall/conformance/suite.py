"""The rules that a game must keep, in the order that they are checked."""

import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from stakehall.conformance import determinism, endings, moves, presentation, recordings, secrecy
from stakehall.conformance.subject import Broken, Subject
from stakehall.conformance.watchdog import Stuck, watchdog
from stakehall.engine import ConfigError, IllegalMove

_ENDS = "it ends"
_LEGAL = "legal moves are legal"


def _it_loads(subject: Subject) -> None:
    if problems := subject.catalog.problems_of(subject.module):
        raise ConfigError(*problems)


RULES: dict[str, Callable[[Subject], None]] = {
    "it loads": _it_loads,
    _ENDS: endings.it_ends,
    "it replays, with no clock or chance of its own": determinism.it_draws_only_on_its_stream,
    "it replays in another process": determinism.it_replays_in_another_process,
    "a copy of a match plays alike": determinism.a_copy_plays_alike,
    _LEGAL: moves.legal_moves_are_legal,
    "other moves change nothing": moves.other_moves_change_nothing,
    "a seat can resign at any moment": endings.resigning_works,
    "an outage costs nobody their turn": endings.an_outage_costs_no_turn,
    "no view or event leaks a secret": secrecy.secrets_are_kept,
    "its recorded matches still replay": recordings.recorded_matches_replay,
    "views and events fit their schema": presentation.views_fit_their_schema,
    "its bot plays to the end": endings.its_bot_plays,
    "its sketch draws every position": presentation.its_sketch_draws,
    "its texts are complete": presentation.texts_are_complete,
}


def check(subject: Subject) -> Iterator[str]:
    """Yields each rule that holds. Raises Broken at the first that does not, since later ones rely on it."""
    for rule, test in RULES.items():
        with blamed_on(rule, subject):
            test(subject)
        yield rule


@contextmanager
def blamed_on(rule: str, subject: Subject) -> Iterator[None]:
    """Turns whatever goes wrong into Broken, with its rule and seed."""
    subject.present = None
    try:
        with watchdog():
            subject.allow_a_step()
            yield
    except (Exception, Stuck, SystemExit) as error:
        broken = _as_broken(error, rule, subject)
        broken.rule, broken.setup = broken.rule or rule, subject.present
        if broken is error:
            raise
        raise broken from error


def _as_broken(error: BaseException, rule: str, subject: Subject) -> Broken:
    if isinstance(error, Broken):
        return error
    if isinstance(error, ConfigError):
        return Broken(str(error))
    frames = traceback.walk_tb(error.__traceback__)
    own = [
        f"{Path(frame.f_code.co_filename).name}, line {line}, in {frame.f_code.co_name}: "
        for frame, line in frames
        if frame.f_globals.get("__name__", "").startswith("stakehall_game_")
    ]
    place = own[-1] if own else ""
    if isinstance(error, Stuck):
        return Broken(
            f"{place}one step ran for {subject.effort.step_limit_s:g} s; is it an endless loop?", _ENDS
        )
    if isinstance(error, IllegalMove):
        return Broken(f"{place}{error}", _LEGAL)
    return Broken(
        f"{place}{type(error).__name__}: {error}", "its rules raise no error" if rule == _ENDS else rule
    )
