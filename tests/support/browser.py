"""The system's Chromium, on a hall whose pauses are short."""

import asyncio
import json
import os
import re
import shutil
from pathlib import Path

import yaml

from stakehall.engine import Catalog
from tests.support.folders import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"
SIZES = {"desktop": {"width": 1280, "height": 800}, "phone": {"width": 360, "height": 740}}
PATIENCE_MS = 30_000

_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-gpu", "--disable-quic"]
# A test's page is closed before optimised code would pay for its making, or its garbage matters.
_JS_FLAGS = "--max-optimized-bytecode-size=0 --no-maglev --single-threaded"
_JS_FLAGS += " --min-semi-space-size=32 --no-incremental-marking --no-memory-reducer --no-flush-bytecode"
_FLAGS += [f"--js-flags={_JS_FLAGS}"]
NETWORK_HOST = "hall.test"
"""Chromium maps this name to loopback. A page from it is not a secure context."""
_PAUSE = re.compile(r".*_pause|(reveal|peek|deal)_time")
# Playwright's own `storage_state` opens a second page to do this.
_LOG_IN = """(origin, session) => {
  if (location.origin !== origin || localStorage.getItem("logged in once")) return;
  localStorage.setItem("logged in once", "true");
  localStorage.setItem("session", session);
}"""
_SHOWN = """([version, patienceMs]) => new Promise((resolve, reject) => {
  const look = () => {
    if (document.querySelector("[data-version]:not([aria-busy])")?.dataset.version >= version) end(resolve);
  };
  const changes = new MutationObserver(look);
  const timer = setTimeout(() => end(reject, new Error(`version ${version} was never shown`)), patienceMs);
  const end = (settle, error) => (changes.disconnect(), clearTimeout(timer), settle(error));
  changes.observe(document, { subtree: true, childList: true, attributes: true });
  look();
})"""
_UNASKED = re.compile(r"/v1/(hall$|matches/[^/]+/receipt|players/[^/]+/matches\?limit=30$)")
"""What the page fetches for its receipts. That may be under way whenever a test ends a login or a hall."""


def chromium_path():
    """The headless shell draws no toolbar, and so opens a page in less than half the time."""
    names = [
        os.environ.get("CHROMIUM"),
        "chromium-headless-shell",
        "chromium",
        "chromium-browser",
        "google-chrome",
    ]
    return next(filter(None, map(shutil.which, filter(None, names))), None)


async def launch(playwright):
    to_loopback = ["--no-proxy-server", f"--host-resolver-rules=MAP {NETWORK_HOST} 127.0.0.1"]
    return await playwright.chromium.launch(executable_path=chromium_path(), args=_FLAGS + to_loopback)


def write_quick_configs(folder, configs):
    """Short pauses, turns that never run out, and over those each game's own keys."""
    for module in Catalog():
        keys = module.config.rules.model_dump()
        quick = {key: "100ms" for key in keys if _PAUSE.fullmatch(key)}
        quick |= {"turn_time": "90s"} if "turn_time" in keys else {}
        (folder / module.id).mkdir(parents=True)
        (folder / module.id / "config.yml").write_text(yaml.safe_dump(quick | configs.get(module.id, {})))
    return folder


class Tabs:
    """Each page is another person's browser. Whatever goes wrong in any of them is kept in `errors`."""

    def __init__(self, browser, url):
        self._errors = []
        self._forgiven = set()
        self._browser = browser
        self._url = url
        self._contexts = []

    async def open(self, route="#/", player=None, size="desktop", **options):
        """`player` is a Client, already logged in. With `route=None` the page is left blank."""
        options = {"reduced_motion": "reduce", "locale": "en", "viewport": SIZES[size], **options}
        self._contexts.append(await self._browser.new_context(base_url=self._url, **options))
        if player:
            session = json.dumps({"username": player.username, "token": player.token})
            await self._contexts[-1].add_init_script(f"({_LOG_IN})(...{json.dumps([self._url, session])})")
        page = await self._contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self._errors.append(error.stack or error.message))
        page.on("console", self._on_console)
        if route is not None:
            greeted = _first_frame_of(page)
            await page.goto(f"/{route}")
            await page.locator(".screen").wait_for()
            if player:  # a screen may show before the hall would tell it of anything
                async with asyncio.timeout(PATIENCE_MS / 1000):
                    await greeted.wait()
        return page

    def _on_console(self, line):
        if line.type == "error" and not _UNASKED.search(line.location["url"]):
            self._errors.append(line.text)

    def forgive(self, status):
        """Chromium logs every refused request. A test that causes one says so, before or after."""
        self._forgiven.add(f"status of {status}")

    @property
    def errors(self):
        return [error for error in self._errors if not any(words in error for words in self._forgiven)]

    async def close(self):
        await asyncio.gather(*(context.close() for context in self._contexts))


def _first_frame_of(page):
    """An event that is set once the hall has answered the page's socket, or that has closed."""
    answered = asyncio.Event()

    def listen(socket):
        for event in ("framereceived", "socketerror", "close"):
            socket.once(event, lambda _: answered.set())

    page.once("websocket", listen)
    return answered


async def assert_accessible(page):
    await page.evaluate(AXE.read_text())
    found = await page.evaluate("axe.run({resultTypes: ['violations']}).then((report) => report.violations)")
    serious = [rule for rule in found if rule["impact"] in ("serious", "critical")]
    faults = [f"{node['html']}: {node['failureSummary']}" for rule in serious for node in rule["nodes"]]
    assert not faults, "\n".join(faults)


async def assert_fits(page):
    assert await page.evaluate("document.documentElement.scrollWidth - innerWidth") <= 0, (
        "it scrolls sideways"
    )


async def look_over(page, name):
    """Checks both sizes for sideways scroll. If SCREENSHOTS names a folder, saves each in both themes."""
    folder, before = os.environ.get("SCREENSHOTS"), page.viewport_size
    for size, viewport in SIZES.items():
        await page.set_viewport_size(viewport)
        for theme in ("dark", "light") if folder else ():
            await page.evaluate("(theme) => { document.documentElement.dataset.theme = theme; }", theme)
            await page.screenshot(path=Path(folder, f"{name}-{size}-{theme}.png"))
        await assert_fits(page)
    await page.set_viewport_size(before)


async def shown(page, version):
    """Waits until the board shows this version of its match, or a later one."""
    # A locator polls ever more slowly, and the page's content security policy refuses wait_for_function.
    await page.evaluate(_SHOWN, [version, PATIENCE_MS])


def press(within, name):
    return within.get_by_role("button", name=name, exact=True).click()


async def click_square(page, square):
    await page.locator(f'[data-square="{square}"]').click()


async def click_action(page, action):
    await page.locator(f'[data-action="{action}"]').click()


async def click_card(page, code):
    """Near its left edge, which shows however the hand is fanned."""
    await page.locator(f'button[data-card="{code}"]').first.click(position={"x": 6, "y": 24})
