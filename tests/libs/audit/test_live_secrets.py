"""An export leaves out what is in play, and nothing can hide behind that."""

import pytest

from stakehall.audit import jsonl
from stakehall.audit.jsonl import ExportWriter, write_jsonl
from stakehall.messages.records.commits import JoinAsked
from tests.support.audit import assert_clean_audit, audit_of, evidence_of
from tests.support.paper import PaperHall


async def exported(place, path, **options):
    async with evidence_of(place) as evidence:
        with path.open("wb") as out:
            await write_jsonl(evidence, out, **options)
    return path


def room_after_a_hand(paper):
    room = paper.open_room()
    for player in ("dan", "eve"):
        paper.move(room, player, "sit")
    paper.play_hand(room)
    return room


async def test_seeds_in_play_are_left_out_unless_asked_for_and_the_export_audits_clean(tmp_path):
    paper = PaperHall()
    over, live = paper.play("high_card"), paper.commit(paper.open("uno"), JoinAsked(player="cat"))
    room = room_after_a_hand(paper)
    past_hand = room.checkpoint.seed
    paper.deal(room)
    paper.move(room, "fay", "sit")
    seeds = [over.opened.seed, past_hand, live.opened.seed, room.checkpoint.seed]
    whole = await assert_clean_audit(paper.journals, matches=2, live=1, rooms=1)

    file = await exported(paper.journals, tmp_path / "hall.jsonl")
    assert [seed in file.read_text() for seed in seeds] == [True, True, False, False]
    report = await assert_clean_audit(file, matches=2, live=1, held=whole.held, checkpoint=whole.checkpoint)
    [note] = report.notes
    assert "leaves out 1 live match and 1 hand in play" in note.what
    assert await audit_of(await exported(file, tmp_path / "again.jsonl", live_secrets=True)) == report

    await exported(paper.journals, file, live_secrets=True)
    assert all(seed in file.read_text() for seed in seeds)
    assert await audit_of(file) == whole


async def test_a_hand_that_is_over_is_exported_at_once(tmp_path):
    paper = PaperHall()
    room = room_after_a_hand(paper)
    await assert_clean_audit(await exported(paper.journals, tmp_path / "f"), commits=room.head.n, notes=[])


@pytest.mark.parametrize("kind", ["match", "room"])
async def test_what_has_been_paid_cannot_pass_for_live(tmp_path, kind):
    paper = PaperHall()
    referee = paper.play() if kind == "match" else room_after_a_hand(paper)
    first = 1 if kind == "match" else referee.checkpoint_n
    hidden = paper.log(referee)[first - 1 :]
    with (file := tmp_path / "hall.jsonl").open("wb") as out:
        writer = ExportWriter(out)
        for name, messages in paper.streams.items():
            for stored in messages:
                if stored not in hidden:
                    writer.add(name, stored)
        writer.seal(left_out={referee.match_id: first})
    [problem] = (await audit_of(file)).problems
    assert problem.match == referee.match_id


async def test_a_manifest_may_be_longer_than_any_other_line(tmp_path, monkeypatch):
    monkeypatch.setattr(jsonl, "MAX_LINE_BYTES", 2000)
    paper = PaperHall()
    paper.journals.named = {f"id.{number:016x}": f"player{number}" for number in range(200)}
    async with evidence_of(await exported(paper.journals, tmp_path / "hall.jsonl")) as evidence:
        assert (evidence.damage, (await evidence.names()).by_id) == ((), paper.journals.named)
