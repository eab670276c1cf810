"""Takes the README's pictures of a real hall: `make screenshots`."""

import asyncio
import base64
import tempfile

from playwright.async_api import async_playwright

from tests.support.browser import Tabs, click_square, launch, shown
from tests.support.folders import ROOT
from tests.support.hall import HallProcess, Visitors, eventually, start_match

FOLDER = ROOT / "docs" / "pictures"
ITALIAN_GAME = "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 c2c3 g8f6 d2d4 e5d4 c3d4 c5b4"
PLAYERS = {"ann": "cat", "bob": "bear", "cyd": "dog", "dee": "dragon", "eli": "crab", "fay": "chick"}
PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}
PHONES_IN_A_ROW = """<style>
  body { margin: 0; height: 100vh; background: #3b4350 }
  body { display: flex; gap: 36px; justify-content: center; align-items: center }
  img { border: 5px solid #000; border-radius: 22px }
</style>"""


async def players_named(hall, names):
    """New players, with no seat elsewhere, so that no bar calls them away."""
    return [await hall.player(name) for name in names.split()]


async def front_page(tabs, hall):
    hosts = await players_named(hall, "hal ida joy")
    for host, game, stake in zip(hosts, ("truco", "reversi", "ludo"), (50, 20, 0), strict=True):
        await host.open_table(game, stake)
    page = await tabs.open(color_scheme="dark")
    await page.get_by_text(hosts[-1].username).first.wait_for()
    return page


async def tournament(tabs, hall):
    """A Swiss of eight, in its third round."""
    players = await players_named(hall, "maya noah olga pablo quinn rosa sam tara")
    by_name, events = {player.username: player for player in players}, players[0].tournaments
    terms = {"entry": 50, "prizes": [50, 30, 20], "rounds": 4, "round_pause": "0s"}
    event = await events.create("Friday blitz", "chess", "swiss", options={"clock": "5m+3s"}, **terms)
    for player in players:
        await player.tournaments.join(event.id)
    await events.start(event.id)

    async def pairings_of(number):
        async def opened():
            rounds = (await events.get(event.id)).rounds
            pairings = rounds[number].pairings if len(rounds) > number else []
            return all(pairing.match for pairing in pairings) and pairings

        return await eventually(opened)

    for number in 0, 1:
        for board, pairing in enumerate(await pairings_of(number)):
            white, black = (by_name[name] for name in pairing.players)
            moves = [(white, "e2e4"), (black, "e7e5"), (white if board % 2 else black, "resign")]
            if board == 2:
                moves[2:] = [(white, "offer draw"), (black, "accept draw")]
            for player, move in moves:
                await player.move(pairing.match, move)
    await pairings_of(2)
    for player, line in (players[3], "Good luck, everybody"), (players[5], "Two rounds to go"):
        await player.tournaments.say(event.id, line)
    page = await tabs.open(f"#/tournaments/{event.id}", color_scheme="light")
    await page.get_by_text("Two rounds to go").wait_for()
    return page


async def phones(tabs, hall):
    """Three turns, side by side: chess on a clock, Uno and Generala."""
    rivals = await players_named(hall, "kim lou")
    chess = await start_match(rivals, "chess", stake=100, options={"clock": "10m+5s"})
    now = await rivals[0].match(chess)
    for move in ITALIAN_GAME.split():
        now = await rivals[now.to_act[0]].move(chess, move)
    pictures = [await turn_on_a_phone(tabs, rivals, chess, "light", square="b1")]

    slow = {"turn_time": "2m"}
    friends = await players_named(hall, "uma vic wes")
    uno = await start_match(friends, "uno", options=slow)
    pictures.append(await turn_on_a_phone(tabs, friends, uno, "dark"))

    friends = await players_named(hall, "yara zed")
    generala = await start_match(friends, "generala", options=slow)
    await friends[(await friends[0].match(generala)).to_act[0]].move(generala, "throw")
    pictures.append(await turn_on_a_phone(tabs, friends, generala, "light"))

    page = await tabs.open(None)
    images = (f'<img src="data:image/png;base64,{base64.b64encode(each).decode()}">' for each in pictures)
    await page.set_content(PHONES_IN_A_ROW + "".join(images))
    return page


async def turn_on_a_phone(tabs, players, match, theme, square=None):
    now = await players[0].match(match)
    page = await tabs.open(f"#/matches/{match}", players[now.to_act[0]], color_scheme=theme, **PHONE)
    await shown(page, now.version)
    if square:
        await click_square(page, square)
    await page.wait_for_load_state("networkidle")
    return await page.screenshot()


async def poker_room(tabs, hall):
    by_name = {name: hall.client() for name in PLAYERS}
    for name, player in by_name.items():
        await player.sign_up(name, "a password", avatar=PLAYERS[name])
    for player in by_name.values():
        await player.room_move("MonteCarlo", "sit")

    async def somebody_bets_on_a_full_flop():
        now = await hall.spectator.room("MonteCarlo")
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
    scenes = {"poker": poker_room, "tournament": tournament, "hall": front_page, "phones": phones}
    async with async_playwright() as playwright:
        tabs = Tabs(await launch(playwright), url)
        for name, scene in scenes.items():
            page = await scene(tabs, hall)
            await page.wait_for_load_state("networkidle")
            await page.screenshot(path=FOLDER / f"{name}.jpg", quality=82)
            await page.close()
    await hall.close()
    assert not tabs.errors


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        HallProcess(folder, public_url="https://club.example.org") as process,
    ):
        asyncio.run(main(process.url))
