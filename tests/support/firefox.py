"""A stock Firefox, driven by Marionette, since Playwright needs a build of its own."""

import asyncio
import os
import shutil
from contextlib import contextmanager
from types import SimpleNamespace

from marionette_driver.marionette import Marionette

from tests.support.browser import PATIENCE_MS

_PREFS = {
    "network.dns.disabled": True,  # so only an address such as 127.0.0.1 can be reached
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "fission.autostart": False,  # these three spare processes that no test uses
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtab.preload": False,
    "ui.prefersReducedMotion": 1,
}


def firefox_path():
    names = filter(None, (os.environ.get("FIREFOX"), "firefox-esr", "firefox"))
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def firefox_page(folder, size):
    """Firefox keeps its profile and its log in `folder`."""
    places = {"workspace": str(folder), "gecko_log": str(folder / "firefox.log")}
    driver = Marionette(bin=firefox_path(), app="fxdesktop", port=0, headless=True, prefs=_PREFS, **places)
    try:
        driver.start_session()
        driver.timeout.script = 2 * PATIENCE_MS / 1000
        yield FirefoxPage(driver, size)
    finally:
        driver.instance.runner.stop()  # or a call that hangs would make the clean-up hang too
        driver.cleanup()


class FirefoxPage:
    """The part of Playwright's Page that `phone.py` uses. A tap is a click of the mouse."""

    def __init__(self, driver, size):
        self._driver = driver
        self.viewport_size = size
        self.touchscreen = SimpleNamespace(tap=self._click)
        self.keyboard = SimpleNamespace(type=self._type)
        across, down = driver.execute_script("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        driver.set_window_rect(width=size["width"] + across, height=size["height"] + down)

    async def goto(self, url):
        await asyncio.to_thread(self._driver.navigate, url)

    async def evaluate(self, function, argument=None):
        script = f"return ({function})(arguments[0])"
        return await asyncio.to_thread(self._driver.execute_script, script, [argument], sandbox=None)

    async def _click(self, x, y):
        mouse = self._driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        await asyncio.to_thread(mouse.pointer_move(round(x), round(y)).click().perform)

    async def _type(self, text):
        await asyncio.to_thread(self._driver.actions.sequence("key", "keyboard").send_keys(text).perform)
