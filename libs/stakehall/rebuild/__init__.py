"""Writes a hall's journals afresh from its records. A migration and a repair both do that.

The records are gathered in `HallRecords`, `NewLedger` books them, `find_log_faults` holds the logs against
the ledger, and `write_journals` makes the pages.
"""
