"""What players are shown: views that fit their schema, a sketch, and words for everything."""

from stakehall.conformance.subject import Broken, Subject
from stakehall.conformance.walks import random_walk, viewers
from stakehall.engine.schema_check import schema_check, schema_misfit
from stakehall.texts.check import check_game_texts
from stakehall.texts.library import FALLBACK
from stakehall.texts.template import placeholders

_STEPS = 60


def views_fit_their_schema(subject: Subject) -> None:
    for setup in subject.setups[: subject.effort.matches]:
        for match in subject.timed(random_walk(subject.start(setup), setup.number, _STEPS)):
            if misfit := schema_misfit(match):
                raise Broken(misfit)
    for setup, _, match in subject.timed(subject.kept):
        subject.present = setup
        if misfit := schema_misfit(match):
            raise Broken(misfit)
    for event in subject.each_event():
        if misfit := schema_check(subject.module.game).of_event(event):
            raise Broken(misfit)


def its_sketch_draws(subject: Subject) -> None:
    if not subject.module.file("sketch.py"):
        return
    for setup, _, match in subject.timed(subject.kept):
        subject.present = setup
        names = [f"player{seat}" for seat in range(match.seats)]
        for viewer in viewers(match)[:2]:
            if not any(subject.module.code("sketch").sketch(match.game.view(viewer), names)):
                raise Broken("`sketch` returns no lines")


def texts_are_complete(subject: Subject) -> None:
    """A game needs no texts, and no translation. Those that it has must be whole."""
    library, game, rules = subject.library, subject.game, subject.module.config.rules.model_dump()
    written = [each for each in library.languages if any(path.exists() for path in library.paths(each, game))]
    if not written:
        subject.note(f"It has no lang/{FALLBACK}.yml, so it has no guide, and its events get no log lines.")
        return
    for language in library.languages:
        if language not in (*written, FALLBACK):
            subject.note(f"It has no lang/{language}.yml, so English stands in.")
            continue
        findings = check_game_texts(library, language, game, rules)
        if faults := findings.errors + findings.missing:
            raise Broken("; ".join(map(str, faults)))
        guide = library.texts(language, game).guide(rules)
        if not (guide.play and guide.win):
            raise Broken(
                f"the {language} guide needs a paragraph under `guide.play`, and one under `guide.win`"
            )
    entries = library.texts(FALLBACK, game).entries
    for event in subject.each_event():
        if (key := f"log.{event['type']}") not in entries:
            raise Broken(f'`{key}` is missing in English; "" leaves that event out of the game log')
        if unknown := placeholders(entries[key]) - set(event):
            raise Broken(f"`{key}` uses {{{min(unknown)}}}, which is no field of that event")
        if event["type"] in ("ended", "called_off") and f"words.{event['reason']}" not in entries:
            raise Broken(f"`words.{event['reason']}` is missing in English; it says why a match ended")
