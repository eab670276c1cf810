import asyncio

from stakehall.messages.records.stakes import (
    Granted,
    MatchProposed,
    WalletRequest,
    account_subject,
    match_subject,
)
from stakehall.store import layout
from tests.support.hall import Services, eventually, stakehall


async def test_status_tells_of_missing_services_and_of_an_escrow_that_is_overdue(nats_url, tmp_path):
    proposal = MatchProposed(game="chess", table="t", players=("ann",), stake=40, fee_bps=0, options={})
    requests = {account_subject("ann"): Granted(player="ann", chips=100), match_subject("3-stuck"): proposal}
    services = Services(nats_url, tmp_path)
    await services.start("wallet")
    try:
        connection = services.contexts["wallet"].connection
        for stream in (layout.stakes(connection), layout.ledger(connection), layout.matches(connection, 3)):
            await stream.ensure()
        for subject, request in requests.items():
            await layout.stakes(connection).append(
                subject, WalletRequest(n=1, at=1, prev="", request=request).encode(), 0
            )

        async def report():
            done = await asyncio.to_thread(stakehall, "status", "--nats", nats_url)
            return "1 open" in done.stdout and done

        done = await eventually(report)
    finally:
        await services.close()

    assert done.returncode == 1
    assert "Escrows: 1 open, holding 40 chips; 1 overdue" in done.stdout
    assert "Problem: the escrow of 3-stuck is overdue: its match was never opened" in done.stdout
    assert "Problem: no table is running" in done.stdout
