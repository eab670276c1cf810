from tests.support.node import call_each
from tests.support.notes import EXAMPLE_KEY, EXAMPLE_NOTE, HALL, STRANGER, receipt_of
from tests.support.paper import PaperHall


def test_the_page_verifies_the_specifications_example_and_no_changed_copy():
    changed = [
        [EXAMPLE_NOTE.replace("example message", "example massage"), EXAMPLE_KEY],
        [EXAMPLE_NOTE.replace("Ztg1", "Ztg2"), EXAMPLE_KEY],
        [EXAMPLE_NOTE, EXAMPLE_KEY.replace("Aeky", "Aekz")],
        [EXAMPLE_NOTE, str(HALL.key)],
        [EXAMPLE_NOTE, ""],
        ["", EXAMPLE_KEY],
    ]
    found = call_each("proof/notes.js", "signedText", [[EXAMPLE_NOTE, EXAMPLE_KEY], *changed])
    assert found == ["This is an example message.\n", *[None] * len(changed)]


def test_the_page_takes_only_a_receipt_for_the_result_that_it_saw():
    paper = PaperHall()
    referee = paper.move(paper.open(stake=100), "ann", "resign")
    seen = {"match": referee.match_id, "winners": [1], "payouts": [0, 190]}
    changes = [
        {},
        {"signer": STRANGER},
        {"match": "0-a"},
        {"result": "drawn"},
        {"payouts": "0 9"},
        {"hash": "-"},
    ]
    calls = [[receipt_of(paper, referee, **change), str(HALL.key), seen] for change in changes]
    assert call_each("proof/notes.js", "isReceiptFor", calls) == [True, *[False] * 5]
