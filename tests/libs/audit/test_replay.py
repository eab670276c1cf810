from unittest.mock import patch

import pytest

from stakehall.audit.journals import one_match
from stakehall.audit.replay import Replay
from stakehall.audit.story import Narrator
from stakehall.engine import Catalog
from stakehall.messages.base import Unreadable
from stakehall.messages.records.commits import Expired, OutageEnded
from stakehall.messages.records.pages import LEDGER, Damaged, table_journal
from stakehall.messages.refusals import Refusal
from stakehall.texts import Library
from tests.support.audit import evidence_of
from tests.support.paper import Forgery, PaperHall

CATALOG = Catalog.bundled()
LIBRARY = Library()


@pytest.fixture
def paper():
    return PaperHall()


@pytest.fixture
def told(paper, tmp_path):
    async def told(referee, hall=paper, **options):
        replay = Replay(CATALOG, referee.match_id, **options)
        async with evidence_of(hall.export(tmp_path / "hall.jsonl")) as evidence:
            steps, entries = [step async for step in replay.steps(evidence)], await replay.entries(evidence)
        narrator = Narrator(LIBRARY.texts("en", replay.terms.game))
        body = [line for step in steps for line in narrator.step(step)]
        return "\n".join(
            [*narrator.heading(replay.terms, steps[0]), *body, *narrator.ending(steps[-1], entries)]
        )

    return told


async def test_it_marks_automatic_moves_and_outages_and_ends_with_the_chips(paper, told):
    referee = paper.open(stake=100)
    paper.commit(paper.commit(referee, Expired()), OutageEnded())
    paper.reverse(paper.move(referee, "ann", "resign"), "a mistake")
    text = await told(referee)
    for line in ("[automatic] Time ran out", "[outage] The hall is back", "ann: resign", "a b c d e f g"):
        assert line in text
    assert text.splitlines()[-4:] == [
        "Result: won by bob (resignation)",
        "Stakes: ann -100, bob -100",
        "Payout: bob +190, fee +10",
        "Reversed: ann +100, bob -90, fee -10 (a mistake)",
    ]


@pytest.mark.parametrize("game", [module.id for module in CATALOG if module.id != "poker_room"])
async def test_every_game_can_be_told(paper, told, game):
    referee = paper.open(game)
    while not referee.result and referee.head.n < 8:
        paper.step(referee)
    text = await told(referee)
    assert f"#{referee.head.n} " in text and "sketch.py failed" not in text


async def test_a_seat_is_not_shown_a_rivals_secret_move(paper, told):
    referee = paper.move(paper.open("rock_paper_scissors"), "ann", "scissors")
    for seat in (None, "ANN", "0"):
        assert "ann: scissors" in await told(referee, seat=seat)
    for seat in ("bob", "spectator"):
        text = (await told(referee, seat=seat)).lower().partition("#1")[2]
        assert "ann moves" in text and "scissors" not in text


async def test_one_hand_of_a_room_is_told_from_its_checkpoint(paper, told):
    room = paper.open_room()
    for player in ("ann", "bob"):
        paper.move(room, player, f"sit {len(room.viewers)} 300")
    for _ in range(3):
        paper.play_hand(room)
    forgery = Forgery(paper)
    next(commit for commit in forgery.commits(room) if commit["hand"] == 1)["events"].pop()
    text = await told(room, forgery, hand=2)
    assert "Hand 2," in text and "Hand 1," not in text and "Hand 3," not in text
    assert "[seen by ann]" in text and text.splitlines()[-1].startswith("Hand settled: ")
    assert "[seen by ann]" not in await told(room, hand=2, seat="bob")
    with pytest.raises(Unreadable, match="the rules give"):
        await told(room, forgery, hand=1)
    with pytest.raises(Refusal, match="no hand 4"):
        await told(room, hand=4)


async def test_one_hand_of_a_sit_and_go(paper, told):
    referee = paper.open("poker")
    while referee.match.view(None)["hand"]["number"] < 3:
        paper.commit(referee, Expired())
    text = await told(referee, hand=2)
    assert "Hand 2," in text and "Hand 1," not in text and "Hand 3," not in text


async def replayed_from(journals, match):
    """Also gives how many messages were read."""
    replay, messages, read = Replay(CATALOG, match), journals.messages, []

    def counted(journal, after, until):
        read.append(until - after)
        return messages(journal, after, until)

    with patch.object(journals, "messages", counted):
        async with evidence_of(journals) as evidence:
            return [step async for step in replay.steps(evidence)], await replay.entries(evidence), sum(read)


async def test_a_paid_match_is_found_without_reading_what_came_before_it(paper, tmp_path, monkeypatch):
    monkeypatch.setattr(one_match, "_FIRST_WINDOW", 1)
    paper.partitions = 1
    first, *_, last = [paper.move(paper.open(stake=10), "ann", "resign") for _ in range(40)]
    live = paper.open()
    paper.reverse(first, "a mistake")

    async with evidence_of(paper.export(tmp_path / "hall.jsonl")) as export:
        for referee in (first, live, last):
            replay = Replay(CATALOG, referee.match_id)
            *found, read = await replayed_from(paper.journals, referee.match_id)
            assert found == [[step async for step in replay.steps(export)], await replay.entries(export)]
    assert read < 15


@pytest.mark.parametrize("journal", [LEDGER, table_journal(0)])
async def test_a_page_that_a_replay_needs_and_lacks_is_named_as_damage(paper, journal):
    paper.partitions = 1
    referee = paper.move(paper.open(stake=10), "ann", "resign")
    paper.reverse(referee, "a mistake")
    stored = paper.journals.stored[journal]
    stored[-2] = None

    with pytest.raises(Damaged, match=f"the {journal} store is damaged"):
        await replayed_from(paper.journals, referee.match_id)
