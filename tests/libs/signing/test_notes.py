import json
from base64 import b64decode

import pytest

from stakehall.messages.base import Head
from stakehall.signing.checkpoints import read_checkpoint, write_checkpoint
from stakehall.signing.notes import BadNote, NoteSigner, SignedNote, VerifierKey
from stakehall.signing.saved import notes_in, saved_text
from tests.support.folders import ROOT
from tests.support.notes import EXAMPLE_KEY, EXAMPLE_NOTE, HALL, STRANGER

RECEIPT = HALL.sign('stakehall receipt v1\nmatch 3-ab\nreason "line"\n')


def test_the_specifications_example_verifies():
    key, note = VerifierKey.parse(EXAMPLE_KEY), SignedNote.parse(EXAMPLE_NOTE)
    assert (key.name, key.id.hex(), str(key)) == ("example.com/foo", "530d903a", EXAMPLE_KEY)
    assert (note.text, note.signer(HALL.key, key)) == ("This is an example message.\n", key)


def test_a_signature_is_that_of_rfc_8032_and_follows_the_keys_id():
    """The key of the RFC's first test."""
    signer = NoteSigner(
        bytes.fromhex("9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60"), "a.b/c"
    )
    assert signer.key.public.hex() == "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a"
    start, _, signature = (note := signer.sign("one\n\ntwo\n")).rpartition(" ")
    assert (start, b64decode(signature)[:4]) == ("one\n\ntwo\n\n— a.b/c", signer.key.id)
    assert SignedNote.parse(note).signer(signer.key)


def test_signatures_of_other_keys_are_ignored():
    other = STRANGER.sign("This is an example message.\n").rpartition("\n\n")[2]
    assert SignedNote.parse(EXAMPLE_NOTE + other).signer(VerifierKey.parse(EXAMPLE_KEY))
    with pytest.raises(BadNote, match="signed by another key"):
        SignedNote.parse(EXAMPLE_NOTE).signer(HALL.key)


def test_no_changed_letter_of_a_note_or_of_its_key_passes():
    key = VerifierKey.parse(EXAMPLE_KEY)
    for place in range(len(EXAMPLE_NOTE)):
        with pytest.raises(BadNote):
            SignedNote.parse(
                EXAMPLE_NOTE[:place] + "7" * (EXAMPLE_NOTE[place] != "7") + EXAMPLE_NOTE[place + 1 :]
            ).signer(key)
    for place in range(len(EXAMPLE_KEY)):
        with pytest.raises(BadNote):
            VerifierKey.parse(
                EXAMPLE_KEY[:place] + "X" * (EXAMPLE_KEY[place] != "X") + EXAMPLE_KEY[place + 1 :]
            )


@pytest.mark.parametrize("head", [Head(), Head().after(b"x")])
def test_a_checkpoint_reads_back(head):
    assert read_checkpoint(write_checkpoint("origin", head)) == head


@pytest.mark.parametrize(
    "data",
    [
        RECEIPT.encode(),
        RECEIPT.rstrip().encode("utf-8-sig"),
        RECEIPT.replace("\n", "\r\n").encode("utf-16"),
        RECEIPT.replace("\n", "\r").encode("cp1252"),
        RECEIPT.encode().decode("cp437").encode("utf-16"),
        ("Here it is:\n\n" + RECEIPT.replace("\n", " \n\n    ") + "\nAnn").encode(),
        json.dumps(RECEIPT).encode(),
    ],
)
def test_a_saved_note_is_found_however_it_was_saved(data, tmp_path):
    (tmp_path / "saved").write_bytes(data)
    assert notes_in(saved_text(tmp_path / "saved")) == [SignedNote.parse(RECEIPT)]


@pytest.mark.parametrize("broken", [RECEIPT[:-9] + "\n", RECEIPT[1:]])
def test_a_broken_note_is_never_passed_over(broken):
    for text in broken + RECEIPT, RECEIPT + broken:
        with pytest.raises(BadNote):
            notes_in(text)


def test_the_manuals_example_verifies():
    page = (ROOT / "docs/signatures.md").read_text()
    [note] = notes_in(page)
    assert f"`{note.signer(HALL.key)}`" in page
