"""Exports and checkpoints as Windows and its editors leave them."""

import pytest
from pydantic import ValidationError

from stakehall.audit import checkpoint, jsonl
from stakehall.messages.records.commits import Commit
from stakehall.messages.records.ledger import Batch
from stakehall.messages.snapshots import Snapshot
from stakehall.store.streams import Stored
from tests.support.audit import assert_clean_audit, audit_of
from tests.support.paper import PaperHall


@pytest.fixture
def export(tmp_path, monkeypatch):
    monkeypatch.setattr(jsonl, "_LINES_AT_A_TIME", 4)  # so that streams are sought in mid-file
    paper = PaperHall()
    for game in ("tictactoe", "high_card", "dice_duel"):
        paper.play(game)
    paper.export(path := tmp_path / "hall.jsonl")
    return path


@pytest.mark.parametrize(
    ("mark", "encoding", "line_end"),
    [
        ("", "utf-8", "\r\n"),
        ("", "utf-8", "\r\r\n"),
        ("\ufeff", "utf-8", "\n"),
        ("\ufeff", "utf-16-le", "\r\n"),
        ("\ufeff", "utf-16-be", " \r\n"),
        ("", "utf-16-le", "\r\n"),
    ],
)
async def test_a_copy_gives_the_same_audit_and_a_change_to_it_is_still_found(
    export, mark, encoding, line_end
):
    original = await assert_clean_audit(export, matches=3)
    text = mark + (export.read_text() + "\n").replace("\n", line_end)

    export.write_bytes(text.encode(encoding))
    assert await audit_of(export) == original

    export.write_bytes(text.replace('"chips":1', '"chips":2', 1).encode(encoding))
    assert "it was changed" in str((await audit_of(export)).problems[0])


async def test_a_copy_in_a_code_page_is_named_as_that(tmp_path):
    with (path := tmp_path / "hall.jsonl").open("wb") as file:
        writer = jsonl.ExportWriter(file)
        writer.add("STAKES", Stored(1, "stakes.account.ann", '{"v":1,"reason":"año"}'.encode()))
        writer.seal()
    assert not (await jsonl.FileEvidence.surveyed(path)).damage
    path.write_bytes(path.read_text("utf-8").encode("cp1252"))
    assert "line 1 is not UTF-8" in (await jsonl.FileEvidence.surveyed(path)).damage[0]


@pytest.mark.parametrize("mark", ["\ufeff", "\udcff\udcfe"])
def test_a_checkpoint_may_come_with_a_byte_order_mark(mark):
    assert checkpoint.parse(f"{mark}7:{'ab' * 32}\r") == checkpoint.parse(f"7:{'ab' * 32}")


@pytest.mark.parametrize(
    ("kind", "field"), [(Batch, "entries"), (Commit, "events"), (Commit, "requests"), (Snapshot, "bots")]
)
def test_a_message_full_of_empty_parts_is_refused_at_the_first(kind, field):
    with pytest.raises(ValidationError) as refused:
        kind.model_validate_json(f'{{"{field}":[{"{}," * 2000}{{}}]}}')
    assert refused.value.error_count() < 30
