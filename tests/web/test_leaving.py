"""Time-outs, absence and being out of a match, as the board tells them."""

from playwright.async_api import expect

from tests.support.browser import assert_accessible, look_over, press, shown
from tests.support.fed_page import page_fed_by_the_test
from tests.support.phone import CLOCK, CONTROLS, assert_in_view_on_every_phone, open_on_phone


async def test_an_automatic_move_and_an_absence_are_said_by_the_board(hall, tabs):
    match, mover = await hall.match_and_mover()
    page, frame, step = await page_fed_by_the_test(tabs, match, mover)
    mine, theirs, notice = frame["seat"], 1 - frame["seat"], page.locator(".room-centre .board-notice")
    rival = frame["players"][theirs]

    await step({"type": "automatic", "seat": theirs})
    await expect(notice).to_have_text(f"Time ran out: an automatic move for {rival}.")
    await step({"type": "automatic", "seat": theirs}, {"type": "absent", "seat": theirs}, absent=[theirs])
    await expect(notice).to_have_text(f"{rival} is absent.")
    await expect(page.locator(f'[data-seat="{theirs}"]')).to_contain_text("Absent")
    await step({"type": "returned", "seat": theirs}, absent=[])
    await expect(notice).to_have_text(f"{rival} is back.")

    await step({"type": "automatic", "seat": mine})
    await expect(notice).to_have_text("Time ran out: a move was made for you.")
    await step({"type": "automatic", "seat": mine}, {"type": "absent", "seat": mine}, absent=[mine])
    await expect(notice).to_have_text("You are absent. Make a move to come back.")
    await assert_in_view_on_every_phone(page, [CONTROLS, CLOCK], "absent")
    await assert_accessible(page)


async def test_a_player_who_is_knocked_out_is_told_so_and_cannot_resign(hall, tabs):
    match, players = await hall.match("liars_dice", seats=3)
    page, frame, step = await page_fed_by_the_test(tabs, match, players[0])
    await step(out=[frame["seat"]], legal=[])
    await expect(page.get_by_role("heading", name="You are out")).to_be_in_viewport()
    await expect(page.get_by_role("button", name="Resign")).to_be_hidden()


async def test_a_player_who_resigns_a_match_of_three_is_let_go_to_a_next_game(hall, tabs):
    match, players = await hall.match("ludo", seats=3)
    page = await open_on_phone(tabs, f"#/matches/{match}", players[0])
    await press(page, "Resign")
    await press(page.get_by_role("dialog"), "Resign")
    for _ in range(2):
        await expect(page.get_by_role("heading", name="You resigned")).to_be_in_viewport()
        await expect(page.get_by_role("button", name="Resign")).to_be_hidden()
        await page.reload()
    await shown(page, 0)
    await assert_in_view_on_every_phone(page, [".out-card a"], "resigned")
    await look_over(page, "resigned")
    await assert_accessible(page)

    await page.get_by_role("link", name="New game").click()
    await page.get_by_role("button", name="Play a bot").wait_for()
    await expect(page.locator(".calls li")).to_have_count(0)
    await page.get_by_role("button", name="Play a bot").click()
    await page.locator(f'.board[data-match]:not([data-match="{match}"])').wait_for()


async def test_the_question_of_resigning_goes_when_the_match_ends(hall, tabs):
    match, players = await hall.match()
    page = await tabs.open(f"#/matches/{match}", players[0])
    await press(page, "Resign")
    await page.get_by_role("dialog").wait_for()
    await players[1].move(match, "resign")
    await expect(page.locator(".result h2")).to_have_text("You win")
    await expect(page.get_by_role("dialog")).to_have_count(0)
