"""History: past matches, statements and ratings, folded from LEDGER into a disposable SQLite file."""

from stakehall_history.service import run

__all__ = ["run"]
