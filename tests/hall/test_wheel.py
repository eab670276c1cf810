"""The wheel holds the whole hall."""

import subprocess
import sys
import zipfile

import httpx

from tests.support.folders import ROOT
from tests.support.hall import HallProcess


def test_a_hall_runs_from_the_wheel_with_its_games_texts_and_page(tmp_path, monkeypatch):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    (tmp_path / "site/stakehall/bundled/lang/es/modules/chess/messages.yml").write_text("name: De la rueda")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))

    with (
        HallProcess(tmp_path / "hall") as hall,
        httpx.Client(base_url=hall.url, trust_env=False, timeout=60) as http,
    ):
        names = {game["id"]: game["name"] for game in http.get("/v1/games?lang=es").json()["games"]}
        page = http.get("/")

    assert (len(names), names["chess"]) == (24, "De la rueda")
    assert "<title>" in page.text
    assert (hall.data / "stakehall.yml").read_text() == (ROOT / "stakehall.yml").read_text()
