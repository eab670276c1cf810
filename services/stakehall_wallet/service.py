"""Runs the core in the shell."""

from stakehall.service.context import Context
from stakehall.service.shell import run_cores
from stakehall_wallet.core import WalletCore


async def run(context: Context) -> None:
    await run_cores(context, "wallet", WalletCore)
