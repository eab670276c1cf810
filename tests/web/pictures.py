"""Takes the README's pictures of a real hall: `make screenshots`."""

import asyncio
import tempfile

from playwright.async_api import async_playwright

from tests.support.browser import Tabs, click_square, launch, shown
from tests.support.folders import ROOT
from tests.support.hall import HallProcess, Visitors, eventually, start_match

FOLDER = ROOT / "docs" / "pictures"
ITALIAN_GAME = "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 c2c3 g8f6 d2d4 e5d4 c3d4 c5b4"
PLAYERS = {"ann": "cat", "bob": "bear", "cyd": "dog", "dee": "dragon", "eli": "crab", "fay": "chick"}


async def front_page(tabs, players):
    for host, game, stake in zip(players[1:], ("truco", "reversi", "ludo"), (50, 20, 0), strict=False):
        await host.open_table(game, stake)
    page = await tabs.open(color_scheme="dark")
    await page.get_by_text(players[3].username).first.wait_for()
    return page


async def chess(tabs, players):
    match = await start_match(players[:2], "chess", stake=100)
    now = await players[0].match(match)
    for move in ITALIAN_GAME.split():
        now = await players[now.to_act[0]].move(match, move)
    page = await tabs.open(f"#/matches/{match}", players[now.to_act[0]], color_scheme="light")
    await shown(page, now.version)
    await click_square(page, "b1")
    return page


async def poker_room(tabs, players):
    by_name = {player.username: player for player in players}
    for player in players:
        await player.room_move("MonteCarlo", "sit")

    async def somebody_bets_on_a_full_flop():
        now = await players[0].room("MonteCarlo")
        if not now.to_act:
            return None
        player, hand = by_name[now.players[now.to_act[0]]], now.view["hand"]
        legal = (await player.room("MonteCarlo")).legal
        if hand["number"] > 1 and hand["board"] and "call" in legal:
            return player
        move = "fold" if hand["number"] == 1 else "raise 40" if hand["board"] else legal[1]
        await player.room_move("MonteCarlo", move)
        return None

    player = await eventually(somebody_bets_on_a_full_flop)
    page = await tabs.open("#MonteCarlo", player, color_scheme="dark")
    await shown(page, (await player.room("MonteCarlo")).version)
    await page.get_by_role("tab", name="Game info").click()
    return page


async def main(url):
    hall = Visitors(url)
    players = [hall.client() for _ in PLAYERS]
    for player, (name, avatar) in zip(players, PLAYERS.items(), strict=True):
        await player.sign_up(name, "a password", avatar=avatar)
    async with async_playwright() as playwright:
        tabs = Tabs(await launch(playwright), url)
        for name, scene in (("poker", poker_room), ("hall", front_page), ("chess", chess)):
            page = await scene(tabs, players if name == "poker" else await _others(hall, name))
            await page.wait_for_load_state("networkidle")
            await page.screenshot(path=FOLDER / f"{name}.png")
    await hall.close()
    assert not tabs.errors


async def _others(hall, scene):
    """Players with no seat elsewhere, so that no bar calls them away."""
    names = {"hall": ("gus", "hal", "ida", "joy"), "chess": ("kim", "lou")}[scene]
    return [await hall.player(name) for name in names]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, HallProcess(folder) as process:
        asyncio.run(main(process.url))
