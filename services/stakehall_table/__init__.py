"""The table service: a cache over the match logs, which stores each step before anyone hears of it."""

from stakehall_table.service import run

__all__ = ["run"]
