"""History: past matches, statements, ratings and flags, folded from LEDGER into a disposable SQLite file."""
