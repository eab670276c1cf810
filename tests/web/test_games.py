import pytest
from playwright.async_api import expect

from tests.support.browser import assert_accessible, look_over, may_need_no_clicks, play_by_clicking
from tests.web.games import GAMES, driver_of


@pytest.mark.parametrize("game", GAMES)
async def test_a_game_is_played_to_its_end_by_clicking_its_board(game, hall, tabs):
    driver = driver_of(game)
    match, players = await hall.match(game, seats=getattr(driver, "SEATS", 2))
    while hasattr(driver, "is_dead_deal") and driver.is_dead_deal(await players[0].match(match)):
        match, players = await hall.match(game, seats=len(players))
    page = await tabs.open(f"#/matches/{match}", players[0])

    async def midway():
        await look_over(page, game)
        await assert_accessible(page)

    last, clicks = await play_by_clicking(page, match, players, driver, midway)

    assert last.state == "ended"
    assert clicks or may_need_no_clicks(driver)
    winners = last.result.winners
    verdict = "won" if last.seat in winners else "lost" if winners else "draw"
    await expect(page.locator(".result")).to_have_attribute("data-verdict", verdict)
