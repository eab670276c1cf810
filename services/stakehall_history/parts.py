"""History has two parts. A replica keeps both, or only one if a core cannot keep up with both.

`statements` has statements, flags and the index of the past. `scores` has past matches, scores and ratings.
"""

from collections.abc import Iterable, Sequence

from stakehall.messages.records.ledger import Entry
from stakehall.settings.model import HistoryPart
from stakehall_history.database import Database
from stakehall_history.rows import Row
from stakehall_history.score_tally import ScoreTally
from stakehall_history.statement_tally import StatementTally
from stakehall_history.tally import SharedTally


def rows_after(
    entries: Iterable[Entry], database: Database, parts: Sequence[HistoryPart]
) -> list[Sequence[Row]]:
    """Those that the entries add or change, a table at a time."""
    shared = SharedTally([entry for entry in entries if not entry.declined], database)
    tallies: list[SharedTally | StatementTally | ScoreTally] = [shared]
    if "statements" in parts:
        tallies.append(StatementTally(shared, database))
    if "scores" in parts:  # last, since it unrates a match that ends idle, and transfers count that one
        tallies.append(ScoreTally(shared, database))
    for entry, match in shared.steps:
        for tally in tallies:
            tally.take(entry, match)
    return [rows for tally in tallies for rows in tally.rows()]
