"""The auditor's commands and the player's downloads, against a real hall."""

import asyncio
import csv
import io
import json
from types import SimpleNamespace

import chess.pgn
import httpx
import pytest
from pokerkit import HandHistory

from tests.support.audit import assert_clean_audit
from tests.support.folders import lay_out
from tests.support.hall import HallProcess, Visitors, eventually, play_out, refusal_of, stakehall, start_match

REASON = "=cmd|' /c calc'!A0"

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def all_in(snapshot):
    return snapshot.legal[-1]


async def fetch(player, path, **query):
    async with httpx.AsyncClient(trust_env=False, verify=False, timeout=60) as http:
        answer = await http.get(
            player.url + path, params=query, headers={"Authorization": f"Bearer {player.token}"}
        )
    assert answer.is_success and answer.headers["content-disposition"].startswith("attachment"), answer.text
    return answer.text


async def play_a_hand(players):
    for player in players:
        await player.request("POST", "/v1/rooms/MonteCarlo/moves", {"id": "sit", "move": "sit"})

    async def has_folded():
        for player in players:
            room = await player.request("GET", "/v1/rooms/MonteCarlo")
            if room["legal"]:
                return await player.request("POST", "/v1/rooms/MonteCarlo/moves", {"id": "f", "move": "fold"})
        return None

    return (await eventually(has_folded))["match"]


async def an_evening(process):
    visitors = Visitors(process.url)
    ann, bob = players = [await visitors.player(name) for name in ("Ann", "bob")]
    matches = {game: await start_match(players, game, 100) for game in ("four_in_a_row", "chess", "poker")}
    playing = asyncio.gather(
        play_out(matches["four_in_a_row"], players),
        play_out(matches["poker"], players, all_in),
        play_a_hand(players),
    )
    while not playing.done():
        await assert_clean_audit(process.data)
    *_, matches["poker_room"] = await playing
    white = players[(await ann.match(matches["chess"])).to_act[0]]
    await white.move(matches["chess"], "e2e4")
    await visitors.admin.request(
        "POST", f"/v1/admin/matches/{matches['four_in_a_row']}/reverse", {"reason": REASON}
    )

    wanted = [(game, "json") for game in matches] + [
        ("chess", "pgn"),
        ("poker", "phh"),
        ("poker_room", "phh"),
    ]
    files = {
        (game, form): await fetch(bob, f"/v1/matches/{matches[game]}/download", format=form)
        for game, form in wanted
    }
    statement = await fetch(bob, "/v1/wallet/statement.csv")
    refusals = [
        (await refusal_of(visitors.spectator.request("GET", f"/v1/matches/{path}"))).code
        for path in (
            f"{matches['chess']}/download?format=phh",
            f"{matches['chess']}/download?hand=1",
            f"{matches['poker_room']}/download?hand=99",
            f"{matches['poker_room']}/download",
            "0-none/download",
        )
    ]
    await visitors.close()
    return SimpleNamespace(
        data=process.data, matches=matches, files=files, statement=statement, refusals=refusals
    )


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    """A hall that was audited all through some play, and has since been stopped."""
    folder = tmp_path_factory.mktemp("evening")
    configs = {
        "poker/config.yml": "runout_pause: 50ms\nhand_pause: 50ms",
        # However long the evening takes, no clock makes a move.
        "chess/config.yml": "turn_time: 10m",
        "poker_room/config.yml": "turn_time: 10m",
    }
    lay_out(folder / "modules", configs)
    with HallProcess(folder, "--modules", folder / "modules") as process:
        found = asyncio.run(an_evening(process))
    found.export = folder / "hall.jsonl"
    assert run("export", "--data", found.data, "--live-secrets", "--out", found.export) == ""
    return found


def run(*arguments, status=0):
    done = stakehall(*arguments)
    assert done.returncode == status and "Traceback" not in done.stderr, done.stderr
    return done.stdout if status == 0 else done.stdout + done.stderr


def test_a_folder_and_its_export_give_the_same_clean_report(evening):
    report = json.loads(run("audit", "--data", evening.data, "--json", "--jobs", 2))
    assert [report[key] for key in ("matches", "live", "rooms", "ledger_sum", "problems")] == [3, 1, 1, 0, []]
    assert report["held"] > 200
    text = run("audit", "--file", evening.export, "--checkpoint", report["checkpoint"])
    assert "only been added to" in text and REASON in text and f"{report['held']:,} chips held" in text
    assert evening.export.stat().st_mode & 0o077 == 0


def test_an_export_leaves_out_the_live_match_unless_asked_and_says_so(evening, tmp_path):
    done = stakehall("export", "--data", evening.data, "--out", file := tmp_path / "hall.jsonl")
    assert "Left out 1 live match" in done.stderr and "--live-secrets" in done.stderr
    assert "leaves out 1 live match" in run("audit", "--file", file)
    assert "--live-secrets" in run("replay", evening.matches["chess"], "--file", file, status=1)


def test_a_damaged_export_fails_the_audit_and_is_not_replayed(evening, tmp_path):
    (cut := tmp_path / "cut.jsonl").write_bytes(evening.export.read_bytes()[:-200])
    assert json.loads(run("audit", "--file", cut, "--json", status=1))["problems"]
    assert "audit --file" in run("replay", evening.matches["chess"], "--file", cut, status=1)


def test_a_match_is_found_and_replayed(evening):
    match = evening.matches["four_in_a_row"]
    [_, row] = run(
        "matches", "--file", evening.export, "--player", "ann", "--game", "four_in_a_row"
    ).splitlines()
    assert row.startswith(match) and "Ann, bob" in row and row.endswith("won (line), reversed")
    assert "+190, fee +10" in run("replay", match, "--data", evening.data)
    assert "Players: Ann, bob" in run("replay", match, "--file", evening.export, "--seat", "ann")
    assert "Players: Ann, bob" in run("replay", match, "--file", evening.export, "--seat", "Spectator")
    steps = json.loads(run("replay", match, "--file", evening.export, "--to", 3, "--json"))["steps"]
    assert [step["n"] for step in steps] == [1, 2, 3]


def test_the_auditors_files_hold_every_card_and_a_players_only_their_own(evening, tmp_path):
    run("export", "--file", evening.export, "--format", "phh", "--out", tmp_path / "all")
    everything = (tmp_path / "all").read_text()
    assert "????" not in everything
    hands = list(HandHistory.loads_all(everything))
    assert {hand.user_defined_fields["_match"] for hand in hands} == {
        evening.matches["poker"],
        evening.matches["poker_room"],
    }
    for game in ("poker", "poker_room"):
        own = next(HandHistory.loads_all(evening.files[game, "phh"]))
        assert [action.endswith("????") for action in own.actions[:2]] == [
            name == "Ann" for name in own.players
        ]
        hands.append(own)
    assert all(list(hand)[-1].stacks == hand.finishing_stacks for hand in hands)


def test_pgn_and_statements_are_the_same_from_the_command_and_the_api(evening, tmp_path):
    run("export", "--file", evening.export, "--format", "pgn", "--out", tmp_path / "pgn")
    assert (tmp_path / "pgn").read_text() == evening.files["chess", "pgn"]
    assert chess.pgn.read_game(io.StringIO(evening.files["chess", "pgn"])).next().san() == "e4"
    run("export", "--file", evening.export, "--format", "csv", "--player", "bob", "--out", tmp_path / "csv")
    assert (tmp_path / "csv").read_bytes().decode() == evening.statement
    assert f"'{REASON}" in [row["reason"] for row in csv.DictReader(evening.statement.splitlines())]


@pytest.mark.parametrize(("game", "proof"), [("four_in_a_row", "lead to all"), ("poker_room", "the 7 cards")])
def test_a_players_download_verifies(evening, tmp_path, game, proof):
    (tmp_path / "download").write_text(evening.files[game, "json"])
    assert proof in run("verify", tmp_path / "download")


def test_a_download_that_makes_no_sense_is_refused(evening):
    assert evening.refusals == ["invalid", "invalid", "not_found", "not_found", "not_found"]


def test_a_failed_export_leaves_an_earlier_file_alone(evening, tmp_path):
    (out := tmp_path / "out").write_text("earlier")
    arguments = (
        "--file",
        evening.export,
        "--format",
        "pgn",
        "--match",
        evening.matches["poker"],
        "--out",
        out,
    )
    assert "pgn is for chess" in run("export", *arguments, status=1)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]
