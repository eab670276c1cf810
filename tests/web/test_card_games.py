"""What a plain match of each card game does not reach."""

import pytest
from playwright.async_api import expect

from tests.support.browser import assert_accessible, click_action, click_card, look_over, shown
from tests.support.fed_page import page_fed_by_the_test
from tests.support.hall import play_out
from tests.support.phone import (
    CLOCK,
    CONTROLS,
    assert_in_view_on_every_phone,
    double_tap,
    open_on_phone,
    tap_card,
)
from tests.web.games import escoba, truco

HAND = ".ring-near .card"


async def play_until(match, players, is_reached, choose):
    """Gives the snapshot of the player to act, once it is the one wanted."""
    snapshot = await players[0].match(match)
    while True:
        if not snapshot.legal:
            snapshot = await players[snapshot.to_act[0]].match(match)
        if is_reached(snapshot):
            return snapshot
        snapshot = await players[snapshot.seat].move(match, choose(snapshot))


def hoard(snapshot):
    return next((move for move in ("pe", "pa") if move in snapshot.legal), snapshot.legal[0])


async def test_two_wilds_go_down_together_in_a_chosen_colour_and_are_challenged(hall, tabs):
    match, players = await hall.match("uno", options={"rules": "multiple unlimited"})

    def can_bluff_twice(snapshot):
        held = {card[0] for card in snapshot.view["hand"]}
        return "pl w+4w+4g" in snapshot.legal and snapshot.view["colour"] in held

    before = await play_until(match, players, can_bluff_twice, hoard)
    page = await tabs.open(f"#/matches/{match}", players[before.seat], "phone")
    wild = page.locator('button[data-card="w+4"]').first
    await wild.press("Enter")
    await page.keyboard.press("Escape")
    await expect(page.locator("[data-picked]")).to_have_count(0)
    await wild.press("Enter")
    await click_action(page, "copies-2")
    await look_over(page, "uno-colour")
    await page.keyboard.press("Tab")
    await page.keyboard.press("Enter")

    rival = await tabs.open(f"#/matches/{match}", players[1 - before.seat])
    await expect(rival.locator(".colour-in-play")).to_have_text("Green")
    await expect(rival.locator(".penalty")).to_have_text("+8")
    await click_action(rival, "ch")
    await expect(rival.locator(".evidence .card")).to_have_count(len(before.view["hand"]) - 2)
    await expect(page.locator(HAND)).to_have_count(len(before.view["hand"]) + 6)
    await expect(page.locator(".evidence")).to_be_hidden()
    await look_over(rival, "uno-challenge")


WILD_PLAYS = ["pe", "pl w+4b", "pl w+4g", "pl w+4r", "pl w+4y"]


async def test_the_colour_question_closes_with_its_turn_though_a_second_wild_may_follow(hall, tabs):
    match, players = await hall.match("pick_a_card")
    page, frame, step = await page_fed_by_the_test(tabs, match, players[0])
    await step(view=frame["view"] | {"hand": ["r1", "w+4", "w+4"]}, legal=WILD_PLAYS, to_act=[0], turn=5)
    await tap_card(page, "w+4")
    await step()
    await expect(page.locator('[data-action^="colour-"]')).to_have_count(4)
    await step(view=frame["view"] | {"hand": ["r1", "w+4"]}, turn=6)
    await expect(page.locator('[data-picked], [data-action^="colour-"]')).to_have_count(0)


async def test_a_hand_of_twenty_five_and_the_colour_question_are_in_view_at_a_table_of_ten(hall, tabs):
    match, players = await hall.match("uno", seats=10)
    page, frame, step = await page_fed_by_the_test(tabs, match, players[0], locale="es")
    hand = [f"{colour}{number}" for colour in "bgry" for number in range(6)] + ["w+4"]
    await step(view=frame["view"] | {"hand": hand, "penalty": 0}, legal=WILD_PLAYS, to_act=[0], turn=5)
    await tap_card(page, "w+4")
    await assert_in_view_on_every_phone(page, [CONTROLS, CLOCK, HAND, ".discards"], "uno-large-hand")


async def test_twelve_cards_on_the_escoba_table_are_in_view(hall, tabs):
    match, players = await hall.match("escoba", seats=4)
    page, frame, step = await page_fed_by_the_test(tabs, match, players[0], locale="es")
    table = [f"{number}{suit}" for number in (2, 4, 6) for suit in "bceo"]
    await step(view=frame["view"] | {"table": table, "hand": ["12o"]}, legal=["play 12o"], to_act=[0])
    await assert_in_view_on_every_phone(page, [CONTROLS, CLOCK, ".actions .button"], "escoba-twelve")


async def test_a_double_tap_on_draw_does_not_pass_as_well(hall, tabs):
    match, players = await hall.match("uno")
    before = await play_until(match, players, lambda at: "pe" in at.legal, hoard)
    page = await open_on_phone(tabs, f"#/matches/{match}", players[before.seat])
    await double_tap(page, '[data-action="draw"]', lambda: shown(page, before.version + 1))
    await page.locator(".board:not([aria-busy])").wait_for()
    assert (await hall.spectator.match(match)).moves == before.moves + 1


async def test_a_watcher_takes_the_tenth_seat_of_a_match_in_play(hall, tabs):
    *players, watcher = await hall.players(10)
    table = await players[0].open_table("uno", 10, seats=10)
    for player in players[1:]:
        await player.join(table.id)
    match = (await players[0].start(table.id)).match
    await play_until(match, players, lambda at: at.view["colour"] and not at.view["penalty"], hoard)
    page = await tabs.open(f"#/matches/{match}", watcher)
    board = await page.locator(".board").element_handle()
    await page.get_by_role("button", name="Join for 10 chips").click()

    await expect(page.locator(".ring-near .seat")).to_contain_text(watcher.username)
    view = (await watcher.match(match)).view
    await expect(page.locator(HAND)).to_have_count(len(view["hand"]))
    seats = await page.locator(".ring-rivals .seat").evaluate_all(
        "(all) => all.map((one) => +one.dataset.seat)"
    )
    place = view["ring"].index(9)
    assert seats == view["ring"][place + 1 :] + view["ring"][:place]
    await expect(page.locator(".purse")).to_contain_text("990")
    await look_over(page, "uno-ten")
    await assert_accessible(page)
    assert await board.is_visible(), "the table was drawn afresh, and so blinked"


async def test_escoba_offers_a_capture_only_at_fifteen(hall, tabs):
    match, players = await hall.match("escoba", seats=4)
    greedy = escoba.greedy
    snapshot = await play_until(match, players, lambda at: greedy(at).startswith("capture"), greedy)
    *cards, last = greedy(snapshot).split()[1:]
    page = await tabs.open(f"#/matches/{match}", players[snapshot.seat], reduced_motion="no-preference")
    for card in cards:
        await click_card(page, card)
    await expect(page.locator('[data-action="capture"]')).to_be_disabled()
    await click_card(page, last)
    await expect(page.locator(".caption")).to_have_text("Fifteen!")
    await look_over(page, "escoba-four")
    await click_action(page, "capture")
    await expect(page.locator(".taken .card")).to_have_count(len(cards) + 1)


@pytest.mark.parametrize(("game", "choose"), [("truco", truco.bold), ("escoba", escoba.greedy)])
async def test_a_replay_stepped_back_from_its_end_shows_what_its_link_does(game, choose, hall, tabs):
    match, players = await hall.match(game)
    await play_out(match, players, choose)
    steps = await hall.spectator.history(match)
    page = await tabs.open(f"#/matches/{match}/replay?step=2")
    await shown(page, steps[2].version)
    linked = await page.locator(".board").aria_snapshot()
    await page.get_by_label("Last step").click()
    await page.locator(".result").wait_for()
    await look_over(page, f"{game}-end")
    await page.get_by_role("slider").fill("2")
    await page.locator(f'[data-version="{steps[2].version}"]').wait_for()
    assert await page.locator(".board").aria_snapshot() == linked
