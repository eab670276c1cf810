"""Every game, on a small phone."""

import pytest
from playwright.async_api import expect

from stakehall.engine import Catalog
from tests.support.browser import assert_accessible, look_over, shown
from tests.support.hall import eventually
from tests.support.phone import (
    CLOCK,
    CONTROLS,
    assert_in_view,
    assert_in_view_on_every_phone,
    open_on_phone,
    play_by_tapping,
)
from tests.web.games import GAMES, against_bots, driver_of

MOST_SEATS = {module.id: module.config.rules.model_dump().get("players", 2) for module in Catalog()}


def needs_of(driver):
    return [CONTROLS, ".turn", *[CLOCK] * getattr(driver, "HAS_CLOCK", True), *getattr(driver, "NEEDS", [])]


def test_every_game_has_a_driver():
    assert set(MOST_SEATS) - set(GAMES) == {"poker_room"}


@pytest.mark.parametrize("game", [game for game in GAMES if hasattr(driver_of(game), "play")])
async def test_a_game_is_played_against_bots_by_tapping_with_each_turn_in_view(game, hall, tabs):
    driver, me = driver_of(game), await hall.player()
    needs, turns, tapped = needs_of(driver), getattr(driver, "TURNS", 4), 0
    page = await open_on_phone(tabs, "#/wallet", me)

    async def on_turn(snapshot, made):
        await assert_in_view(page, needs)
        if tapped + made == 2:
            await assert_in_view_on_every_phone(page, needs, game)
            await assert_accessible(page)

    # A match may end after any move, or before the first.
    while tapped < turns:
        match = await against_bots(me, game, getattr(driver, "SEATS", 2))
        await page.goto(f"/#/matches/{match}")
        await page.locator(f'.board[data-match="{match}"]').wait_for()
        last, made = await play_by_tapping(
            page, lambda match=match: me.match(match), driver.play, turns - tapped, on_turn
        )
        tapped += made
        if last.result:
            winners = last.result.winners
            verdict = "won" if last.seat in winners else "lost" if winners else "draw"
            await expect(page.locator(".result")).to_have_attribute("data-verdict", verdict)
    await look_over(page, game)


async def test_high_card_plays_itself_out_in_view(hall, tabs):
    me = await hall.player()
    page = await open_on_phone(tabs, f"#/matches/{await against_bots(me, 'high_card')}", me)
    await shown(page, 0)
    await assert_in_view_on_every_phone(page, driver_of("high_card").NEEDS, "high_card")
    await expect(page.locator(".result")).to_be_in_viewport(ratio=1)
    await assert_accessible(page)


@pytest.mark.parametrize("game", [game for game in GAMES if MOST_SEATS[game] > 2])
@pytest.mark.long
async def test_a_turn_at_a_full_table_is_in_view_in_spanish(game, hall, tabs):
    match, players = await hall.match(game, seats=MOST_SEATS[game])

    async def seats_to_act():
        return (await hall.spectator.match(match)).to_act

    mover = players[(await eventually(seats_to_act))[0]]
    page = await open_on_phone(tabs, f"#/matches/{match}", mover, locale="es")
    await shown(page, 0)
    await assert_in_view_on_every_phone(page, needs_of(driver_of(game)), f"{game}-full")
