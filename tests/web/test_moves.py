"""What holds for every move, whatever the game."""

from playwright.async_api import expect

from tests.support.browser import click_square, shown
from tests.support.phone import double_tap, open_on_phone, tap, tap_square

NOTICE = ".board-notice"


async def at_the_first_turn(hall, tabs, game, **table):
    match, players = await hall.match(game, **table)
    mover = players[(await hall.spectator.match(match)).to_act[0]]
    page = await open_on_phone(tabs, f"#/matches/{match}", mover)
    await shown(page, 0)
    return page, match, mover


async def moves_made(page, match, player):
    await page.locator(".board:not([aria-busy])").wait_for()
    return (await player.match(match)).moves


async def test_a_double_tap_makes_one_move_and_a_later_tap_another(hall, tabs):
    page, match, mover = await at_the_first_turn(hall, tabs, "battleship")
    version, button = (await mover.match(match)).version, '[data-action="shuffle"]'
    await double_tap(page, button, lambda: shown(page, version + 1))
    assert await moves_made(page, match, mover) == 1
    await tap(page, button)
    assert await moves_made(page, match, mover) == 2


async def test_a_key_that_is_held_down_makes_one_move(hall, tabs):
    page, match, mover = await at_the_first_turn(hall, tabs, "battleship")
    await page.locator('[data-action="shuffle"]').focus()
    for _ in range(2):
        await page.keyboard.down("Enter")
        assert await moves_made(page, match, mover) == 1


async def test_two_tiles_side_by_side_are_turned_with_no_wait_between(hall, tabs):
    page, match, mover = await at_the_first_turn(hall, tabs, "memory")
    await page.clock.install()
    await page.clock.pause_at(await page.evaluate("Date.now() / 1000 + 3"))
    for made, square in enumerate(("a1", "b1"), 1):
        await tap_square(page, square)
        assert await moves_made(page, match, mover) == made


async def test_a_move_made_offline_is_shown_as_waiting_and_a_second_is_turned_down_in_words(hall, tabs):
    match, players = await hall.match("chess")
    white = players[(await hall.spectator.match(match)).to_act[0]]
    page, held = await tabs.open(None, white), []

    def hold_moves_back(wire):
        server = wire.connect_to_server()
        wire.on_message(
            lambda frame: held.append((server, frame)) if '"move"' in frame else server.send(frame)
        )

    await page.route_web_socket("**/v1/ws", hold_moves_back)
    await page.goto(f"/#/matches/{match}")
    for square in ("f2", "f3"):
        await click_square(page, square)
    await expect(page.locator(NOTICE)).to_have_text("Waiting to be sent: f2f3")
    for square in ("e2", "e4"):
        await click_square(page, square)
    await expect(page.locator(NOTICE)).to_have_text("One move at a time. Still waiting: f2f3")
    await expect(page.locator("[data-waiting]")).to_have_attribute("data-square", "f3")

    [(server, frame)] = held
    server.send(frame)
    await expect(page.locator('[data-square="f3"]')).to_have_accessible_name("f3, white pawn")
    await expect(page.locator(f"{NOTICE}:not(:empty), [data-waiting]")).to_have_count(0)
