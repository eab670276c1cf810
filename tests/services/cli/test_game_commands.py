"""`games`, `check` and `simulate`."""

import errno
import json
import os
import pty
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from stakehall.engine import Catalog
from stakehall_cli.main import main
from tests.support.folders import lay_out
from tests.support.hall import environment, stakehall


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command in this process, in an empty folder. Gives its status, output and complaints."""
    monkeypatch.chdir(tmp_path)

    def run(line):
        monkeypatch.setattr(sys, "argv", ["stakehall", *line.split()])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    return run


def test_up_refuses_more_copies_than_its_one_server_can_keep(run, tmp_path):
    lay_out(tmp_path, {"stakehall.yml": "replicas: 3"})
    status, _, err = run("up")
    assert (status, "stakehall.yml: replicas: 3 copies need a cluster" in err) == (2, True)


def test_a_folder_that_this_user_may_not_enter_is_named(run, monkeypatch):
    def refuse(path):
        raise PermissionError(errno.EACCES, "Permission denied", str(path))

    with monkeypatch.context() as patch:  # modes do not bind root
        patch.setattr(Path, "exists", refuse)
        status, _, err = run("games --config /srv/hall/stakehall.yml")
    assert (status, "cannot use /srv/hall/stakehall.yml (Permission denied)" in err) == (1, True)


def test_games_lists_each_game_with_its_seats_and_an_operators_changes(run, tmp_path):
    files = {"games/chess/config.yml": "enabled: no\nturn_time: 10s"}
    lay_out(tmp_path, files | {"texts/en/modules/chess/messages.yml": "name: Blitz"})

    status, out, _ = run("games --modules games --lang texts")

    lines = {line.split()[0]: line.split()[1:] for line in out.splitlines()}
    assert (status, list(lines)) == (0, [module.id for module in Catalog.bundled()])
    assert lines["chess"] == ["2", "seats", "Blitz", "(off)"]
    assert lines["uno"] == ["2-10", "seats", "Uno"]
    games = {game["id"]: game for game in json.loads(run("games --modules games --json")[1])["games"]}
    assert games["chess"]["config"]["turn_time"] == 10_000
    assert games["truco"]["seats"] == {"min": 2, "max": 4}


def test_a_name_that_the_terminal_cannot_show_is_spelt_out(tmp_path, monkeypatch):
    lay_out(tmp_path, {"en/modules/chess/messages.yml": "name: Ёж"})
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert r"\u0401\u0436" in stakehall("games", "--lang", tmp_path).stdout


def test_check_passes_what_ships(run):
    status, out, err = run("check")
    assert (status, err) == (0, "")
    assert "are in order" in out


@pytest.mark.parametrize(
    ("file", "text", "status", "complaint"),
    [
        ("games/chess/config.yml", "turn_time: 20", 2, 'turn_time: "20" has no unit; write 20s or 20ms'),
        (
            "games/chess/config.yml",
            "turn_tme: 5s",
            2,
            "turn_tme: is not a known key; did you mean turn_time?",
        ),
        ("games/poker/config.yml", "small_blind: 501", 2, "starting_points: 1000 is below the big blind"),
        ("games/hot_potato/config.yml", "catch_time: 25s", 2, "catch_time: outlasts every fuse"),
        ("stakehall.yml", "prot: 80", 2, "prot: is not a known key; did you mean port?"),
        ("stakehall.yml", "standing_tables: {a: {game: chss, stake: 0}}", 2, "standing_tables.a: "),
        (
            "stakehall.yml",
            "standing_tables: {a: {game: chess, stake: 0, seats: 3}}",
            2,
            "standing_tables.a: seats: chess takes 2",
        ),
        ("texts/es/modules/chess/messages.yml", "log:\n  moved: '{sna}'", 2, "log.moved: "),
        ("texts/fr/modules/chess/messages.yml", "name: Échecs", 1, ""),
    ],
)
def test_check_names_the_file_key_and_cause(run, tmp_path, file, text, status, complaint):
    for folder in "games", "texts":
        (tmp_path / folder).mkdir()
    lay_out(tmp_path, {file: text})

    ended, out, err = run("check --modules games --lang texts")

    assert (ended, out) == (status, "")
    assert f"{file}: {complaint}" in err
    report = json.loads(run("check --modules games --lang texts --json")[1])
    assert bool(report["problems"]) == (status == 2)


def test_simulate_adds_up_and_a_seed_repeats_it(run):
    def report(seed):
        found = json.loads(run(f"simulate truco --seats 4 --matches 4 --seed {seed} --json")[1])
        assert 0 < found.pop("moves_per_second") <= found.pop("moves_per_second_without_thinking")
        return found

    first = report(0)

    assert first == report(0)
    assert first["moves"] != report(1)["moves"]
    wins = [seat["wins"] for seat in first["seats"]]
    assert (wins[:2], sum(wins[:2]), first["reasons"]) == (wins[2:], 4, {"points": 4})
    assert first["moves"]["min"] <= first["moves"]["total"] / 4 <= first["moves"]["max"]


def test_simulate_sets_the_bot_against_random_play(run):
    status, out, err = run("simulate TicTacToe --matches 5 --opponents Random --seed 1")

    assert (status, err) == (0, "")
    rows = [line.split() for line in out.splitlines()]
    assert ["0", "bot", "5", "0", "100.0%"] in rows
    assert ["1", "random", "0", "5", "0.0%"] in rows
    assert "moves a second" in out


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("ches", "did you mean chess?"),
        ("truco --seats 3", "truco takes 2, 4"),
        ("poker_room", "is a room"),
        ("chess --matches 0", "matches"),
    ],
)
def test_simulate_refuses_what_cannot_be_played(run, line, complaint):
    status, out, err = run(f"simulate {line}")
    assert (status, out) == (2, "")
    assert complaint in err


def test_simulate_shows_where_a_bot_fails_and_how_to_see_it_again(run, tmp_path):
    lay_out(tmp_path, {"games/chess/bot.py": "def choose(sight):\n    return 1 / 0"})

    status, _, err = run("simulate chess --modules games --seed 7")

    assert status == 1
    assert 'bot.py", line 2' in err
    assert "chess failed in match 1; --seed 7 repeats it" in err


def test_simulate_draws_a_bar_on_a_terminal_and_reports_when_interrupted(tmp_path):
    screen, terminal = pty.openpty()
    command = [
        sys.executable,
        "-m",
        "stakehall_cli",
        "simulate",
        "dice_duel",
        "--matches",
        "1000000",
        "--json",
    ]
    env = environment() | {"TERM": "xterm", "NO_COLOR": "1"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, cwd=tmp_path, env=env) as process:
        os.close(terminal)
        drawn = b""
        while not re.search(rb"[1-9]\d*/1000000", drawn):
            drawn += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
        report = json.load(process.stdout)
    os.close(screen)

    assert process.returncode == 130
    assert 0 < report["matches"] < 1_000_000
