"""The page's load on a slow phone: Chromium, with its network throttled and its processor slowed.

Each address is opened by a visitor with an empty cache, and then again with a warm one. A screen is usable
once it shows what they came for. Requests and bytes count until the network is idle. Figures are medians.
"""

import statistics
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from stakehall.bench.hall import own_hall

if TYPE_CHECKING:
    from playwright.async_api import BrowserContext

PHONE = {"viewport": {"width": 375, "height": 553}, "is_mobile": True, "locale": "en"}
_NOTE_WHEN_USABLE = """(selector) => window.usable = new Promise((done) => {
  const look = () => document.querySelector(selector) && requestAnimationFrame(() => done(performance.now()));
  new MutationObserver(look).observe(document, { subtree: true, childList: true, attributes: true });
})"""
_LOADED = """[...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
  .filter((each) => each.transferSize)
  .map((each) => [each.startTime, each.responseEnd, each.transferSize, each.name])"""
_PAINTED = """new Promise((done) => new PerformanceObserver((seen) => done(seen.getEntries()[0].startTime))
  .observe({ type: "paint", buffered: true }))"""


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("--kbits", type=int, default=1600, help="the network's speed, in kbit/s")
    parser.add_argument("--round-trip", type=int, default=150, help="in milliseconds")
    parser.add_argument("--slowdown", type=float, default=4, help="how many times slower the processor is")
    parser.add_argument("--game", default="chess", help="of the table and the match")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--requests", action="store_true", help="list each request, with its times")


async def run(options: Namespace) -> int:
    from playwright.async_api import async_playwright

    from stakehall.client import Client
    from tests.support.browser import chromium_path

    async with own_hall() as hall, async_playwright() as playwright:
        async with Client(hall.url) as ann, Client(hall.url) as bob:
            await ann.sign_up("ann", "a long secret")
            await bob.sign_up("bob", "a long secret")
            match = (await bob.join((await ann.open_table(options.game, 0, seats=2)).id)).match
            table = (await ann.open_table(options.game, 0, seats=2)).id
        screens = {
            "front page": ("#/", ".tile"),
            "table": (f"#/tables/{table}", ".chairs li"),
            "match": (f"#/matches/{match}", ".board[data-version]"),
        }
        browser = await playwright.chromium.launch(
            executable_path=chromium_path(), args=["--no-proxy-server"]
        )
        print(f"{'':18}{'requests':>10}{'KB':>10}{'paint ms':>10}{'usable ms':>10}")
        for name, (route, selector) in screens.items():
            visits: dict[str, list[tuple[float, ...]]] = {"cold": [], "warm": []}
            for _ in range(options.runs):
                async with await browser.new_context(**PHONE) as phone:
                    await phone.add_init_script(f"({_NOTE_WHEN_USABLE})({selector!r})")
                    for figures in visits.values():
                        figures.append(await _visit(phone, f"{hall.url}/{route}", options))
            for cache, figures in visits.items():
                medians = map(statistics.median, zip(*figures, strict=True))
                print(f"{f'{name}, {cache}':18}" + "".join(f"{each:10.0f}" for each in medians))
    return 0


async def _visit(phone: "BrowserContext", url: str, options: Namespace) -> tuple[float, ...]:
    async with await phone.new_page() as page:
        tools, speed = await phone.new_cdp_session(page), options.kbits * 1000 / 8
        network = dict(latency=options.round_trip, downloadThroughput=speed, uploadThroughput=speed)
        await tools.send("Network.enable")
        await tools.send("Network.emulateNetworkConditions", {"offline": False, **network})
        await tools.send("Emulation.setCPUThrottlingRate", {"rate": options.slowdown})
        await page.goto(url, wait_until="commit")
        usable = await page.evaluate("usable")
        await page.wait_for_load_state("networkidle")
        loaded = await page.evaluate(_LOADED)
        for start, end, size, name in loaded if options.requests else ():
            print(f"  {start:6.0f} {end:6.0f} {size:7} {name}")
        return len(loaded), sum(each[2] for each in loaded) / 1000, await page.evaluate(_PAINTED), usable
