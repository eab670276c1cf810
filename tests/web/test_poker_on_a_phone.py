"""Both kinds of poker on a small phone, by touch."""

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.support.browser import assert_accessible, look_over, shown
from tests.support.hall import eventually
from tests.support.phone import (
    CLOCK,
    CONTROLS,
    assert_in_view,
    assert_in_view_on_every_phone,
    double_tap,
    open_on_phone,
    play_by_tapping,
    tap,
    tap_action,
)
from tests.support.served_rooms import hand_number, new_room, play_to_hand, seat_players, until
from tests.web.games import poker

NEEDS = [CONTROLS, CLOCK, *poker.NEEDS]


@pytest_asyncio.fixture(loop_scope="session")
async def room(hall):
    return await new_room(hall)


async def test_a_player_sits_and_plays_a_bot_in_the_room_by_tapping(hall, tabs, room):
    me = await hall.player()
    page = await open_on_phone(tabs, f"#{room}", me)
    await assert_in_view_on_every_phone(page, ['[data-action="sit"]', "[data-chair]"], "room-empty")
    await tap_action(page, "sit")
    await tap_action(page, "addbot")

    async def on_turn(_, made):
        await assert_in_view(page, NEEDS)
        if made == 1:
            await assert_in_view_on_every_phone(page, NEEDS, "room")
            await assert_accessible(page)

    last, _ = await play_by_tapping(page, lambda: me.room(room), poker.play, poker.TURNS, on_turn)
    assert hand_number(last) >= 3


@pytest.mark.long
async def test_a_turn_in_a_full_room_is_in_view_in_spanish(hall, tabs, room):
    players = await seat_players(hall, 9, room)
    seen = await play_to_hand(2, players, lambda _: "fold", room)
    while not seen.view["hand"]["board"]:
        mover = players[seen.to_act[0]]
        seen = await mover.room_move(room, (await mover.room(room)).legal[1])
    for move in "raise 20", *["call"] * 7:
        seen = await players[seen.to_act[0]].room_move(room, move)
    page = await open_on_phone(tabs, f"#{room}", players[seen.to_act[0]], locale="es")
    await shown(page, seen.version)
    await assert_in_view_on_every_phone(
        page, [*NEEDS, ".poker-board .card", ".poker-bet:has(b)"], "room-full"
    )
    await look_over(page, "room-full")


@pytest.mark.parametrize("kind", ["room", "sit-and-go"])
async def test_a_reload_folds_nothing_and_a_double_tap_on_check_makes_one_move(kind, hall, tabs, room):
    """Heads-up, the big blind who checks is also the first to act on the flop."""
    if kind == "room":
        players = await seat_players(hall, 2, room)
        match, route = (await until(hall.spectator, lambda seen: seen.to_act, room)).match, f"#{room}"
    else:
        match, players = await hall.match("poker")
        route = f"#/matches/{match}"
    first = (await hall.spectator.match(match)).to_act[0]
    me, before = players[1 - first], await players[first].move(match, "call")
    page = await open_on_phone(tabs, route, me)
    await shown(page, before.version)
    await page.goto("about:blank")

    async def the_room_has_noticed():
        return (await me.match(match)).version > before.version

    if kind == "room":
        await eventually(the_room_has_noticed)
    await page.goto(f"/{route}")
    back = await me.match(match)
    assert (back.legal[1], back.moves) == ("check", before.moves)

    await double_tap(
        page, '[data-action="call"]', lambda: expect(page.locator(".poker-board .card")).to_have_count(3)
    )
    await page.locator(".board:not([aria-busy])").wait_for()
    after = await me.match(match)
    assert (after.moves, after.legal[1]) == (before.moves + 1, "check")
    await tap(page, '[data-action="call"]')
    await shown(page, after.version + 1)
