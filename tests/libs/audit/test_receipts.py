import json

import pytest

from stakehall.audit.checkpoint import parse
from stakehall.audit.jsonl import write_jsonl
from stakehall.audit.receipts import KeptReceipt
from stakehall.messages.base import Head
from stakehall.messages.records.commits import Stopped
from stakehall.signing.checkpoints import write_checkpoint
from stakehall.signing.notes import SignedNote
from tests.support.audit import audit_of, evidence_of
from tests.support.notes import HALL, STRANGER, receipt_of
from tests.support.paper import PaperHall


async def problems(path, *receipts, **options):
    kept = [KeptReceipt("kept.txt", SignedNote.parse(receipt)) for receipt in receipts]
    report = await audit_of(path, receipts=kept, **options)
    assert all(each.holds for each in report.receipts) == (not report.problems)
    return " | ".join(problem.what for problem in report.problems)


def hall_in_which(loser, **options):
    """Every copy has the same match, up to its last move."""
    paper = PaperHall()
    referee = paper.open(stake=100)
    return paper, paper.move(referee, loser, "resign", **options) if loser else referee


def room_with_hands(number=0):
    paper = PaperHall(number, chips=100_000)
    room = paper.open_room()
    for player in "ann", "bob":
        paper.move(room, player, "sit")
    paper.play_hand(room)
    paper.deal(room)
    paper.commit(room, Stopped(reason="outage"))
    paper.play_hand(room)
    return paper, room


async def test_a_receipt_says_how_the_match_ended_and_names_nobody(tmp_path):
    paper, referee = hall_in_which("ann")
    assert (receipt := receipt_of(paper, referee)).splitlines()[:-2] == [
        "stakehall receipt v1",
        f"match {referee.match_id}",
        "commit 2",
        f"hash {referee.head.hash}",
        f"at {referee.at}",
        "result won 1",
        'reason "resigned"',
        "payouts 0 190",
        "fee 10",
    ]
    assert await problems(paper.export(tmp_path / "hall", [HALL.key]), receipt, receipt) == ""


@pytest.mark.parametrize(
    ("loser", "settle", "found"),
    [
        ("bob", True, "history was rewritten: it has hash"),
        (None, True, "source lacks"),
        ("ann", False, "ledger lacks"),
    ],
)
async def test_a_copy_that_is_clean_by_itself_fails_against_a_receipt(loser, settle, found, tmp_path):
    copy = hall_in_which(loser, settle=settle)[0].export(tmp_path / "copy", [HALL.key])
    assert await problems(copy) == ""
    assert found in await problems(copy, receipt_of(*hall_in_which("ann")))


@pytest.mark.parametrize("change", [{"result": "won 0"}, {"payouts": "0 200"}, {"commit": "1"}, {"fee": "0"}])
async def test_every_line_of_a_receipt_is_held_against_the_source(change, tmp_path):
    paper, referee = hall_in_which("ann")
    found = await problems(paper.export(tmp_path / "hall", [HALL.key]), receipt_of(paper, referee, **change))
    assert "it has {} {}, and".format(*change.popitem()) in found


async def test_an_export_of_other_matches_does_not_bear_a_receipt_out(tmp_path):
    paper, referee = hall_in_which("ann")
    async with evidence_of(paper.export(tmp_path / "hall", [HALL.key])) as evidence:
        with (tmp_path / "part").open("wb") as out:
            await write_jsonl(evidence, out, set())
    assert "chosen matches only" in await problems(tmp_path / "part", receipt_of(paper, referee))


async def test_a_forged_receipt_is_refused_and_the_auditors_key_outranks_the_sources(tmp_path):
    paper, referee = hall_in_which("ann")
    real, forged = receipt_of(paper, referee), receipt_of(paper, referee, signer=STRANGER)
    honest, lying = paper.export(tmp_path / "a", [HALL.key]), paper.export(tmp_path / "b", [STRANGER.key])
    assert "signature is wrong" in await problems(honest, real.replace("won 1", "won 0"))
    assert "signed by another key" in await problems(honest, forged)
    assert "signed by another key" in await problems(lying, forged, keys=[HALL.key])
    assert await problems(lying, real, keys=[HALL.key]) == ""
    assert "names no key" in await problems(paper.export(tmp_path / "c"), real)
    assert "not a receipt" in await problems(honest, HALL.sign(write_checkpoint(HALL.key.name, Head())))


async def test_a_room_has_a_receipt_for_each_hand_a_void_one_too(tmp_path):
    paper, room = room_with_hands()
    receipts = [receipt_of(paper, room, hand) for hand in (1, 2, 3)]
    assert ["result void" in receipt for receipt in receipts] == [False, True, False]
    assert await problems(paper.export(tmp_path / "hall", [HALL.key]), *receipts) == ""
    other = room_with_hands(1)[0].export(tmp_path / "other", [HALL.key])
    assert (await problems(other, *receipts)).count("history was rewritten") == 3


async def test_a_signed_checkpoint_does_what_a_printed_one_does(tmp_path):
    paper, _ = hall_in_which("ann")
    text = write_checkpoint(
        HALL.key.name, Head(paper.batch, Head().after(paper.streams["LEDGER"][-1].data).hash)
    )
    paper.play()
    later, other = (
        paper.export(tmp_path / "a", [HALL.key]),
        hall_in_which("bob")[0].export(tmp_path / "b", [HALL.key]),
    )
    (saved := tmp_path / "hall.json").write_text(json.dumps({"signed_checkpoint": HALL.sign(text)}), "utf-16")
    empty = HALL.sign(write_checkpoint(HALL.key.name, Head()))
    for given in HALL.sign(text).rstrip(), str(saved), empty:
        report = await audit_of(later, checkpoint=parse(given))
        assert (report.extends_checkpoint, report.problems, report.keys) == (True, [], [str(HALL.key)])
    for source, signer, found in (other, HALL, "history was rewritten"), (later, STRANGER, "is refused"):
        report = await audit_of(source, checkpoint=parse(signer.sign(text)))
        assert (report.extends_checkpoint, [found in each.what for each in report.problems]) == (
            False,
            [True],
        )
