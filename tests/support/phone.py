"""Playing on a small phone by touch alone. Nothing here scrolls: what is off the screen fails the test."""

import os
from pathlib import Path

from tests.support.browser import PATIENCE_MS, assert_fits, shown

PHONE = {"width": 375, "height": 553}
OTHER_PHONES = [
    {"width": width, "height": height} for width, height in ((320, 568), (360, 640), (740, 360), (844, 390))
]
CLOCK = ".clock:not([hidden])"
CONTROLS = '.board :is(button, input):not([aria-disabled="true"], :disabled)'

# A card is tried near its top left, which shows however the hand is fanned.
# Words that let a tap through still cover what is under them.
_LOOK = """
  const pointOf = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.matches(".card") ? [x + 9, y + 14] : [x + width / 2, y + height / 2];
  };
  const name = (element) => element?.cloneNode().outerHTML.slice(0, 110);
  const faultOf = (element, ignored) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1)
      return `${name(element)} is off the screen, at ${[left, top, right, bottom].map(Math.round)}`;
    const [x, y] = pointOf(element);
    const words = [...document.querySelectorAll(".speech, .toast, .board-notice")].find((one) => {
      const box = one.getBoundingClientRect();
      return box.left < x && x < box.right && box.top < y && y < box.bottom;
    });
    const over = words ?? document.elementsFromPoint(x, y).find((one) => !one.matches(ignored));
    const isSameMove = element.dataset.move && element.dataset.move === over?.closest("button")?.dataset.move;
    const isUnderTaps = getComputedStyle(element).pointerEvents === "none" && over?.contains(element);
    return element.contains(over) || isUnderTaps || isSameMove
      ? null
      : `${name(element)} is covered by ${name(over)}`;
  };
  const visible = (selector) =>
    [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
"""
_FAULTS = f"""(selectors) => {{ {_LOOK}
  return selectors.flatMap((selector) => {{
    const faults = visible(selector).map((one) => faultOf(one, ".tap-shield"));
    return faults.length ? faults.filter(Boolean).slice(0, 2) : [`nothing shows for ${{selector}}`];
  }});
}}"""
_POINT = f"""async ([selector, patienceMs]) => {{ {_LOOK}
  for (const until = Date.now() + patienceMs; ; await new Promise((done) => setTimeout(done, 20))) {{
    const element = visible(selector).find((one) => one.ariaDisabled !== "true" && !one.disabled);
    const fault = element ? faultOf(element, ":not(*)") : `nothing to tap for ${{selector}}`;
    if (!fault) return pointOf(element);
    if (Date.now() > until) throw new Error(fault);
  }}
}}"""


def open_on_phone(tabs, route, player=None, **options):
    return tabs.open(route, player, viewport=PHONE, has_touch=True, **options)


async def point_of(page, selector):
    """Where to tap the first enabled match of a CSS selector, once it is in view and uncovered."""
    return await page.evaluate(_POINT, [selector, PATIENCE_MS])


async def tap(page, selector):
    await page.touchscreen.tap(*await point_of(page, selector))


async def tap_square(page, square):
    await tap(page, f'[data-square="{square}"]')


async def tap_action(page, action):
    await tap(page, f'[data-action="{action}"]')


async def tap_card(page, code):
    await tap(page, f'button[data-card="{code}"]')


async def double_tap(page, selector, between):
    """Two taps on one spot, 200 ms apart by the page's clock however long `between()` takes."""
    point = await point_of(page, selector)
    await page.clock.install()
    await page.clock.pause_at(await page.evaluate("Date.now() / 1000 + 3"))
    await page.touchscreen.tap(*point)
    await between()
    await page.clock.run_for(200)
    await page.touchscreen.tap(*point)
    await page.clock.resume()


async def assert_in_view(page, selectors):
    """Each CSS selector matches something, and all that it matches is wholly on the screen and uncovered."""
    faults = await page.evaluate(_FAULTS, list(selectors))
    assert not faults, "\n".join([str(page.viewport_size), *faults])


async def assert_in_view_on_every_phone(page, selectors, name):
    """If SCREENSHOTS names a folder, saves each size there."""
    folder, faults = os.environ.get("SCREENSHOTS"), []
    for size in (*OTHER_PHONES, PHONE):
        await page.set_viewport_size(size)
        label = f"{size['width']}x{size['height']}"
        if folder:
            await page.screenshot(path=Path(folder, f"{name}-{label}.png"))
        faults += [f"{label}: {fault}" for fault in await page.evaluate(_FAULTS, list(selectors))]
        await assert_fits(page)
    assert not faults, "\n".join(faults)


async def play_by_tapping(page, look, play, turns, on_turn):
    """Plays until `turns` moves are made or the match ends. Gives the last snapshot and the number made.

    `look()` fetches the player's snapshot. `on_turn(snapshot, made)` runs once the page shows a turn,
    and `play(page, snapshot)` then taps one move.
    """
    made, snapshot = 0, await look()
    while made < turns and not snapshot.result:
        if snapshot.legal:
            await shown(page, snapshot.version)
            await on_turn(snapshot, made)
            await play(page, snapshot)
            made += 1
        before = snapshot
        while (snapshot.turn, snapshot.legal) == (before.turn, before.legal) and not snapshot.result:
            await shown(page, snapshot.version + 1)
            snapshot = await look()
    return snapshot, made
