"""The wheel holds the whole hall."""

import asyncio
import subprocess
import sys
import zipfile

import httpx
import pytest

from tests.support.folders import ROOT
from tests.support.hall import HallProcess, Visitors, play_out, stakehall, start_match


async def play_a_staked_round(url):
    visitors = Visitors(url)
    players = await visitors.players(2)
    ending, _ = await play_out(
        await start_match(players, "my_dice", stake=100, options={"rounds": 1}), players
    )
    await visitors.close()
    return ending


@pytest.mark.long
def test_a_hall_runs_from_the_wheel_with_its_games_texts_page_and_a_new_game(tmp_path, monkeypatch):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    (tmp_path / "site/stakehall/bundled/lang/es/modules/chess/messages.yml").write_text("name: De la rueda")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))

    modules = ["--modules", tmp_path / "my-games"]
    for command in ["new-game", "my_dice"], ["test-game", "my_dice", "--matches", 1]:
        done = stakehall(*command, *modules, cwd=tmp_path)
        assert done.returncode == 0, done.stderr

    with (
        HallProcess(tmp_path / "hall", *modules) as hall,
        httpx.Client(base_url=hall.url, trust_env=False, timeout=60) as http,
    ):
        names = {game["id"]: game["name"] for game in http.get("/v1/games?lang=es").json()["games"]}
        page, ending = http.get("/"), asyncio.run(play_a_staked_round(hall.url))
        guide = http.get(f"/v1/matches/{ending.match}/terms?lang=es").json()["guide"]

    assert (len(names), names["chess"]) == (25, "De la rueda")
    assert (ending.result.reason, "tras 1 ronda." in guide["win"]) == ("points", True)
    monkeypatch.undo()  # the checkout's audit starts sooner
    assert stakehall("audit", "--data", hall.data, *modules).returncode == 0
    assert "<title>" in page.text
    assert (hall.data / "stakehall.yml").read_text() == (ROOT / "stakehall.yml").read_text()
