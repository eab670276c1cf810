"""Signed notes for tests: the specification's example, and a paper hall's receipts."""

from stakehall.messages.base import Head
from stakehall.messages.records.commits import Commit
from stakehall.signing.notes import NoteSigner
from stakehall.signing.receipts import hand_receipt, match_receipt, write_receipt

# The example in c2sp.org/signed-note.
EXAMPLE_KEY = "example.com/foo+530d903a+AekyeRrm56hApGFkyQR4ZCbV54Id2LKaANYcrnKv3U2k"
EXAMPLE_NOTE = (
    "This is an example message.\n\n— example.com/foo "
    "Uw2QOkn8srV1yJGh2VYRlL1Tnagv1YEq6TfXppzi2ONncAlTgK7Ztg1ERYNZXsYjOBH3mFXmRKuwHjG1Yu72IneyaQM=\n"
)

HALL, STRANGER = NoteSigner(bytes(32)), NoteSigner(b"\x01" * 32)


def receipt_of(paper, referee, hand=None, signer=HALL, **changes):
    log = [(Commit.decode(stored.data), Head().after(stored.data).hash) for stored in paper.log(referee)]
    if hand:
        ends = (hand_receipt(referee.match_id, *each) for each in log if each[0].hand == hand)
        fields = next(filter(None, ends))
    else:
        fields = match_receipt(referee.opened, log[-1][0], referee.head)
    return signer.sign(write_receipt(fields | changes))
