"""`make client-trial`: the packed TypeScript client, installed in an empty folder, through a kill -9."""

import asyncio
import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from subprocess import check_output

import pytest
from playwright.async_api import async_playwright

from tests.support.browser import NETWORK_HOST, launch
from tests.support.duel import assert_played_once_paid_and_proven, copy_sources, duel_in_node, quick_modules
from tests.support.folders import ROOT
from tests.support.hall import HallProcess
from tests.support.node import PACKAGE

PAGE = """<!doctype html>
<script type="importmap">
  {"imports": {"stakehall-client": "./node_modules/stakehall-client/dist/browser.js"}}
</script>
"""
DUEL = """async ([url, options]) => {
  const { duel } = await import("./duel.js");
  return duel(url, ["page_ann", "page_bob"], window.midway, options);
}"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Its program has passed `tsc --strict`."""
    folder = tmp_path_factory.mktemp("empty")
    packed = check_output(["npm", "pack", "--silent", "--pack-destination", folder], cwd=PACKAGE, text=True)
    (folder / "package.json").write_text(json.dumps({"type": "module", "private": True}))
    check_output(["npm", "install", "--no-audit", "--no-fund", f"./{packed.strip()}"], cwd=folder)
    copy_sources(folder)
    tsc = [ROOT / "node_modules/.bin/tsc", "--strict", "--target", "es2022", "duel.ts"]
    for flags in (["--module", "preserve", "--noEmit"], ["--module", "nodenext"]):
        assert not check_output([*tsc, *flags], cwd=folder)
    (folder / "index.html").write_text(PAGE)
    return folder


@pytest.fixture
def site(installed):
    """The port of a web server that is no part of the hall."""
    handler = partial(SimpleHTTPRequestHandler, directory=installed)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield server.server_port
        server.shutdown()


@pytest.fixture
def hall(tmp_path, site):
    settings = {"cors_origins": f"http://{NETWORK_HOST}:{site}", "lease_time": "3s"}
    with HallProcess(tmp_path, "--modules", quick_modules(tmp_path / "modules"), **settings) as process:
        yield process


async def test_in_node(installed, hall):
    kill, start = partial(asyncio.to_thread, hall.kill), partial(asyncio.to_thread, hall.start)
    assert_played_once_paid_and_proven(await duel_in_node(installed, hall.url, kill, start))


async def test_on_a_page_of_a_listed_origin_and_of_no_other(site, hall):
    killed = asyncio.Event()

    async def midway():
        await asyncio.to_thread(hall.kill)
        killed.set()

    async def start_again():
        await killed.wait()
        await asyncio.to_thread(hall.start)

    async with async_playwright() as playwright, await launch(playwright) as browser:
        page = await browser.new_page()
        await page.expose_function("midway", midway)
        await page.goto(f"http://127.0.0.1:{site}/")
        with pytest.raises(Exception, match="cors_origins may not list"):
            await page.evaluate(DUEL, [hall.url, {"patienceMs": 0}])
        await page.goto(f"http://{NETWORK_HOST}:{site}/")
        outcome, _ = await asyncio.gather(page.evaluate(DUEL, [hall.url, {}]), start_again())
    assert_played_once_paid_and_proven(outcome)
