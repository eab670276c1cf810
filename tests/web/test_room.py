"""The cash room on the page. Each test has a room of its own."""

import random
import re
from itertools import pairwise

import pytest_asyncio
from playwright.async_api import expect

from stakehall.holdem.cards import DECK
from stakehall.holdem.strength import strength
from tests.support.browser import SIZES, assert_accessible, click_action, look_over, shown
from tests.support.hall import ADMIN_TOKEN, eventually
from tests.support.served_rooms import edit_room, hand_number, new_room, play_to_hand, seat_players, until

MARKUP = "<img src=x onerror=alert(1)>"
NOTICE = ".board-notice"
PARTS = (
    ".poker-plate, .poker-seat .cards:has(.card), .poker-spot > :not(:empty), .poker-badge > *, "
    ".poker-pot, .poker-line, .poker-hand-name, .poker-result"
)
OVERLAPS = """(parts) => {
  const owner = (part) => part.closest("[data-seat]") ?? part;
  const touch = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
  return parts.flatMap((a, place) => parts.slice(0, place)
    .filter((b) => owner(a) !== owner(b) && touch(a.getBoundingClientRect(), b.getBoundingClientRect()))
    .map((b) => [a, b].map((part) => `${part.className}: ${part.textContent}`)));
}"""


@pytest_asyncio.fixture(loop_scope="session")
async def room(hall):
    return await new_room(hall)


async def waiting_and_acting(hall, room):
    players = await seat_players(hall, 2, room)
    [seat] = (await until(hall.spectator, lambda seen: seen.to_act, room)).to_act
    return players[1 - seat], players[seat]


def press(page, name):
    return page.get_by_role("button", name=name, exact=True).last.click()


async def assert_nothing_overlaps(page):
    for viewport in reversed(SIZES.values()):
        await page.set_viewport_size(viewport)
        assert await page.locator(PARTS).evaluate_all(OVERLAPS) == []


async def test_the_tile_and_any_unknown_name_open_the_default_room(tabs):
    page = await tabs.open()
    await page.locator(".tile", has_text="Poker Room").click()
    await expect(page).to_have_url(re.compile("#MonteCarlo$"))
    await page.goto("/#Nowhere")
    await expect(page).to_have_url(re.compile("#MonteCarlo$"))
    await expect(page.locator(".cash h1")).to_have_text("MonteCarlo")


async def test_a_guest_registers_sits_plays_a_bot_by_clicking_and_leaves(hall, tabs, room):
    page = await tabs.open(f"#{room}", size="phone")
    await page.locator('[data-chair="4"]').click()
    await page.locator('[name="username"]').fill(f"{room}_guest")
    await page.locator('[name="password"]').fill("long enough")
    await page.keyboard.press("Enter")
    await click_action(page, "addbot")
    await expect(page.locator(".poker-badge").first).to_have_text("👤 2 online🤖 1 bot")

    await page.locator('[data-action="call"][aria-disabled="false"]').click()
    await expect(page.locator(".log")).to_contain_text(re.compile(f"{room}_guest (calls|checks)"))
    await page.locator(".poker-remove").click()
    await press(page, "Remove bot")
    # It has chips in the hand, so it plays on until one of the two folds.
    await page.locator(
        '[data-action="fold"][aria-disabled="false"], .poker-note:text("second player")'
    ).click()
    await expect(page.locator("[data-seat]")).to_have_count(1)
    await expect(page.locator(".log")).to_contain_text(re.compile(r"\(bot\) leaves with \d+"))

    await page.locator(".cash-opener").click()
    await page.get_by_role("tab", name="Hands").click()
    await expect(page.locator(".cash-hands a").last).to_contain_text("Hand 1")
    await page.keyboard.press("Escape")
    await press(page, "Leave table")
    await page.locator("dialog .danger").click()
    await expect(page.locator("[data-chair]")).to_have_count(9)
    assert not any((await hall.spectator.room(room)).players)


async def test_bets_are_sized_and_a_pre_action_fires_when_the_turn_comes(hall, tabs, room):
    me, rival = await waiting_and_acting(hall, room)
    page = await tabs.open(f"#{room}", me)
    await expect(page.get_by_role("meter")).to_have_text(re.compile(r"^\d+%$"))
    await press(page, "Check this deal")
    await expect(page.get_by_role("dialog")).to_contain_text("2 in 1 hand")
    await page.keyboard.press("Escape")
    await press(page, "Call any")
    await expect(page.locator('[data-pre="call_any"]')).to_have_attribute("aria-pressed", "true")
    await rival.room_move(room, "raise 30")

    await expect(page).to_have_title(re.compile("Your move"))
    await expect(page.locator(".poker-board .card")).to_have_count(3)
    bet = page.locator('[data-action="raise"]')
    for preset, words in ("⅔ Pot", "Bet 40"), ("All-in", "All-in 970"), ("Min", "Bet 10"):
        await press(page, preset)
        await expect(bet).to_have_text(words)
    await page.get_by_role("slider").fill("77")
    await look_over(page, "room")
    await assert_accessible(page)
    await bet.click()
    await until(rival, lambda seen: seen.view["hand"]["price"] == 77, room)

    await page.locator(".brand").click()
    await rival.room_move(room, "raise 200")
    await page.locator('.calls [data-kind="move"]', has_text=room).get_by_role("link").click()
    await click_action(page, "fold")
    await until(rival, lambda seen: hand_number(seen) > 1 or seen.view["hand"]["rabbit"], room)
    await page.goto(f"/#/rooms/{room}/hands/1?step=99")
    await expect(page.locator("[data-replay] .poker-rabbit .card")).to_have_count(2)


async def test_a_player_buys_in_sets_the_blinds_chats_sits_out_and_comes_back(hall, tabs, room):
    me = await hall.player()
    page, spectator = await tabs.open(f"#{room}", me), await tabs.open(f"#{room}", locale="es")
    await click_action(page, "buy_in")
    await page.get_by_role("spinbutton").fill("400")
    await expect(page.get_by_role("dialog")).to_contain_text("you rebuy for 400 from your wallet")
    await look_over(page, "room-buy-in")
    await page.keyboard.press("Enter")
    await expect(spectator.locator(".poker-stack-size")).to_have_text("400")
    await expect(page.locator(".purse")).to_contain_text("600")

    await press(page, "Blinds")
    await page.get_by_label("Big blind").fill("50")
    await press(page, "Set blinds")
    await expect(spectator.locator(".poker-badge b")).to_have_text("Ciegas 5/50")
    await expect(spectator.locator(NOTICE)).to_have_text("Las ciegas son 5/50 desde la siguiente mano.")
    await page.locator(".chat input").fill(MARKUP)
    await page.keyboard.press("Enter")
    await expect(spectator.locator(".chat-lines li")).to_have_text(f"{me.username} {MARKUP}")
    await expect(spectator.locator(".cash-tools button:visible, .chat input:visible")).to_have_count(0)

    await press(page, "Sit out")
    await expect(spectator.locator(".poker-tag")).to_have_text(re.compile(r"Ausente (10:00|9:\d\d)"))
    await click_action(page, "back wait")
    await expect(spectator.locator(".poker-tag")).to_be_hidden()

    kick = {"player": me.username, "message": MARKUP}
    await hall.admin.request("POST", f"/v1/admin/rooms/{room}/kicks", kick)
    await expect(spectator.locator(NOTICE)).to_contain_text("se le ha retirado de la mesa")
    for _ in range(2):
        await expect(page.locator(".poker-note")).to_have_text("The admin removed you from the table.")
        await page.reload()
    await click_action(page, "sit")
    await expect(page.locator(".toast.refusal")).to_contain_text(MARKUP)


async def test_a_kick_in_mid_hand_is_said_at_once(hall, tabs, room):
    players = await seat_players(hall, 3, room)
    seen = await play_to_hand(2, players, lambda _: "fold", room)
    page, spectator = await tabs.open(f"#{room}", players[0]), await tabs.open(f"#{room}")
    await shown(page, seen.version)
    await shown(spectator, seen.version)
    await hall.admin.request("POST", f"/v1/admin/rooms/{room}/kicks", {"player": players[0].username})
    await expect(page.locator(NOTICE)).to_have_text("The admin removed you from the table.")
    await expect(spectator.locator(NOTICE)).to_contain_text("leaves when this hand ends: they were removed")


async def test_a_rebuy_is_said_by_the_table(hall, tabs, room):
    players = await hall.players(2)
    page = await tabs.open(f"#{room}")
    for seat, player in enumerate(players):
        await player.room_move(room, f"sit {seat} 20")
    seen = await until(players[0], lambda seen: seen.to_act, room)
    while sum(each["stack"] for each in seen.view["seats"] if each) < 40 - 15 + 20:
        seen = await play_to_hand(hand_number(seen) + 1, players, lambda snapshot: snapshot.legal[-1], room)
    await expect(page.locator(NOTICE)).to_contain_text("rebuys for 20.")


async def test_automatic_moves_and_being_set_away_are_said_by_the_table(hall, tabs, room):
    me, rival = await hall.players(2)
    await me.room_move(room, "sit")
    page, spectator = await tabs.open(f"#{room}", me), await tabs.open(f"#{room}")
    await shown(page, 0)
    await shown(spectator, 0)
    await edit_room(hall, turn_time="500ms", missed_turns=1)
    try:
        await until(me, lambda seen: seen.view["terms"]["turn_time_ms"] == 500, room)
        await rival.room_move(room, "sit")
        seen = await until(me, lambda seen: seen.view["hand"], room)
        if seen.view["hand"]["positions"]["button"] == 1:
            await until(me, lambda seen: seen.view["seats"][1]["status"] == "away", room)
            await rival.room_move(room, "back post")
        await expect(spectator.locator(NOTICE)).to_contain_text("an automatic move for")
        await expect(page.locator(NOTICE)).to_have_text("You missed too many turns, and are now away.")
    finally:
        await edit_room(hall, turn_time="90s", missed_turns=3)


async def test_the_houses_stack_is_named_at_the_table_on_leaving_and_in_the_statement(hall, tabs, room):
    me = await hall.player()
    emptying = {"id": room, "chips": -1000, "reason": "a test"}
    await hall.admin.request("POST", f"/v1/admin/accounts/{me.username}/adjustments", emptying)
    page = await tabs.open(f"#{room}", me)
    await click_action(page, "sit")
    await expect(page.locator(NOTICE)).to_contain_text("The house gives you 1000 to play with")
    await look_over(page, "room-free-stack")
    await press(page, "Leave table")
    await expect(page.get_by_role("dialog")).to_contain_text("takes back up to 1,000")
    await page.locator("dialog .danger").click()
    await expect(page.locator(NOTICE)).to_contain_text("The house took back 1000")

    async def is_booked():
        return len((await me.statement()).lines) == 6

    await eventually(is_booked)
    await page.goto("/#/wallet")
    lines = ["Free rebuy returned to the house", "Cash-out", "Buy-in", "Free rebuy from the house"]
    await expect(page.locator("tbody td:first-child > b")).to_contain_text(lines)


async def test_a_person_sees_that_they_are_waiting_for_a_bots_seat_and_then_has_it(hall, tabs, room):
    rival, me = await hall.players(2)
    await rival.room_move(room, "addbot")
    await rival.room_move(room, "sit")
    await until(rival, lambda seen: seen.to_act, room)
    for _ in range(7):
        await (await hall.player()).room_move(room, "sit")
    page = await tabs.open(f"#{room}", me)
    await expect(page.locator(".poker-note")).to_contain_text("Take a bot's seat")
    await until(rival, lambda seen: seen.to_act and 0 not in seen.to_act, room)
    await click_action(page, "sit")
    await expect(page.locator(".poker-note")).to_have_text(re.compile(r"You get the seat of .* hand ends"))
    await look_over(page, "room-waiting")
    seen = await me.room(room)
    for player in filter(None, seen.view["dealt"][1:]):
        await hall.admin.request("POST", f"/v1/admin/rooms/{room}/kicks", {"player": player})
    await expect(page.locator("[data-near] .poker-words b")).to_have_text(me.username)


async def test_a_run_out_of_nine_with_side_pots_is_replayed_and_its_seal_checked(hall, tabs, room):
    players, number = await hall.players(9), 2
    for seat, player in enumerate(players):
        await player.room_move(room, f"sit {seat} {100 * min(9 - seat, 3)}")
        if seat == 1:
            await until(player, lambda seen: seen.to_act, room)
    await play_to_hand(number, players, room=room)
    await play_to_hand(number + 1, players, lambda snapshot: snapshot.legal[-1], room)
    steps = (await players[0].request("GET", f"/v1/rooms/{room}/hands/{number}"))["steps"]
    phases = [step["view"]["hand"]["phase"] for step in steps]
    run_out = phases.index("run_out")

    page = await tabs.open(f"#/rooms/{room}/hands/{number}?step={run_out - 1}", players[0])
    await expect(page.locator('.poker-seat [data-card=""]')).to_have_count(16)
    await assert_nothing_overlaps(page)
    await page.get_by_label("Step forward").click()
    labels = ["Main", *(f"Side {place}" for place in range(1, len(steps[run_out]["view"]["hand"]["pots"])))]
    await expect(page.locator(".poker-pot small")).to_have_text(labels)
    equities = [f"{player['equity']}% to win" for player in steps[run_out]["view"]["hand"]["players"]]
    await expect(page.locator(".poker-equity")).to_have_text(equities)
    await assert_nothing_overlaps(page)
    await page.get_by_role("slider").fill(str(phases.index("over") - 1))
    await page.get_by_label("Play", exact=True).click()
    for winner in steps[phases.index("over")]["view"]["hand"]["winners"]:
        result = page.locator(".poker-centre")
        await expect(result).to_contain_text(f"{players[winner['seat']].username} wins {winner['amount']:,}")
        await expect(result).to_contain_text(winner["name"])
    await assert_accessible(page)
    await press(page, "Check this deal")
    await expect(page.get_by_role("dialog")).to_contain_text("23 in 1 hand")


async def test_the_observer_sees_every_card_and_removes_a_bot(hall, tabs, room):
    _, rival = await waiting_and_acting(hall, room)
    page = await tabs.open()
    await page.evaluate(
        """async ([room, token]) => {
          const { mountObserver } = await import("/web/room/observer.js");
          const api = await import("/web/shell/api.js");
          const { signal } = new AbortController();
          const request = (method, path, body) => api.request(method, path, { body, token });
          await mountObserver(document.querySelector(".screen"), { room, request, signal });
        }""",
        [room, ADMIN_TOKEN],
    )
    await expect(page.locator('.poker-seat .card:not([data-card=""])')).to_have_count(4)
    await shown(page, (await rival.room_move(room, "call")).version)
    await press(page, "Add bot")
    await page.locator(".poker-remove").click()
    await press(page, "Remove bot")
    await expect(page.locator("[data-seat]")).to_have_count(2)
    await press(page, "Blinds")
    await page.get_by_label("Big blind").fill("30")
    await press(page, "Set blinds")
    await until(rival, lambda seen: seen.view["blinds"] == [5, 30], room)


async def test_the_meter_ranks_hands_as_the_dealer_does_and_knows_the_odds_of_aces(tabs):
    chance = random.Random(0)
    # Short decks make the rare hands common.
    decks = DECK, DECK[:16] + DECK[-4:], [card for card in DECK if card[1] in "hs"]
    hands = sorted((chance.sample(deck, 7) for deck in decks for _ in range(1000)), key=strength)
    page = await tabs.open()
    ranked, aces = await page.evaluate(
        """async (hands) => {
          const { strength, expectedShare } = await import("/web/kit/poker/odds.js");
          const aces = { hole: ["As", "Ah"], board: [], rivals: 1, samples: 10000 };
          return [hands.map(strength), expectedShare(aces)];
        }""",
        hands,
    )
    assert ranked == sorted(ranked)
    assert [a == b for a, b in pairwise(ranked)] == [a == b for a, b in pairwise(map(strength, hands))]
    assert 0.83 < aces < 0.875  # 85.2%, and six standard errors either way
