"""One browser and one hall for all of the page's tests, which therefore share one event loop."""

import inspect
import os

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from tests.support.browser import AXE, PATIENCE_MS, Tabs, chromium_path, launch, write_quick_configs
from tests.support.firefox import firefox_page, firefox_path
from tests.support.hall import HallProcess, Visitors
from tests.web.games import GAMES, driver_of

expect.set_options(timeout=PATIENCE_MS)


@pytest.hookimpl(tryfirst=True)
def pytest_pycollect_makeitem(collector, name, obj):
    if name.startswith("test_") and inspect.iscoroutinefunction(obj):
        pytest.mark.asyncio(loop_scope="session")(obj)


@pytest.fixture(scope="module", autouse=True)
def without_the_shared_hall(hall_on_call):
    """The page's tests come last, take minutes, and have a hall of their own."""
    hall_on_call.close()


def require(is_here, what):
    if not is_here:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"this test needs {what}")


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    require(chromium_path() and AXE.exists(), "Chromium (on PATH, or named by CHROMIUM) and `npm install`")
    async with async_playwright() as playwright:
        chromium = await launch(playwright)
        yield chromium
        await chromium.close()


@pytest.fixture
def firefox(tmp_path):
    require(firefox_path(), "Firefox (on PATH, or named by FIREFOX)")
    with firefox_page(tmp_path, {"width": 740, "height": 360}) as page:
        yield page


@pytest.fixture(scope="session")
def quick_hall(tmp_path_factory):
    folder = tmp_path_factory.mktemp("web")
    configs = {game: getattr(driver_of(game), "CONFIG", {}) for game in GAMES}
    with HallProcess(folder, "--modules", write_quick_configs(folder / "modules", configs)) as process:
        yield process


@pytest_asyncio.fixture(loop_scope="session")
async def hall(quick_hall):
    visitors = Visitors(quick_hall.url)
    yield visitors
    await visitors.close()


@pytest_asyncio.fixture(loop_scope="session")
async def tabs(browser, quick_hall):
    """Fails the test on any console error."""
    opened = Tabs(browser, quick_hall.url)
    yield opened
    errors = list(opened.errors)
    await opened.close()
    assert not errors
