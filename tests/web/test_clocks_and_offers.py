"""Two people at one board, on small phones: clocks, premoves, draws and takebacks."""

import re

import pytest
from playwright.async_api import expect

from tests.support.browser import assert_accessible, look_over, press, shown
from tests.support.hall import start_match
from tests.support.phone import (
    CLOCK,
    assert_in_view,
    assert_in_view_on_every_phone,
    open_on_phone,
    tap,
    tap_action,
    tap_square,
)

FRIENDLY = {"clock": "10m", "first": "host", "rated": False}
IN_A_TURN = [".grid", CLOCK, ".offers button"]


async def chess(hall, tabs, options, opening="", **blacks):
    """The match, White and Black, and then their pages."""
    players = await hall.players(2)
    match = await start_match(players, "chess", 0, options=options)
    for number, move in enumerate(opening.split()):
        await players[number % 2].move(match, move)
    route = f"#/matches/{match}"
    pages = (
        await open_on_phone(tabs, route, players[0]),
        await open_on_phone(tabs, route, players[1], **blacks),
    )
    return match, players, pages


async def tap_move(page, move):
    await tap_square(page, move[:2])
    await tap_square(page, move[2:4])
    if move[4:]:
        await tap_action(page, move[4:])


def tap_offer(page, move):
    return tap(page, f'[data-offer="{move}"]')


def stands(page, square, piece):
    return expect(page.locator(f'[data-square="{square}"]')).to_have_accessible_name(f"{square}, {piece}")


async def test_a_premove_is_shown_cancelled_dropped_if_illegal_and_played_at_once(hall, tabs):
    match, (_, bob), (white, black) = await chess(hall, tabs, FRIENDLY)
    marked = black.locator(".premove")
    place = await black.locator(".grid").bounding_box()
    await tap_move(black, "e7e5")
    await expect(marked).to_have_count(2)
    await expect(black.locator(".board-notice")).to_contain_text("Premove: e7")
    assert await black.locator(".grid").bounding_box() == pytest.approx(place, abs=1)
    await assert_in_view_on_every_phone(black, IN_A_TURN, "premove")
    await tap(black, ".grid")
    await expect(marked).to_have_count(0)

    await tap_move(black, "d7d5")
    await tap_move(white, "e2e4")
    await stands(white, "d5", "black pawn")
    await tap_move(black, "d8d5")  # onto its own pawn, in case that is taken
    await tap_move(white, "b1c3")
    await expect(black.locator(".board-notice")).to_have_text("Your premove is not legal.")
    await expect(marked).to_have_count(0)
    assert (await bob.match(match)).moves == 3

    await tap_move(black, "a7a6")
    await stands(black, "a6", "black pawn")
    await tap_move(black, "d8d5")
    await tap_move(white, "e4d5")
    await stands(white, "d5", "black queen")


async def test_a_premove_promotes_to_the_piece_that_was_chosen(hall, tabs):
    opening = "a2a4 b7b5 a4b5 a7a6 b5a6 h7h6 a6a7"
    match, (_, bob), (white, _) = await chess(hall, tabs, FRIENDLY, opening)
    await tap_move(white, "a7b8n")
    await expect(white.locator(".premove")).to_have_count(2)
    await bob.move(match, "h6h5")
    await stands(white, "b8", "white knight")


async def test_a_move_is_taken_back_and_a_draw_declined_and_then_agreed(hall, tabs):
    match, _, (white, black) = await chess(hall, tabs, FRIENDLY, "e2e4 e7e5", locale="es")
    await tap_move(white, "d1h5")
    await stands(white, "h5", "white queen")
    await tap_move(white, "h5e5")
    await tap_offer(white, "offer takeback")
    await expect(black.locator(".offer-words")).to_have_text("¿Le dejas deshacer?")
    await assert_in_view_on_every_phone(black, [*IN_A_TURN, ".offer-words"], "asked-to-take-back")
    await assert_accessible(black)
    await tap_offer(black, "accept takeback")
    await stands(white, "d1", "white queen")
    await stands(black, "d1", "dama blanca")
    await expect(white.locator(".premove")).to_have_count(0)
    await expect(white.locator(".log [data-undone]")).to_have_text([re.compile("from d1 to h5")])

    await tap_offer(white, "offer draw")
    await expect(white.locator(".offer-words")).to_have_text("You have offered a draw")
    await tap_offer(black, "decline draw")
    await expect(white.locator(".board-notice")).to_have_text("The draw is declined.")
    await expect(white.locator('[data-offer="offer draw"]')).to_have_count(0)
    await assert_in_view_on_every_phone(black, IN_A_TURN, "offers")
    await tap_offer(black, "offer draw")
    await expect(white.locator(".offer-words")).to_have_text("Your rival offers a draw")
    await look_over(white, "offered-a-draw")
    await tap_offer(white, "accept draw")
    await expect(white.locator(".result")).to_contain_text("A draw by agreement")

    await white.goto(f"/#/matches/{match}/replay?step=4")
    await stands(white, "h5", "white queen")
    await expect(white.locator(".log [data-undone]")).to_have_count(0)
    await press(white, "Step forward")
    await stands(white, "h5", "empty")
    await expect(white.locator(".log [data-undone]")).to_have_count(1)


async def test_a_draw_is_claimed(hall, tabs):
    _, _, (white, _) = await chess(hall, tabs, FRIENDLY | {"draws": "claimed"}, "g1f3 g8f6 f3g1 f6g8 " * 2)
    await tap_offer(white, "claim draw")
    await expect(white.locator(".result")).to_contain_text("The same position three times")


async def test_a_clock_shows_tenths_near_its_end_and_its_flag_loses(hall, tabs):
    players = ann, bob = await hall.players(2)
    page = await open_on_phone(tabs, "#/", ann)
    match = await start_match(players, "chess", 0, options={"clock": "4s+1s", "first": "host"})
    await ann.move(match, "e2e4")
    await bob.move(match, "e7e5")
    await page.goto(f"/#/matches/{match}")
    await expect(page.locator(".result")).to_contain_text("Time ran out")
    await expect(page.locator(CLOCK)).to_have_text(["0:00.0", re.compile(r"^0:0\d\.\d$")])
    await assert_in_view(page, [CLOCK])


@pytest.mark.parametrize(
    "game",
    [
        "reversi",
        "checkers",
        *(
            pytest.param(game, marks=pytest.mark.long)
            for game in ("tictactoe", "four_in_a_row", "gomoku", "dots_and_boxes")
        ),
    ],
)
async def test_a_takeback_leaves_the_board_as_it_was(hall, tabs, game):
    players = ann, bob = await hall.players(2)
    match = await start_match(players, game, 0, options=FRIENDLY)
    page = await open_on_phone(tabs, f"#/matches/{match}", ann)
    # Only what the eye sees: the order of classes, and of attributes, is the page's own affair.
    looks = """() => [...document.querySelectorAll(".board *")].map((one) =>
        [one.ariaLabel, one.ariaDisabled, [...one.classList].sort(), Object.entries(one.dataset).sort()])"""
    await shown(page, (await ann.match(match)).version)
    before = await page.evaluate(looks)
    for player in players:
        await player.move(match, (await player.match(match)).legal[0])
    await tap_offer(page, "offer takeback")
    await expect(page.locator(".offer-words")).to_be_visible()
    assert await page.evaluate(looks) != before
    await shown(page, (await bob.move(match, "accept takeback")).version)
    assert await page.evaluate(looks) == before
    await expect(page.locator(".last-move")).to_contain_text("2 moves are taken back")
