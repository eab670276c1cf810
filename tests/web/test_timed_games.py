"""What a match cannot show without racing the clock: each view is mounted alone, and handed its steps."""

from itertools import pairwise

from playwright.async_api import expect

MOUNT = """async (game) => {
  const { mount } = await (await import("/web/match/stage.js")).loadView(game);
  const { textsOf } = await import("/web/shell/texts.js");
  const { texts, config } = await (await fetch(`/v1/games/${game}`)).json();
  Object.assign(window, { sent: [], heard: [] });
  const stage = {
    ...textsOf(texts), look: config.look, rules: {}, signal: new AbortController().signal,
    now: () => Date.now(), send: (move) => sent.push(move), sound: () => heard.push(Date.now()),
  };
  const root = document.createElement("div");
  root.dataset.game = game;
  document.querySelector(".screen").replaceChildren(root);
  const board = mount(root, stage);
  const seats = { players: ["bot:a", "bot:b"], seat: 0, to_act: [], out: [], absent: [], result: null };
  window.step = (view, legal = []) => board.update({ ...seats, deadline: null, view, legal }, []);
}"""
STEP = "([view, legal]) => step(view, legal)"


async def test_a_target_lights_at_once_and_answers_a_press_before_it_is_released(tabs):
    page = await tabs.open("#/lobby")
    await page.evaluate(MOUNT, "reflexes")
    view = {"wins": [0, 0], "wins_needed": 3, "phase": "dark", "clicker": None, "reactions_ms": [[], [312]]}
    target = page.locator("button.target")

    await page.evaluate(STEP, [view, ["click"]])
    await page.keyboard.press("Space")
    await page.evaluate(STEP, [view | {"phase": "false_start", "clicker": 0}, []])
    await page.keyboard.press("Space")
    await expect(target).to_have_text("FALSE START")
    await expect(page.locator(".times li")).to_have_text("312 ms")
    assert await page.evaluate("sent") == ["click"]

    light = "(view) => (step(view, ['click']), document.querySelectorAll('[data-phase=lit]').length)"
    assert await page.evaluate(light, view | {"phase": "lit"}) == 2
    await target.hover()
    await page.mouse.down()
    assert await page.evaluate("sent.length") == 2
    await page.mouse.up()
    assert await page.evaluate("sent.length") == 2


async def test_a_phone_is_not_told_to_press_space(tabs):
    view = {"wins": [0, 0], "wins_needed": 3, "phase": "dark", "clicker": None, "reactions_ms": [[], []]}
    for has_touch, hint in ((True, "Tap your target."), (False, "Hit your target, or press Space.")):
        page = await tabs.open("#/lobby", has_touch=has_touch)
        await page.evaluate(MOUNT, "reflexes")
        await page.evaluate(STEP, [view, ["click"]])
        await expect(page.locator(".caption")).to_have_text(hint)


async def test_the_tick_quickens_to_its_limit_through_throws_and_stops_at_the_blast(tabs):
    page = await tabs.open("#/lobby")
    await page.evaluate(MOUNT, "hot_potato")
    await page.clock.install(time=0)
    await page.clock.pause_at(1000)
    pace = {"lit_at": await page.evaluate("Date.now()"), "least_gap_ms": 150, "quicken_every_ms": 30}
    view = {"holder": 0, "thrower": None, "ticking": None, "out": [], "blown_up": []}

    for burnt_ms in range(0, 30_000, 7500):
        ticking = pace | {"burnt_ms": burnt_ms, "gap_ms": max(150, 1000 - burnt_ms // 30)}
        await page.evaluate(STEP, [view | {"ticking": ticking}, []])
        await page.clock.run_for(7500)
    await page.evaluate(STEP, [view | {"out": [0], "blown_up": [0]}, []])
    heard = await page.evaluate("heard")
    await page.clock.run_for(5000)

    gaps = [later - earlier for earlier, later in pairwise(heard)]
    assert gaps == sorted(gaps, reverse=True)
    assert gaps[0] > 900
    assert gaps[-1] == 150
    assert await page.evaluate("heard") == heard
    await expect(page.locator(".held .blast")).to_be_visible()
