"""The example in docs/writing-a-game.md, used as the page says."""

import json
import re

import pytest

from stakehall.client import Balance
from tests.support.folders import ROOT, files_in_the_manual, lay_out
from tests.support.hall import HallProcess, Visitors, play_out, stakehall, start_match

DOCS = ROOT / "docs"


@pytest.fixture
def modules(tmp_path):
    files = files_in_the_manual("writing-a-game.md", "nim")
    assert sorted(files) == ["nim/bot.py", "nim/config.yml", "nim/rules.py"]
    return lay_out(tmp_path / "my-games", files)


async def test_the_example_is_played_for_a_pot_and_audited(modules, tmp_path):
    with HallProcess(tmp_path, "--modules", modules) as process:
        hall = Visitors(process.url)
        players = await hall.players(2)
        ending, _ = await play_out(await start_match(players, "nim", stake=100), players)
        winner = players[ending.result.winners[0]]
        assert (ending.result.reason, ending.moves) == ("last_stone", 21)
        assert await winner.wallet() == Balance(available=1090, held=0)

        table = await winner.seat_bots((await winner.open_table("nim")).id)
        (ending,) = await play_out(table.match, [winner])
        assert ending.result.winners == ending.bots == [1]
        await hall.close()

    audit = stakehall("audit", "--data", process.data, "--modules", modules, "--json")
    assert audit.returncode == 0, audit.stderr
    assert json.loads(audit.stdout)["matches"] == 2


def test_the_example_and_its_texts_pass_the_check(modules, tmp_path):
    texts = re.search(
        r"```yaml\n(name: Nim.*?)```", (DOCS / "texts.md").read_text(encoding="utf-8"), re.DOTALL
    )
    lang = lay_out(tmp_path / "my-texts", {"en/modules/nim/messages.yml": texts[1]})

    for command in ["check"], ["simulate", "nim"]:
        assert stakehall(*command, "--modules", modules, cwd=tmp_path).returncode == 0
    report = json.loads(
        stakehall("check", "--modules", modules, "--lang", lang, "--json", cwd=tmp_path).stdout
    )
    assert report["problems"] == []
