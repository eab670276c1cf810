"""Every bundled game keeps the rules of `stakehall test-game`, and a few more."""

import copy
import importlib
import itertools
from dataclasses import replace
from pathlib import Path

import pytest

from stakehall.conformance.determinism import fingerprints, fingerprints_elsewhere
from stakehall.conformance.secrecy import check_scrambled
from stakehall.conformance.subject import Effort, Subject
from stakehall.conformance.suite import check
from stakehall.conformance.watchdog import watchdog
from stakehall.engine import Catalog, Match, MatchOver
from stakehall.engine.match import LAST_RESORT_GRACE_MS
from stakehall.texts import Library
from stakehall.texts.check import check_game_texts
from tests.support.matches import random_walk, seed, start

CATALOG, LIBRARY = Catalog.bundled(), Library()
MODULES = [module.id for module in CATALOG]
GAMES = [module.id for module in CATALOG if not module.is_room]
EFFORT = Effort(matches=1, processes=0, replayed_steps=30, step_limit_s=30)
"""One match at each table size. All the games share one other process, in a test of its own."""

each_module = pytest.mark.parametrize("game", MODULES)


def scramble_of(game):
    """tests/modules/secrets/<game>.py changes all that the viewer may not know."""
    if (Path(__file__).parent / "secrets" / f"{game}.py").exists():
        return importlib.import_module(f"tests.modules.secrets.{game}").scramble
    assert CATALOG.module(game).game.reveals_seed
    return None


@pytest.mark.parametrize("game", GAMES)
def test_a_game_keeps_every_rule(game):
    """Its recorded matches are the golden logs, which have their own tests."""
    subject = Subject(CATALOG, game, LIBRARY, EFFORT, scramble=scramble_of(game))
    list(check(subject))
    assert subject.module.file("sketch.py")
    assert subject.notes == [] or (game == "reflexes" and len(subject.notes) == 1)


def test_the_same_seed_and_inputs_give_the_same_match_in_another_process():
    subjects = [Subject(CATALOG, game, LIBRARY, replace(EFFORT, replayed_steps=120)) for game in GAMES]
    there = dict(zip(GAMES, fingerprints_elsewhere(subjects, hash_seed=12345), strict=True))
    with watchdog():
        assert [each.game for each in subjects if fingerprints(each) != there[each.game]] == []


def test_only_the_last_resort_ends_reflexes_when_nobody_clicks():
    match = start("reflexes")
    while not match.result:
        match.expire()
    assert match.result.called_off
    assert match.at == match.game.bound_ms() + LAST_RESORT_GRACE_MS
    assert (match.to_act, match.deadline, match.due) == ((), None, None)
    with pytest.raises(MatchOver):
        match.play(0, "resign")


@pytest.mark.parametrize("seats", [2, 4])
def test_trucos_secrets_are_kept_with_flor_on(seats):
    rules = start("truco", seats, flor=True).game.rules
    deals = (Match(CATALOG.module("truco"), rules, seats, seed(number)) for number in range(600))
    with_flor = [match for match in deals if match.game.flor_due]
    contested = [match for match in with_flor if len(match.game.flor_holders()) > 1]
    assert contested
    walks = (random_walk(copy.deepcopy(match), 0, steps=6) for match in with_flor[:4] + contested[:6])
    assert check_scrambled(scramble_of("truco"), itertools.chain(*walks))


@each_module
def test_texts_are_complete_in_english_and_spanish(game):
    rules = CATALOG.module(game).config.rules.model_dump()
    for language in "en", "es":
        findings = check_game_texts(LIBRARY, language, game, rules)
        assert findings.errors + findings.missing == []
        guide = LIBRARY.texts(language, game).guide(rules)
        assert guide.play
        assert guide.win
        assert "{" not in guide.play + guide.win


@each_module
def test_config_opens_with_the_four_keys_and_closes_with_look_and_sounds(game):
    keys = list(CATALOG.module(game).layers[0].tree)
    assert keys[:4] == ["enabled", "min_stake", "max_stake", "fee_percent"]
    assert keys[-2:] == ["look", "sounds"]
