"""What a hall has stored, read straight from its streams."""

from stakehall.log import Chain
from stakehall.store import layout
from stakehall.messages.names import partition_of
from stakehall.messages.records import ledger
from stakehall.messages.records.commits import Commit, commit_subject
from stakehall.messages.records.ledger import Batch


def match_log(link, match):
    return Chain(layout.matches(link, partition_of(match)), commit_subject(match), Commit)


async def commits_of(link, match):
    return [commit async for commit, _ in match_log(link, match).records()]


async def entries_of(link, match=None):
    batches = Chain(layout.ledger(link), ledger.SUBJECT, Batch).records()
    return [entry async for batch, _ in batches for entry in batch.entries if match in (None, entry.match)]
