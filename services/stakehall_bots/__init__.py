"""The bots: plays for every bot that has a hold in an open escrow. It stores nothing."""

from stakehall_bots.service import run

__all__ = ["run"]
