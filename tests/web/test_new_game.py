"""The game that `stakehall new-game` writes, on the page."""

from playwright.async_api import expect

from stakehall_cli.commands.new_game import new_game
from tests.support.browser import Tabs, assert_accessible, look_over, press
from tests.support.hall import HallProcess, Visitors


async def test_it_is_played_for_a_stake_and_its_deal_is_proven(browser, tmp_path):
    new_game("my_dice", tmp_path / "my-games")
    with HallProcess(tmp_path, "--modules", tmp_path / "my-games") as process:
        hall, tabs = Visitors(process.url), Tabs(browser, process.url)
        ann, bob = await hall.players(2)
        table = await bob.open_table("my_dice", stake=10, options={"turn_time": "1h", "rounds": 1})
        page = await tabs.open(f"#/tables/{table.id}", ann, "phone")
        await press(page, "Sit down")
        await expect(page.locator('.board .die:not([data-face="0"])')).to_have_count(1)
        await look_over(page, "new-game")
        await assert_accessible(page)

        await bob.move((await bob.table(table.id)).match, "throw")
        await press(page, "Throw again")
        await press(page, "Check and download")

        await expect(page.locator("dialog p").first).to_contain_text("Proven: the hall did not choose")
        await expect(page.locator('.board .die:not([data-face="0"])')).to_have_count(2)
        assert not tabs.errors
        await tabs.close()
        await hall.close()
