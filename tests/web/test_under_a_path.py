"""A hall whose `public_url` has a path, behind a proxy that strips it."""

import re
import socket

import pytest
import pytest_asyncio
from playwright.async_api import expect

from stakehall.client import Client
from tests.support.browser import press
from tests.support.hall import HallProcess
from tests.support.proxy import stripping_proxy

SHOW_METER = """async () => {
  const { strengthMeter } = await import("/web/kit/poker/meter.js");
  const meter = strengthMeter({t: () => "from a worker", signal: new AbortController().signal});
  document.body.append(meter.element);
  meter.show({hole: ["As", "Ah"], board: [], rivals: 1, samples: 10});
}"""
AT_THE_ROOT = """
localStorage.setItem("session", '{"username": "ann", "token": "of the root"}');
sessionStorage.setItem("admin", "of the root");
"""
TOKENS = """async () => [
  (await import("/web/shell/session.js")).session.value,
  (await import("/web/shell/admin-token.js")).adminToken.value,
  localStorage.getItem("session").includes("of the root"),
]"""


@pytest.fixture(scope="module")
def listener():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        yield listening


def url_of(listener):
    return f"http://127.0.0.1:{listener.getsockname()[1]}/hall"


@pytest.fixture(scope="module")
def quick_hall(tmp_path_factory, listener):
    with HallProcess(tmp_path_factory.mktemp("proxied"), public_url=url_of(listener)) as process:
        yield process


@pytest_asyncio.fixture(loop_scope="session")
async def public_url(quick_hall, listener):
    async with stripping_proxy(listener, "/hall", quick_hall.port):
        yield url_of(listener)


async def test_a_newcomer_plays_poker_and_shares_it(public_url, tabs):
    page = await tabs.open(None)
    await page.goto(f"{public_url}/")
    await page.locator(".tile").first.wait_for()
    await page.evaluate("Promise.all([...document.images].map((image) => image.decode()))")
    await page.locator('.tile[href="#/games/poker"]').click()
    await press(page, "Play a bot")
    await page.locator(".board[data-version]").wait_for()
    await page.evaluate(SHOW_METER)
    await expect(page.get_by_role("meter", name="from a worker")).to_be_attached()
    await press(page, "Share")
    await expect(page.get_by_label("Link", exact=True)).to_have_value(page.url)

    async with Client(public_url) as client, client.live() as live:
        assert (await anext(live.watch(page.url.rpartition("/")[2]))).game == "poker"


async def test_the_page_opens_without_the_last_slash_and_without_the_proxy(public_url, tabs):
    page = await tabs.open("#/lobby")
    tabs.forgive(404)
    await page.goto(f"{public_url}#/lobby")
    await expect(page).to_have_url(f"{public_url}/#/lobby")
    await expect(page.get_by_role("heading", name="Lobby")).to_be_visible()


async def test_what_a_hall_at_the_root_keeps_is_not_taken_up(public_url, tabs):
    page = await tabs.open(None)
    await page.add_init_script(AT_THE_ROOT)
    await page.goto(f"{public_url}/#/lobby")
    await page.locator(".screen").wait_for()
    assert await page.evaluate(TOKENS) == [None, "", True]


@pytest.mark.long
async def test_the_api_docs_load_and_call_the_hall(public_url, tabs):
    page = await tabs.open(None)
    await page.goto(f"{public_url}/docs")
    await page.locator('[data-path="/healthz"]').click()
    await page.get_by_role("button", name=re.compile("Try it out")).click()
    async with page.expect_response(f"{public_url}/healthz") as answer:
        await press(page, "Execute")
    assert (await answer.value).ok


async def test_the_installed_page_and_its_service_worker_stay_under_the_path(public_url, tabs):
    page = await tabs.open(None)
    await page.goto(f"{public_url}/#/lobby")
    found = await (await page.context.new_cdp_session(page)).send("Page.getAppManifest")
    scope = await page.evaluate(
        "navigator.serviceWorker.register('service-worker.js').then((it) => it.scope)"
    )
    assert not found["errors"]
    assert found["manifest"]["startUrl"] == found["manifest"]["scope"] == scope == f"{public_url}/"
