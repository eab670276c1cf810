"""What a hall has stored, read straight from its journals."""

from stakehall.messages.names import partition_of
from stakehall.messages.records.commits import MATCH_KEY, Commit
from stakehall.messages.records.ledger import BATCH_KEY, Batch
from stakehall.messages.records.pages import LEDGER, table_journal
from stakehall.store.journal import Journal


async def records_of(connection, journal, key):
    """The bytes of each record with that key."""
    batches = Journal(connection, journal).read_on()
    return [record.data async for pages in batches for page in pages for record in page.records_of(key)]


async def commits_of(connection, match):
    log = await records_of(connection, table_journal(partition_of(match)), MATCH_KEY + match)
    return [Commit.decode(data) for data in log]


async def entries_of(connection, match=None):
    batches = map(Batch.decode, await records_of(connection, LEDGER, BATCH_KEY))
    return [entry for batch in batches for entry in batch.entries if match in (None, entry.match)]
