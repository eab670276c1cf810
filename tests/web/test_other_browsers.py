"""A friend's browser: Firefox, or one that reaches the hall over plain HTTP from another device."""

from tests.support.browser import NETWORK_HOST
from tests.support.hall import eventually
from tests.support.phone import (
    CLOCK,
    CONTROLS,
    assert_in_view,
    open_on_phone,
    play_by_tapping,
    tap,
    tap_action,
    tap_square,
)
from tests.web.games import against_bots

PASSWORD = "a long secret"
KEEP_ERRORS = """() => {
  window.errors = [];
  addEventListener("error", (event) => errors.push(event.message));
  addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
}"""


async def test_a_match_and_a_poker_hand_are_played_in_firefox(firefox, hall):
    await play_as_a_newcomer(firefox, hall, hall.url, "in_firefox")
    assert "Firefox" in await firefox.evaluate("() => navigator.userAgent")


async def test_a_match_and_a_poker_hand_are_played_where_the_page_is_no_secure_context(hall, tabs):
    tabs.forgive(401)  # the guest's token ends a moment before the page has the new one
    page = await open_on_phone(tabs, None)
    await play_as_a_newcomer(page, hall, hall.url.replace("127.0.0.1", NETWORK_HOST), "next_door")
    assert await page.evaluate("[isSecureContext, typeof crypto.subtle]") == [False, "undefined"]


async def play_as_a_newcomer(page, hall, url, name):
    await page.goto(f"{url}/#/games/four_in_a_row")
    await page.evaluate(KEEP_ERRORS)
    await scroll_and_tap(page, ".screen .button.primary.large")
    await found(page, ".board[data-match]")
    await scroll_and_tap(page, ".button.me")
    await scroll_and_tap(page, "dialog .button.primary")  # the guest signs up
    for field, text in (("username", name), ("password", PASSWORD)):
        await scroll_and_tap(page, f'dialog [name="{field}"]')
        await page.keyboard.type(text)
    await scroll_and_tap(page, "dialog form .primary")
    await found(page, f'.button.me[aria-label="{name}"]')
    await found(page, ".board[data-match]")
    assert not await page.evaluate("() => document.querySelectorAll('.toast.refusal').length")
    me = hall.client()
    await me.log_in(name, PASSWORD)

    # Signing up builds the screen afresh, and a new board is empty at first.
    match = await eventually(lambda: page.evaluate("() => document.querySelector('.board')?.dataset.match"))
    last, made = await play_by_tapping(page, lambda: me.match(match), drop, 21, in_view_on(page))
    assert last.state == "ended"
    assert made >= 3
    await found(page, ".result")
    await scroll_and_tap(page, ".tools > .button:last-of-type")
    assert "no deal to prove" in await found(page, "dialog .verdict")

    await call_a_hand_down(page, me, url)
    assert await page.evaluate("() => window.errors") == []


async def call_a_hand_down(page, me, url):
    """Plays until a hand in which the player moved is over. A bot may fold before the player is asked."""
    match = await against_bots(me, "poker")
    await page.goto(f"{url}/#/matches/{match}")
    await found(page, f'.board[data-match="{match}"]')
    hands = set()

    async def call(page, snapshot):
        hands.add(snapshot.view["hand"]["number"])
        await tap_action(page, "call")

    while len(hands) < 2:
        last, _ = await play_by_tapping(page, lambda: me.match(match), call, 1, in_view_on(page))
        if last.result:
            break
    assert hands


async def drop(page, snapshot):
    await tap_square(page, f"{snapshot.legal[0]}6")


def in_view_on(page):
    return lambda snapshot, made: assert_in_view(page, [CONTROLS, CLOCK])


async def found(page, selector):
    """Waits for an element, and gives its HTML."""
    return await eventually(lambda: page.evaluate("(it) => document.querySelector(it)?.outerHTML", selector))


async def scroll_and_tap(page, selector):
    script = "(it) => [...document.querySelectorAll(it)].map((one) => one.scrollIntoView(false)).length"
    await eventually(lambda: page.evaluate(script, selector))
    await tap(page, selector)
