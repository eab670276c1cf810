"""What an audit makes of pledges and reveals."""

import pytest

from stakehall.engine.shuffle import hash_of
from stakehall.messages.records.commits import Expired, Stopped
from tests.support.audit import audit_of
from tests.support.deals import PledgedMatch
from tests.support.paper import Forgery, PaperHall

OTHER = "5a" * 32


async def test_it_counts_the_shuffles_and_lists_each_call_off_after_a_reveal(tmp_path):
    paper, stop = PaperHall(), Stopped(reason="outage")
    PledgedMatch("ludo", paper=paper).reveal().play(4).end()
    PledgedMatch("uno", paper=paper).reveal(0).commit(Expired()).end()
    PledgedMatch("ludo", paper=paper).commit(stop)
    PledgedMatch("ludo", paper=paper, pledging=[]).commit(stop)
    early = PledgedMatch("poker", paper=paper).reveal(1).commit(stop)
    aborted = PledgedMatch("ludo", paper=paper).reveal().move(0, "abort")

    report = await audit_of(paper.export(tmp_path / "hall.jsonl"))

    assert (report.problems, report.shuffles, report.left_out, report.discarded_count) == ([], 3, 1, 2)
    assert {each.match: each.what for each in report.discarded} == {
        early.referee.match_id: "it was called off after a reveal (outage)",
        aborted.referee.match_id: "it was called off after a reveal (aborted)",
    }


@pytest.mark.parametrize(
    ("commit", "changes", "words"),
    [
        (1, {"move": f"reveal {OTHER}"}, "is not your pledge"),
        (0, {"pledges": [hash_of(OTHER), None]}, "but the ledger has"),
        (0, {"pledges": None}, "but the ledger has"),
        (0, {"seed_source": None}, "does not cover its pledges"),
    ],
)
async def test_a_changed_reveal_or_pledge_is_a_problem(tmp_path, commit, changes, words):
    match = PledgedMatch("ludo").reveal().end()
    forgery = Forgery(match.paper)
    forgery.commits(match.referee)[commit]["input"] |= changes
    report = await audit_of(forgery.export(tmp_path / "hall.jsonl"))
    assert any(words in each.what for each in report.problems), report.problems
