import json
import re

import pytest
from typer.testing import CliRunner

from stakehall.exports.download import MAX_VALUES
from stakehall.local.errors import LocalError
from stakehall.messages.base import Unreadable
from stakehall.messages.records.commits import Expired
from stakehall_cli.main import app
from tests.support.deals import PledgedMatch
from tests.support.paper import PaperHall
from tests.support.sealed_tables import SealedMatch


def download_of(game, *, is_over=True):
    paper = PaperHall()
    paper.watchers = ("bob",)
    return paper.download(paper.play(game) if is_over else paper.open(game), "bob").encode()


@pytest.fixture
def verify(tmp_path):
    def verify(data, *arguments):
        (file := tmp_path / "match.json").write_bytes(data)
        return CliRunner().invoke(app, ["verify", str(file), *arguments], catch_exceptions=False)

    return verify


@pytest.mark.parametrize(
    ("game", "is_over", "status", "words"),
    [
        ("high_card", True, 0, "lead to all"),
        ("ludo", False, 3, "NOT PROVEN"),
        ("dice_duel", True, 0, "lead to all"),
        ("poker", False, 0, "the 2 cards"),
        ("chess", False, 0, "no deal to prove"),
        ("rock_paper_scissors", True, 0, "no deal to prove"),
    ],
)
def test_the_exit_status_says_whether_the_deal_is_proven(verify, game, is_over, status, words):
    result = verify(download_of(game, is_over=is_over))
    assert (result.exit_code, words in result.output) == (status, True)


def test_the_first_line_says_what_the_kept_commitment_and_pledge_prove(verify):
    match = PledgedMatch("twenty_one").reveal().end()
    data, commitment = match.download(1).encode(), ("--commitment", match.referee.commitment)
    for arguments, status, line in [
        ((*commitment, "--pledge", match.pledges[1].upper()), 0, "PROVEN: "),
        (commitment, 0, "NOT PROVEN: .* checked only against itself"),
        ((*commitment, "--pledge", match.pledges[0]), 1, "FAILED: the pledge"),
    ]:
        result = verify(data, *arguments)
        assert (result.exit_code, bool(re.match(line, result.output))) == (status, True)
    result = verify(PledgedMatch("uno").reveal(1).commit(Expired()).end().download(1).encode())
    assert (result.exit_code, result.output.startswith("NOT PROVEN: a player was left out")) == (3, True)


@pytest.mark.parametrize("option", ["--commitment", "--pledge"])
def test_a_hash_that_was_cut_short_is_refused_and_the_hall_is_not_blamed(verify, option):
    data = download_of("dice_duel")
    with pytest.raises(LocalError, match=f"{option}: that is not 64 hex digits"):
        verify(data, option, "0" * 63)
    assert verify(data, option, "").output == verify(data).output


def test_whoever_gives_only_the_first_hands_seal_and_pledge_is_told_to_give_the_others(verify):
    download = SealedMatch("poker").play(2).download("ann")
    first = download.steps[0]
    kept = "--commitment", first.commitment, "--pledge", first.shuffle.pledges[first.seat]
    result = verify(download.encode(), *kept)
    assert (result.exit_code, "--pledge for every one" in result.output) == (0, True)


def test_a_failure_outranks_having_nothing_to_prove(verify):
    assert verify(download_of("chess", is_over=False), "--commitment", "0" * 64).exit_code == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_download_and_a_commitment_that_passed_through_windows_give_the_same(verify, encoding):
    data = download_of("dice_duel")
    download = json.loads(data)
    saved = json.dumps(download, indent=2).replace("\n", "\r\n").encode(encoding)
    result = verify(saved, "--commitment", f"\ufeff{download['steps'][0]['commitment']}\r")
    assert (result.exit_code, result.output) == (0, verify(data).output)


@pytest.mark.parametrize(
    ("steps", "cause"), [(2000, "steps.0.match is malformed"), (MAX_VALUES, "more than 2,000,000 values")]
)
def test_a_file_of_empty_steps_is_refused_at_the_first_or_before_it_is_read(verify, steps, cause):
    terms = json.dumps(json.loads(download_of("high_card"))["terms"])
    with pytest.raises(Unreadable, match=cause):
        verify(f'{{"terms": {terms}, "steps": [{"{}," * steps}{{}}]}}'.encode())


def test_a_file_that_is_not_json_is_refused_with_the_place(verify):
    with pytest.raises(Unreadable, match=r"is malformed JSON \(.* line 1 column 1"):
        verify(b"```json\n" + download_of("high_card"))
