"""The wallet: reads STAKES and writes LEDGER. One replica works, and the others stand by."""

from stakehall_wallet.service import run

__all__ = ["run"]
