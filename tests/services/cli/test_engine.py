"""`stakehall engine`, with Stockfish and with engines that misbehave."""

import asyncio
import os
import shutil
import signal
import sys
from contextlib import aclosing

import chess
import pytest

from stakehall.client import Snapshot
from stakehall_cli.uci import UciPlayer, followed
from tests.support.forked import popen
from tests.support.hall import HallProcess, Visitors, environment, match_with, stakehall

STOCKFISH = shutil.which("stockfish", path=f"{os.environ['PATH']}:/usr/games")
needs_stockfish = pytest.mark.skipif(not STOCKFISH and not os.environ.get("CI"), reason="needs stockfish")


def script(folder, text):
    """It notes the id of each of its processes in `pids`."""
    path = folder / "an engine"
    path.write_text(f"#!/bin/sh\necho $$ >> '{folder}/pids'\n{text}\n")
    path.chmod(0o755)
    return str(path)


def stand_in(folder, on_go):
    """An engine that does `on_go` when it is asked to think, and notes in `told` what it was asked."""
    answers = f"uci) echo uciok;; isready) echo readyok;; go) echo $rest >> '{folder}/told'; {on_go};;"
    return script(folder, f"while read word rest; do case $word in {answers} esac; done")


def pids(folder):
    return [int(line) for line in (folder / "pids").read_text().split()]


async def own_turn(player, match):
    async with player.live() as live:
        async for snapshot in live.watch(match):
            if snapshot.legal:
                break
    return snapshot


@needs_stockfish
async def test_it_plays_two_games_through_a_crash_of_the_engine_and_a_kill_of_the_hall(tmp_path):
    with HallProcess(tmp_path / "hall", lease_time="2s") as server:
        hall = Visitors(server.url)
        ann = await hall.player()
        token = stakehall("admin", "add-bot", "fish", "--url", server.url).stdout.strip()
        flags = ["--uci", script(tmp_path, f"exec {STOCKFISH}"), "--url", server.url, "--token", token]
        command = [sys.executable, "-m", "stakehall_cli", "engine", *flags, "--move-time", "0.01"]
        with (tmp_path / "log").open("w") as log:
            engine = popen(command, env=environment(), stderr=log)
        try:
            terms = dict(stake=10, options={"first": "rival", "turn_time": "90s"})
            matches = [await match_with(ann, "fish", "chess", **terms) for _ in range(2)]
            turns = [await own_turn(ann, match) for match in matches]
            for pid in pids(tmp_path):
                os.kill(pid, signal.SIGKILL)
            await ann.move(matches[0], turns[0].legal[0])
            await own_turn(ann, matches[0])
            await asyncio.to_thread(server.stop, signal.SIGKILL)
            await asyncio.to_thread(server.start)
            for match in matches:
                await ann.move(match, (await own_turn(ann, match)).legal[0])
            steps = [await ann.history((await own_turn(ann, match)).match) for match in matches]
            engine.send_signal(signal.SIGTERM)
            assert await asyncio.to_thread(engine.wait) == 0
        finally:
            engine.kill()
            await hall.close()
    assert [each[-1].moves for each in steps] == [5, 3]
    assert not any(event["type"] == "automatic" for each in steps for step in each for event in step.events)
    assert "the engine failed" in (tmp_path / "log").read_text()
    assert "Traceback" not in (tmp_path / "log").read_text()


async def test_a_wrong_call_gets_one_line_that_names_the_flag(hall, tmp_path):
    bot, person = await hall.player(bot=True), await hall.player()
    right = {"--uci": stand_in(tmp_path, ":"), "--url": hall.url, "--token": bot.token}
    for flag, value, words in [
        ("--uci", "/no/such/engine", "cannot run /no/such/engine"),
        ("--uci", shutil.which("true"), "does not answer as a UCI engine"),
        ("--option", "Colour=red", "Colour"),
        ("--url", "ftp://hall", "is not a gateway's address"),
        ("--url", f"{hall.url}/elsewhere", "is not a hall's address"),
        ("--token", "a-guess", "no such login"),
        ("--token", person.token, f"{person.username} is not a bot account"),
    ]:
        flags = [f"{name}={given}" for name, given in (right | {flag: value}).items()]
        ran = await asyncio.to_thread(stakehall, "engine", *flags)
        assert (ran.returncode, ran.stderr.count("\n")) == (2, 1), ran.stderr
        assert ran.stderr.startswith(f"{flag}: ") and words in ran.stderr


class Terms:
    async def request(self, *_):
        return {"play": {"clock": {"increment_ms": 1000}}}


async def move_of(folder, on_go, *, left_ms):
    """Black is to move."""
    view = {"fen": "7k/8/8/8/8/8/8/R3K3 b - - 0 1"}
    position = dict(match="0-m", view=view, legal=["h8g7", "h8g8", "h8h7"], to_act=[1])
    snapshot = Snapshot.model_construct(**position, clocks=[8000, 99_000], deadline=5000 + left_ms)
    async with aclosing(UciPlayer(stand_in(folder, on_go), {}, 1)) as player:
        return await player.choose(snapshot, Terms(), lambda: 5000)


async def test_the_engine_is_told_half_of_what_is_left_by_the_halls_clock(tmp_path):
    assert await move_of(tmp_path, "echo bestmove h8h7", left_ms=60_200) == "h8h7"
    assert (tmp_path / "told").read_text() == "wtime 4000 btime 30000 winc 1000 binc 1000\n"


@pytest.mark.parametrize("on_go", ["exit", ":", "echo bestmove a1a2", "echo 'bestmove (none)'"])
async def test_an_engine_that_keeps_failing_is_tried_three_times_and_then_a_legal_move_is_played(
    tmp_path, on_go
):
    assert await move_of(tmp_path, on_go, left_ms=300) == "h8g7"
    assert len(pids(tmp_path)) == 3


def test_the_board_keeps_its_moves_while_it_can_follow_the_game():
    board = chess.Board()
    board.push_uci("e2e4")
    later = board.copy()
    later.push_uci("c7c5")
    assert followed(board, later.fen()).move_stack == later.move_stack
    assert followed(board, chess.STARTING_FEN).move_stack == []
