"""The easy and hard bots. `benchmarks/bot_levels.py` shows that each level beats the one below it."""

import itertools
import json
import random
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from benchmarks.bot_levels import interval, refutes
from stakehall.engine import Catalog, Sight
from stakehall.engine.selfplay import at_random, plays
from tests.support.boards import opening
from tests.support.matches import code, start

CATALOG = Catalog.bundled()
LEVELLED = [module for module in CATALOG if len(module.brains) > 1]
ROWS = [[f"{column}{row}" for column in "abc"] for row in "123"]
LINES = [*map(set, ROWS), *map(set, zip(*ROWS, strict=True)), {"a1", "b2", "c3"}, {"a3", "b2", "c1"}]
SQUARES = sorted(set().union(*LINES))


@pytest.mark.parametrize("level", ["easy", "hard"])
@pytest.mark.parametrize("module", LEVELLED, ids=lambda module: module.id)
def test_every_level_makes_legal_moves_at_the_smallest_table_and_the_largest(module, level):
    counts = module.config.rules.seat_counts
    for seats in {min(counts), max(counts)}:
        match, made = start(module.id, seats), 0
        brains = [module.brains[level]] * seats
        steps = 2 if module.thinks_long(level) else 150
        for play in itertools.islice(plays(match, brains, random.Random(0)), steps):
            made += bool(play)
            match.play(*play) if play else match.expire()
        assert made


def successor(own, rival, square, infinite):
    """The next position for the other side, or None if the move makes a line."""
    marks = (*own, square)
    if any(line.issubset(marks) for line in LINES):
        return None
    return rival, marks[-3:] if infinite else tuple(sorted(marks))


@cache
def tictactoe_moves(infinite):
    """Every position that can be reached, with each move's next one."""
    moves, waiting = {}, [((), ())]
    while waiting:
        if (state := waiting.pop()) not in moves:
            vacant = [square for square in SQUARES if square not in state[0] + state[1]]
            moves[state] = {square: successor(*state, square, infinite) for square in vacant}
            waiting += filter(None, moves[state].values())
    return moves


def solved(moves):
    """For the side to move: 100 less the moves to a win, its negative for a loss, and no key for a draw."""
    values, undecided = {None: -100}, {state for state in moves if moves[state]}
    for length in itertools.count(1):
        if length % 2:
            found = {
                state
                for state in undecided
                if any(values.get(after, 0) < 0 for after in moves[state].values())
            }
        else:
            found = {
                state
                for state in undecided
                if all(values.get(after, 0) > 0 for after in moves[state].values())
            }
        if not found:
            break
        values |= dict.fromkeys(found, 100 - length if length % 2 else length - 100)
        undecided -= found
    return values


@pytest.mark.parametrize(
    ("infinite", "positions"), [(False, 4536), pytest.param(True, 66_682, marks=pytest.mark.long)]
)
def test_hard_plays_tictactoe_perfectly_in_every_position(infinite, positions):
    """It wins soonest and loses latest, so it is perfect under any `max_moves` too."""
    moves, module = tictactoe_moves(infinite), CATALOG.module("tictactoe")
    values, merit = solved(moves), module.code("solution").merit
    rules = module.rules_with({"infinite": infinite}).model_dump(mode="json")
    blank, chance = start("tictactoe").view(0), random.Random(0)
    assert len(moves) == positions
    for state, afters in moves.items():
        if afters:
            best = min(values.get(after, 0) for after in afters.values())
            perfect = {square for square, after in afters.items() if values.get(after, 0) == best}
            merits = {square: merit(state, square, infinite=infinite) for square in afters}
            assert {square for square in afters if merits[square] == max(merits.values())} == perfect
            sight = Sight(0, 2, list(afters), blank | {"marks": state}, rules, [], "bot", chance)
            assert module.brains["hard"](sight) in perfect


def test_the_benchmark_seldom_takes_an_equal_for_the_stronger_however_often_it_looks():
    chance, mistakes = random.Random(0), 0
    for _ in range(200):
        scores = Counter()
        for _ in range(100):
            scores[chance.randrange(2)] += 1
            if refutes(scores, 0.5):
                mistakes += 1
                break
    assert mistakes <= 5
    least, most = interval(Counter({1: 700, 0: 300}))
    assert 0.64 < least < 0.67 and 0.73 < most < 0.76


def test_generalas_stored_prospects_are_those_that_its_scoring_gives():
    prospects, rows = code("generala", "prospects"), code("generala", "scoring").ROWS
    chance, table = (
        random.Random(0),
        json.loads(CATALOG.module("generala").file("prospects.json").read_text()),
    )
    for filled in [*range(len(rows) + 1)] * 10:
        card = {row: chance.choice([0, 50]) for row in chance.sample(rows, filled)}
        assert prospects.prospect(card) == pytest.approx(prospects.work_out(card, table), abs=0.011)
    # With only the sixes left, each of five dice has three tries.
    only_sixes = {row: 0 for row in rows if row != "6"}
    assert prospects.prospect(only_sixes) == pytest.approx(30 * (1 - (5 / 6) ** 3), abs=0.01)


@pytest.mark.parametrize(
    ("game", "moves", "best"),
    [
        ("four_in_a_row", "d d e", "c f"),
        ("gomoku", "h8 a1 i8 a3 j8", "g8 k8"),
        ("chess", "e2e4 e7e5 g1f3 d7d6 f1c4 c8g4 b1c3 g7g6 f3e5 g4d1", "c4f7"),
    ],
)
def test_a_hard_bot_finds_a_forced_line(game, moves, best):
    match, module = opening(game, moves), CATALOG.module(game)
    play = next(plays(match, [module.brains["hard"]] * 2, random.Random(0)))
    assert play.move in best.split()


@pytest.mark.parametrize(
    ("game", "seats", "options"),
    [
        ("battleship", 2, {"size": 9, "fleet": [5, 2, 1, 1]}),
        ("escoba", 3, {"points": 3}),
        ("generala", 3, {}),
        ("liars_dice", 3, {"wild_ones": True, "dice": 2}),
        ("ludo", 3, {}),
        ("memory", 2, {"rows": 3, "columns": 4}),
        ("poker", 3, {"starting_points": 200}),
        ("truco", 4, {"flor": True}),
        ("uno", 3, {"default_rules": ["chainable", "loose_draw", "multiple", "reversible", "unlimited"]}),
    ],
)
def test_a_hard_bot_copes_with_other_rules_wild_rivals_a_resignation_and_gaps_in_its_log(
    game, seats, options
):
    hard, chance = CATALOG.module(game).brains["hard"], random.Random(0)

    def forgetful(sight):
        return hard(replace(sight, log=[event for event in sight.log if chance.random() < 0.8]))

    for number in range(2):
        match = start(game, seats, number, **options)
        for step, play in enumerate(plays(match, [forgetful, *[at_random] * (seats - 1)], chance)):
            if step == 12 and seats == 3 and 2 not in match.game.out:
                match.play(2, "resign")
            else:
                match.play(*play) if play else match.expire()
        assert not match.result.called_off
