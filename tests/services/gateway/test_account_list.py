"""The desk's list of accounts."""

from stakehall.service.context import now_ms
from tests.support.desk import FOR_A_MATCH
from tests.support.hall import PATIENCE_S, services_on, start_match


async def test_a_search_is_read_in_pages_with_each_accounts_chips(hall):
    players = [await hall.player(f"Listed-{letter}") for letter in "abcde"]
    match = await start_match(players[:2], stake=30)
    await hall.admin.request(
        "POST", "/v1/admin/bans", {"player": "listed-e", "minutes": 1, "account_only": True}
    )

    pages = [await hall.admin.accounts(search=" LISTED-", limit=2)]
    while pages[-1]["next"]:
        pages.append(await hall.admin.accounts(search="listed-", limit=2, before=pages[-1]["next"]))

    rows = [row for page in pages for row in page["accounts"]]
    assert [(len(page["accounts"]), page["matching"]) for page in pages] == [(2, 5), (2, 5), (1, 5)]
    assert [(row["username"][-1], row["available"], row["held"], row["banned"]) for row in rows] == [
        ("e", 1000, 0, True),
        ("d", 1000, 0, False),
        ("c", 1000, 0, False),
        ("b", 970, 30, False),
        ("a", 970, 30, False),
    ]
    assert await hall.admin.accounts(search=".*") == {"accounts": [], "matching": 0, "next": None}
    await players[0].move(match, "resign")


async def test_a_last_visit_is_the_last_use_of_a_token_and_outlasts_a_restart(
    nats_url, tmp_path, monkeypatch
):
    monkeypatch.setattr("stakehall_gateway.accounts.visits._FINISH_S", PATIENCE_S)
    async with services_on(nats_url, tmp_path, FOR_A_MATCH) as (services, hall):
        ann, _ = await hall.player("ann"), await hall.player("never")

        async def visits():
            return {row["username"]: row["last_visit"] for row in (await hall.admin.accounts())["accounts"]}

        before = now_ms()
        await ann.games()
        seen = await visits()
        assert seen["never"] is None
        assert before <= seen["ann"] <= now_ms()

        await services.stop("gateway")
        await services.start("gateway")
        assert await visits() == seen
