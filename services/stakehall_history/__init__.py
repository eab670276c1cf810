"""History: past matches, statements and ratings, folded from LEDGER into a disposable SQLite file."""
