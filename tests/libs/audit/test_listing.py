import csv
import io

import pytest

from stakehall.audit.listing import MatchFilter, find_matches
from stakehall.audit.statements import write_statements
from stakehall.messages.records.commits import JoinAsked
from stakehall_cli.choosing import choice_of
from tests.support.audit import evidence_of
from tests.support.paper import PaperHall

DAY_MS = 86_400_000


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    """A match a day from 23 December 2026, and then a room."""
    paper = PaperHall(1)
    paper.reverse(paper.move(paper.open(), "bob", "resign"), "why not")
    paper.at += DAY_MS
    paper.commit(paper.open("uno"), JoinAsked(player="cat"))
    paper.at += DAY_MS
    paper.open("chess", ("cat", "dan"))
    paper.open("ludo", stake=5000)
    paper.move(paper.open_room(), "dan", "sit")
    return paper.export(tmp_path_factory.mktemp("listing") / "hall.jsonl")


@pytest.mark.parametrize(
    ("flags", "games"),
    [
        ({}, "four_in_a_row uno chess poker_room"),
        ({"player": "CAT"}, "uno chess"),
        ({"player": "dan", "game": "Poker_Room"}, "poker_room"),
        ({"until": "2026-12-24"}, "four_in_a_row uno"),
        ({"since": "2026-12-24", "until": "2026-12-24"}, "uno"),
        ({"since": "2026-12-24T06:00+01:00"}, "chess poker_room"),
    ],
)
async def test_matches_are_found_by_player_game_and_date(hall, flags, games):
    choice = choice_of(**dict.fromkeys(["player", "game", "since", "until"]) | flags)
    async with evidence_of(hall) as evidence:
        assert [listing.game for listing in await find_matches(evidence, choice)] == games.split()


async def test_a_statement_runs_to_the_players_balance(hall):
    out = io.BytesIO()
    async with evidence_of(hall) as evidence:
        await write_statements(evidence, MatchFilter(player="Ann"), out)
    rows = csv.DictReader(out.getvalue().decode().splitlines())
    assert [(row["kind"], row["game"], row["balance"], row["reason"]) for row in rows] == [
        ("granted", "", "1000", ""),
        ("match_proposed", "four_in_a_row", "990", ""),
        ("match_ended", "four_in_a_row", "1009", "resigned"),
        ("match_reversed", "four_in_a_row", "1000", "why not"),
        ("match_proposed", "uno", "990", ""),
    ]
