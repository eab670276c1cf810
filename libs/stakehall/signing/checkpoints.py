"""The text of a signed checkpoint: the ledger's last batch, in the lines of c2sp.org/tlog-checkpoint."""

import hashlib
import re
from base64 import b64decode, b64encode

from stakehall.messages.base import Head
from stakehall.signing.notes import BadNote

_CHECKPOINT = re.compile(r"\S+\n(0|[1-9][0-9]{0,14})\n([A-Za-z0-9+/]{43}=)\n")


def write_checkpoint(origin: str, head: Head) -> str:
    """An empty ledger has the hash of nothing, as an empty log does there."""
    digest = bytes.fromhex(head.hash) if head.n else hashlib.sha256().digest()
    return f"{origin}\n{head.n}\n{b64encode(digest).decode()}\n"


def read_checkpoint(text: str) -> Head:
    """Raises BadNote."""
    if not (parts := _CHECKPOINT.fullmatch(text)):
        raise BadNote("it is not a checkpoint")
    return Head(int(parts[1]), b64decode(parts[2]).hex()) if int(parts[1]) else Head()
