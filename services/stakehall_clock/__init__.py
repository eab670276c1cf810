"""The clock: ticks every open escrow until it closes. It stores nothing."""

from stakehall_clock.service import run

__all__ = ["run"]
