"""Choosing a table's terms, reading them before sitting down, and games over days."""

import re

from playwright.async_api import expect

from stakehall.engine import Catalog
from stakehall.engine.terms.options import offered
from stakehall.texts import Library
from tests.support.browser import assert_accessible, look_over, press, shown
from tests.support.hall import start_match
from tests.support.phone import assert_in_view, open_on_phone

TYPED_CLOCK = "Or a clock for all your moves: another value"


def choose(page, group, name):
    return page.get_by_role("group", name=group).get_by_role("radio", name=name, exact=True).check()


def test_every_bundled_option_has_a_name_in_each_language():
    names = {f"terms.names.{name}" for module in Catalog() for name in offered(module)}
    assert [names - Library().page(language).keys() for language in ("en", "es")] == [set(), set()]


async def test_terms_are_chosen_remembered_shown_before_anyone_sits_and_kept_in_a_rematch(hall, tabs):
    ann, bob = await hall.players(2)
    host, guest = (
        await tabs.open("#/games/gomoku", ann),
        await open_on_phone(tabs, "#/lobby", bob, locale="es"),
    )
    summary = host.locator(".terms-fold summary")
    await expect(summary).to_have_text("Terms90 sec a turn")
    await look_over(host, "terms-folded")
    await summary.click()
    await choose(host, "Time for each turn", "3 days")
    await choose(host, "Or a clock", "5+3")
    await choose(host, "Who starts", "I do")
    await choose(host, "Rated", "No")
    await choose(host, "Board size", "9")
    await look_over(host, "terms-form")
    await assert_accessible(host)
    await host.reload()
    await expect(summary).to_contain_text("Clock 5 min + 3 sec · Unrated · You start · Board size: 9")
    await press(host, "Open a table and invite")

    row = guest.locator('[data-part="tables"] li', has_text=ann.username)
    words = f"Reloj 5 min + 3 s · No puntúa · Empieza {ann.username} · Tamaño del tablero: 9"
    await expect(row.locator(".terms")).to_have_text(words)
    await expect(host.locator(".waiting .terms")).to_contain_text(f"{ann.username} starts")
    await look_over(guest, "terms-in-the-lobby")
    await press(row, "Sentarse")
    await expect(host.locator(".square")).to_have_count(81)
    await expect(host.locator(".room-title .terms")).to_have_text("Clock 5 min + 3 sec · Unrated")
    await expect(host.locator(".turn")).to_have_text("Your move")

    await press(host, "Abort the match")
    await press(host, "Rematch")
    await expect(guest.locator(".calls .terms")).to_have_text(words.replace("Empieza", "No empieza"))
    await look_over(guest, "terms-of-a-rematch")


async def test_a_typed_clock_is_read_or_refused_and_a_quick_match_has_a_line_for_it(hall, tabs):
    ann, bob, cat = await hall.players(3)
    first, second = await tabs.open("#/games/checkers", ann), await tabs.open("#/lobby?game=checkers", bob)
    usual = await cat.take_ticket("checkers")
    await first.locator(".terms-fold summary").click()
    await choose(first, "Who starts", "I do")
    await first.get_by_label(TYPED_CLOCK).fill("soon")
    tabs.forgive(422)
    await press(first, "Quick match")
    await expect(first.locator(".problem")).to_contain_text("Write a clock like 5+3")
    await first.get_by_label(TYPED_CLOCK).fill("7 MIN + 2")
    await press(first, "Quick match")
    await expect(first.locator(".calls .terms")).to_have_text("Clock 7 min + 2 sec")

    lines = second.locator('[data-part="queues"] li')
    await expect(lines).to_have_count(2)
    await press(lines.filter(has_text="Clock 7 min + 2 sec"), "Play")
    await shown(first, 0)
    assert (await cat.cancel_ticket(usual.id)).state == "cancelled"

    await first.goto("/#/games/checkers")
    await first.locator(".terms-fold summary").click()
    await press(first, "Back to the usual terms")
    await expect(first.locator(".terms-fold summary")).to_have_text("Terms90 sec a turn")


async def test_my_games_lists_those_that_wait_for_the_player_first_and_the_title_counts_them(hall, tabs):
    players = ann, bob = await hall.players(2)
    theirs, _, soon = [
        await start_match(players, game, 0, options={"turn_time": turn, "first": first})
        for game, turn, first in (
            ("reversi", "7d", "rival"),
            ("chess", "3d", "host"),
            ("gomoku", "1d", "host"),
        )
    ]
    await bob.open_table("uno", invite=[ann.username], options={"turn_time": "14d", "rules": ["chainable"]})
    page = await open_on_phone(tabs, "#/", ann)
    await expect(page).to_have_title(re.compile(r"^\(2\) "))
    await expect(page.locator(".calls li")).to_contain_text(
        ["14 days a turn · Chainable", "in 2 games 23 hours"]
    )
    await assert_in_view(page, [".top-bar nav a"])
    await look_over(page, "games-that-wait")
    await page.locator(".calls").get_by_role("link", name="My games").click()
    rows = page.locator(".my-games li")
    await expect(rows.locator(".countdown")).to_have_text(["23 hours", "2 days", "13 days", "6 days"])
    await look_over(page, "my-games")
    await assert_accessible(page)

    await press(rows, "Decline")
    await bob.move(theirs, (await bob.match(theirs)).legal[0])
    await expect(page).to_have_title("(3) My games · Stakehall")
    await expect(page.locator('[data-part="your_move"] li')).to_contain_text(["Gomoku", "Chess", "Reversi"])
    await ann.move(soon, "h8")
    await ann.move(theirs, "resign")
    await expect(page).to_have_title("(1) Your move in Chess · My games · Stakehall")
    await page.get_by_role("link", name="Play", exact=True).click()
    await expect(page.locator(".clock:visible")).to_have_text("2 days")
    await look_over(page, "a-turn-of-days")
    blitz = await start_match(players, "chess", 0, options={"clock": "3+2"})
    await expect(page).to_have_url(re.compile(blitz))
    await expect(page.locator(".calls li")).to_have_count(0)
