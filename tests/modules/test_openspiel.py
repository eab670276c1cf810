"""Seeded random games played here and in OpenSpiel at once, comparing every step.

Where the rules differ:
- Tic-Tac-Toe: OpenSpiel has no infinite mode, so this is the classic game.
- Reversi: a pass is a move there, and is made for the stuck side.
- Checkers: each jump of a chain is a move there, so chains are put together. It draws after 40 turns with
  no capture, even if men moved, and knows no repetition; a game is compared until either side's draw.
"""

import random
import re
from string import ascii_lowercase

import pyspiel
import pytest

from tests.support.boards import opening, outcome


def square(row, column):
    return f"{ascii_lowercase[column]}{row + 1}"


def spell_cell(state, action):
    return square(*map(int, re.findall(r"\d+", state.action_to_string(action))))


def spell_column(state, action):
    return ascii_lowercase[action]


def spell_as_there(state, action):
    return state.action_to_string(action)


def spell_chess(state, action):
    return pyspiel.chess.action_to_move(action, state.board()).to_lan()


def spell_line(state, action):
    way, row, column = state.action_to_string(action)[3:-1].split(",")
    row, column = int(row), int(column)
    return f"{square(row, column)}-{square(row + (way == 'v'), column + (way == 'h'))}"


def checkers_moves(state):
    moves = {}
    for action in state.legal_actions():
        origin, landing = re.findall(r"[a-h][1-8]", state.action_to_string(action))
        child = state.child(action)
        if abs(int(origin[1]) - int(landing[1])) == 1:
            moves[f"{origin}-{landing}"] = [action]
        elif child.current_player() == state.current_player():
            moves |= {f"{origin}x{rest}": [action, *more] for rest, more in checkers_moves(child).items()}
        else:
            moves[f"{origin}x{landing}"] = [action]
    return moves


def single(spell):
    return lambda state: {spell(state, action): [action] for action in state.legal_actions()}


CASES = [
    ("tictactoe", {"infinite": False}, "tic_tac_toe", single(spell_cell), 100),
    ("four_in_a_row", {}, "connect_four", single(spell_column), 100),
    ("gomoku", {}, "gomoku", single(spell_cell), 4),
    ("gomoku", {"size": 9}, "gomoku(size=9)", single(spell_cell), 20),
    ("reversi", {}, "othello", single(spell_as_there), 40),
    ("checkers", {}, "checkers", checkers_moves, 60),
    ("chess", {}, "chess", single(spell_chess), 12),
    ("dots_and_boxes", {}, "dots_and_boxes(num_rows=5,num_cols=5)", single(spell_line), 10),
    (
        "dots_and_boxes",
        {"rows": 2, "columns": 3},
        "dots_and_boxes(num_rows=2,num_cols=3)",
        single(spell_line),
        40,
    ),
]


def compare(match, state, moves_there, chance):
    """Plays one game in both. Returns whether it reached an end that both know."""
    players = [state.current_player(), 1 - state.current_player()]
    turns_since_capture = 0
    while not match.result and not state.is_terminal():
        moves = moves_there(state)
        if list(moves) == ["pass"]:
            state.apply_action(*moves["pass"])
            continue
        seat = players.index(state.current_player())
        assert (match.to_act, sorted(match.legal(seat))) == ((seat,), sorted(moves))
        move = chance.choice(sorted(moves))
        match.play(seat, move)
        for action in moves[move]:
            state.apply_action(action)
        turns_since_capture = 0 if "x" in move else turns_since_capture + 1

    if moves_there is checkers_moves and (turns_since_capture == 40 or outcome(match) == ((), "repetition")):
        return False
    assert (bool(match.result), state.is_terminal()) == (True, True)
    assert match.result.winners == tuple(seat for seat in (0, 1) if state.returns()[players[seat]] > 0)
    return True


@pytest.mark.parametrize(
    ("game", "options", "name", "moves_there", "games"), CASES, ids=[c[2] for c in CASES]
)
def test_legal_moves_and_results_agree_with_openspiel(game, options, name, moves_there, games):
    theirs = pyspiel.load_game(name)
    finished = [
        compare(opening(game, **options), theirs.new_initial_state(), moves_there, random.Random(number))
        for number in range(games)
    ]
    assert sum(finished) >= games * 0.8
