import asyncio

from stakehall.messages.calls.wallet import Book, BookOnce, SentRequest
from stakehall.messages.records.stakes import (
    Granted,
    MatchProposed,
    WalletRequest,
    account_subject,
    match_subject,
)
from tests.support.hall import Services, eventually, stakehall


async def test_status_tells_of_missing_services_and_of_an_escrow_that_is_overdue(
    nats_url, tmp_path, monkeypatch
):
    monkeypatch.setattr("stakehall_clock.core.OVERDUE_MS", 0)
    grant = BookOnce(subject=account_subject("ann"), request=Granted(player="ann", chips=100))
    proposal = MatchProposed(game="chess", table="t", players=("ann",), stake=40, fee_bps=0, options={})
    sent = SentRequest(
        match_subject("3-stuck"), WalletRequest(n=1, at=1, request=proposal).encode().decode(), 0
    )
    services = Services(nats_url, tmp_path)
    services.settings = services.settings.model_copy(update={"history_part": "scores"})
    await services.start("wallet", "clock", "history")
    try:
        bus = services.contexts["wallet"].bus
        await bus.call(grant, 30)
        await bus.call(Book(sender="lobby", first=1, booked=0, batch=0, requests=[sent]), 30)

        async def report():
            done = await asyncio.to_thread(stakehall, "status", "--nats", nats_url)
            return "1 overdue" in done.stdout and done

        done = await eventually(report)
    finally:
        await services.close()

    assert done.returncode == 1
    assert "Escrows: 1 open, holding 40 chips; 1 overdue" in done.stdout
    assert "Problem: the escrow of 3-stuck is overdue: " in done.stdout
    assert "Problem: no table is running" in done.stdout
    assert "Problem: no history replica keeps statements" in done.stdout
    assert "keeps scores" not in done.stdout
