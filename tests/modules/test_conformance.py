"""What holds for every game, at every seat count."""

import copy
import hashlib
import importlib
import itertools
import json
import os
import random
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from stakehall.engine import Catalog, IllegalMove, Match, MatchOver
from stakehall.engine.match import LAST_RESORT_GRACE_MS
from stakehall.engine.selfplay import play_out
from stakehall.texts import Library
from stakehall.texts.check import check_texts
from stakehall.texts.template import placeholders
from tests.support.folders import ROOT
from tests.support.matches import everything, random_step, random_walk, seed, sent_to, start

CATALOG = Catalog.bundled()
MODULES = [module.id for module in CATALOG]
GAMES = [module.id for module in CATALOG if not module.is_room]
STEPS = 120
JUNK = [
    "",
    " ",
    "pass pass",
    "z99",
    "a0",
    "bid 0 0",
    "raise -1",
    "throw 99",
    "pl",
    "é",
    "\0",
    "{0}",
    "a" * 9999,
]
JUNK += ["raise ²", "raise " + "9" * 150, "throw ١", None, 3]

each_game = pytest.mark.parametrize("game", GAMES)
each_module = pytest.mark.parametrize("game", MODULES)


def seat_counts(game):
    return CATALOG.module(game).config.rules.seat_counts


def positions(game, every):
    """Copies of positions along one random match at each seat count."""
    for seats in seat_counts(game):
        for step, match in enumerate(random_walk(start(game, seats, number=seats), seats, STEPS)):
            if (step + seats) % every == 0 or step < 2 or match.result:
                yield copy.deepcopy(match)


def fingerprint(game):
    digest = hashlib.sha256()
    for seats in seat_counts(game):
        for match in random_walk(start(game, seats), 0, STEPS):
            digest.update(repr(everything(match)).encode())
    return digest.hexdigest()


def test_the_same_seed_and_inputs_give_the_same_match_in_another_process():
    """It takes the games in the other order, so none may depend on what was played before it."""
    script = f"from {__name__} import GAMES, fingerprint; print(*map(fingerprint, GAMES[::-1]))"
    env = {**os.environ, "PYTHONHASHSEED": "12345"}
    there = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=env, text=True)
    assert dict(zip(GAMES[::-1], there.split(), strict=True)) == {game: fingerprint(game) for game in GAMES}


@each_game
def test_each_listed_move_is_accepted_however_it_is_typed(game):
    chance = random.Random(0)
    for match in positions(game, every=9):
        for seat in range(match.seats):
            legal = match.legal(seat)
            assert bool(legal) == (seat in match.to_act)
            assert len(set(legal)) == len(legal)
            assert "resign" not in legal
            for move in legal:
                assert match.game.accept(seat, move, legal) == move
            for move in chance.sample(legal, min(len(legal), 4)):
                trial = copy.deepcopy(match)
                assert trial.play(seat, f" {move.upper().replace(' ', '  ')} ") == move
                assert trial.moves > match.moves
                assert trial.turn(seat) > match.turn(seat)


@each_game
def test_junk_and_moves_out_of_turn_change_nothing(game):
    for match in positions(game, every=15):
        untouched = copy.deepcopy(match)
        others_moves = [move for seat in match.to_act for move in match.legal(seat)[:2]]
        for seat in (-1, *range(match.seats + 1)):
            for move in JUNK + ([] if seat in match.to_act else others_moves):
                with pytest.raises(IllegalMove):
                    match.play(seat, move)
        # Playing on shows that the random streams did not move either.
        for one, other in zip(random_walk(match, 1, 8), random_walk(untouched, 1, 8), strict=True):
            assert everything(one) == everything(other)


@each_game
def test_a_match_that_nobody_touches_ends_within_its_bound(game):
    for seats in seat_counts(game):
        match = start(game, seats)
        while not match.result:
            match.expire()
        if "click" in start(game, seats).legal(0):  # nobody clicks, so only the last resort can end it
            assert match.result.called_off
            assert match.at == match.game.bound_ms() + LAST_RESORT_GRACE_MS
        else:
            assert not match.result.called_off
            assert match.at <= match.game.bound_ms()
        assert (match.to_act, match.deadline, match.due) == ((), None, None)
        with pytest.raises(MatchOver):
            match.play(0, "resign")


@each_game
def test_resigning_works_at_any_moment(game):
    chance = random.Random(0)
    for match in positions(game, every=7):
        resigned = set()
        while not match.result:
            seat = chance.choice(match.game.seats_in)
            match.play(seat, "resign")
            resigned.add(seat)
            for _ in random_walk(match, seat, steps=3):
                assert not resigned & set(match.to_act)
                assert match.result or match.game.clocks.earliest()
        assert not resigned & set(match.result.winners)


@each_game
def test_changing_a_secret_changes_nothing_sent_to_those_who_may_not_know_it(game):
    # tests/modules/secrets/<game>.py changes all that the viewer may not know. Any game hides its stream.
    has_secrets = (Path(__file__).parent / "secrets" / f"{game}.py").exists()
    assert has_secrets or CATALOG.module(game).game.reveals_seed
    secrets = importlib.import_module(f"tests.modules.secrets.{game}") if has_secrets else None
    assert_secrets_are_kept(secrets, positions(game, every=5))


@pytest.mark.parametrize("seats", [2, 4])
def test_trucos_secrets_are_kept_with_flor_on(seats):
    rules = start("truco", seats, flor=True).game.rules
    deals = (Match(CATALOG.module("truco"), rules, seats, seed(number)) for number in range(600))
    with_flor = [match for match in deals if match.game.flor_due]
    contested = [match for match in with_flor if len(match.game.flor_holders()) > 1]
    assert contested
    walks = (random_walk(copy.deepcopy(match), 0, steps=6) for match in with_flor[:4] + contested[:6])
    assert_secrets_are_kept(importlib.import_module("tests.modules.secrets.truco"), itertools.chain(*walks))


def assert_secrets_are_kept(secrets, matches):
    chance, changed = random.Random(0), False
    for match in matches:
        for viewer in (None, chance.randrange(match.seats)):
            real, other = copy.deepcopy(match), copy.deepcopy(match)
            if secrets:
                before = state_of(other)
                secrets.scramble(other.game, viewer, chance)
                changed |= state_of(other) != before
            other.game.reseed(chance.randbytes(32))
            other._legal.clear()
            assert sent_to(other, viewer) == sent_to(real, viewer)
            if secrets and not real.result:
                assert_events_tell_no_more_than_the_view(real, other, viewer, chance)
    assert changed == bool(secrets)


def assert_events_tell_no_more_than_the_view(real, other, viewer, chance):
    if real.to_act and (common := sorted(set(real.legal(real.to_act[0])) & set(other.legal(real.to_act[0])))):
        move = chance.choice(common)
        for match in real, other:
            match.game.reseed(bytes(32))
            match.play(match.to_act[0], move)
        if sent_to(real, viewer) == sent_to(other, viewer):
            assert real.seen(viewer) == other.seen(viewer)


def state_of(match):
    """A game's whole state as comparable data, however it is nested."""

    def unpack(value, inside):
        if id(value) in inside or callable(value):
            return None
        if isinstance(value, list | tuple):
            return [unpack(item, inside) for item in value]
        fields = value if isinstance(value, dict) else getattr(value, "__dict__", None)
        if fields is None:
            return repr(value)
        return {repr(key): unpack(item, {*inside, id(value)}) for key, item in fields.items()}

    return unpack(match.game, set())


@each_game
def test_an_outage_costs_nobody_their_turn(game):
    for match in positions(game, every=15):
        if match.result:
            continue
        turns, due_in = [match.turn(seat) for seat in range(match.seats)], match.due - match.at
        to_act = match.to_act
        match.resume(match.at + 3_000_000)
        assert (match.to_act, [match.turn(seat) for seat in range(match.seats)]) == (to_act, turns)
        assert match.due - match.at >= due_in


@each_game
def test_bots_play_a_match_to_its_end(game):
    seats = seat_counts(game)[:3][-1]
    match = start(game, seats)
    module = CATALOG.module(game)
    # Two equal chess bots play a very long game.
    rival = module.brains["easy"] if game == "chess" else module.brain
    play_out(match, [module.brain, *[rival] * (seats - 1)], random.Random(0))
    assert not match.result.called_off


@each_game
def test_every_event_has_its_words_and_every_position_its_sketch(game):
    module, texts, chance = CATALOG.module(game), Library().texts("en", game), random.Random(0)
    for seats in {seat_counts(game)[0], seat_counts(game)[-1]}:
        match, names = start(game, seats), [f"player{seat}" for seat in range(seats)]
        for step in range(1500):
            for event in match.events:
                assert placeholders(texts.entries[f"log.{event.data['type']}"]) <= set(event.data)
            if step % 10 == 0 or match.result:
                for seat in None, 0:
                    assert json.loads(json.dumps(match.view(seat))) == match.view(seat)
                    assert any(module.code("sketch").sketch(match.game.view(seat), names))
            if match.result:
                assert f"words.{match.result.reason}" in texts.entries
                break
            random_step(match, chance)


@cache
def text_findings():
    return check_texts(Library(), {module.id: module.config.rules.model_dump() for module in CATALOG})


@each_module
def test_texts_are_complete_in_english_and_spanish(game):
    rules = CATALOG.module(game).config.rules.model_dump()
    library = Library()
    findings = text_findings()
    assert [found for found in findings.errors + findings.missing if f"/{game}/" in found.source] == []
    for language in "en", "es":
        guide = library.texts(language, game).guide(rules)
        assert guide.play
        assert guide.win
        assert "{" not in guide.play + guide.win


@each_module
def test_config_opens_with_the_four_keys_and_closes_with_look_and_sounds(game):
    keys = list(CATALOG.module(game).layers[0].tree)
    assert keys[:4] == ["enabled", "min_stake", "max_stake", "fee_percent"]
    assert keys[-2:] == ["look", "sounds"]
