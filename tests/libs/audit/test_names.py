"""The logs hold ids, and all that is shown of them speaks in names."""

import io

import pytest

from stakehall.audit.games import write_pgn, write_phh
from stakehall.audit.jsonl import write_jsonl
from stakehall.audit.listing import MatchFilter, find_matches
from stakehall.audit.names import PlayerNames
from stakehall.audit.replay import Replay
from stakehall.audit.statements import write_statements
from stakehall.messages.records.stakes import Granted, account_subject
from tests.support.audit import audit_of, evidence_of
from tests.support.paper import PaperHall

ZOE, MAX = "id.00000000000000aa", "id.00000000000000bb"


@pytest.fixture(params=["journals", "export"])
async def hall(request, tmp_path):
    """Zoe and Max have ids, and ann is from format 1."""
    paper = PaperHall()
    paper.journals.named = {ZOE: "Zoe", MAX: "Max", "ann": "ann"}
    for player in (ZOE, MAX, MAX):
        paper.request(account_subject(player), Granted(player=player, chips=500))
    chess = paper.move(paper.open("chess", (ZOE, "ann")), "ann", "resign")
    paper.reverse(chess, "why not")
    room = paper.open_room()
    for player in (ZOE, MAX):
        paper.move(room, player, "sit")
    paper.play_hand(room)
    place = paper.journals
    if request.param == "export":
        with (place := tmp_path / "hall.jsonl").open("wb") as out:
            async with evidence_of(paper.journals) as evidence:
                await write_jsonl(evidence, out)
    return place, paper.catalog, chess.match_id, room.match_id


async def test_findings_and_corrections(hall):
    report = await audit_of(hall[0])
    assert [problem.what for problem in report.problems] == ["Max was given a new account's chips twice"]
    assert report.corrections[0].postings["Zoe"] == -9


async def test_lists_statements_and_games(hall):
    place, catalog, chess, room = hall
    out, zoe = io.BytesIO(), MatchFilter(player="zoe")
    async with evidence_of(place) as evidence:
        found = await find_matches(evidence, zoe)
        assert await write_statements(evidence, zoe, out) == 5
        assert await write_pgn(evidence, catalog, [chess], out) == 1
        assert await write_phh(evidence, catalog, [room], out, zoe) == 1
    assert [(each.players, each.winners) for each in found] == [
        (["Zoe", "ann"], ["Zoe"]),
        (["Zoe", "Max"], []),
    ]
    assert out.getvalue().count(b'"Zoe"') == 7 and b"id.0" not in out.getvalue()


async def test_a_replay_from_a_named_seat(hall):
    place, catalog, _, room = hall
    for seat in (None, "max"):
        replay = Replay(catalog, room, seat=seat)
        async with evidence_of(place) as evidence:
            told = repr([[step async for step in replay.steps(evidence)], await replay.entries(evidence)])
        assert "Max" in told and "id.0" not in told
    assert replay.was_seated


def test_a_forged_name_stays_text():
    assert PlayerNames({ZOE: '","x":"\n'}).in_fields({"player": ZOE}) == {"player": '","x":"\n'}


def test_a_bot_accounts_id_is_named_in_a_text_and_in_a_subject():
    names = PlayerNames({"id.bot.00000000000000aa": "fish", ZOE: "Zoe"})
    assert names.in_text(f"id.bot.00000000000000aa {ZOE} a.id=2ebot=2e00000000000000aa") == "fish Zoe a.fish"
