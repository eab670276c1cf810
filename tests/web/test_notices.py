"""Notices on the page. The browser's own `subscribe` is replaced, so that it calls no real push service."""

import json

import httpx
import pytest_asyncio
from playwright.async_api import expect

from tests.support.browser import NETWORK_HOST, Tabs, assert_accessible, look_over, press
from tests.support.hall import eventually, start_match
from tests.support.push_service import push_service

# The headless shell refuses notifications whatever is granted, so the page is given its answers too.
STAND_IN = """(given, answer) => {
  const held = () => localStorage.getItem("subscribed") && {
    endpoint: given.endpoint, toJSON: () => given,
    unsubscribe: async () => localStorage.removeItem("subscribed"),
  };
  PushManager.prototype.getSubscription = async () => held();
  PushManager.prototype.subscribe = async ({applicationServerKey}) => {
    localStorage.setItem("subscribed", applicationServerKey);
    return held();
  };
  const get = () => localStorage.getItem("permission") ?? "default";
  Object.defineProperty(Notification, "permission", {get});
  Notification.requestPermission = async () => (localStorage.setItem("permission", answer), answer);
}"""
HIDE = """() => {
  Object.defineProperty(document, "hidden", {value: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""
NOTE_NOTICES = """() => {
  self.shown = new Promise((resolve) => {
    registration.showNotification = async (title, options) => resolve({title, ...options});
  });
}"""
TAP = """(tag) => {
  const tap = Object.assign(new Event("notificationclick"), {notification: {tag, close() {}}});
  dispatchEvent(Object.assign(tap, {waitUntil: (work) => work.catch(() => {})}));
}"""
IPHONE = "delete window.PushManager; delete window.Notification; navigator.standalone = false;"


@pytest_asyncio.fixture(loop_scope="session")
async def device(hall):
    async with push_service() as service, hall.set_to(push_services=service.origin):
        yield service.device()


async def open_with(tabs, player, route, script, **options):
    page = await tabs.open(None, player, **options)
    await page.add_init_script(script)
    await page.goto(f"/{route}")
    return page


def stand_in(device, answer="granted"):
    return f"({STAND_IN})(...{json.dumps([{'endpoint': device.endpoint, 'keys': device.keys}, answer])})"


async def test_a_player_turns_notices_on_gets_one_in_a_hidden_tab_and_taps_it(hall, tabs, device):
    ann, bob = await hall.players(2)
    match = await start_match([ann, bob], options={"turn_time": "1d", "first": "rival"})
    page = await open_with(tabs, ann, f"#/matches/{match}", stand_in(device), locale="es")
    offer = page.get_by_role("button", name="Recibe un aviso cuando sea tu turno")
    await offer.wait_for()
    await look_over(page, "notices-offer")
    await offer.click()
    await expect(offer).to_have_count(0)
    assert await ann.push_status() == {
        "key": await page.evaluate("localStorage.subscribed"),
        "endpoint": device.endpoint,
    }
    await page.goto("/#/profile")
    await page.get_by_text("Los avisos están activados").first.wait_for()
    await look_over(page, "notices-on")
    await assert_accessible(page)

    await page.evaluate(HIDE)
    await bob.move(match, "a")
    notice = await device.notice()
    (worker,) = await eventually(lambda: page.context.service_workers)
    await worker.evaluate(NOTE_NOTICES)
    devtools, known = await page.context.new_cdp_session(page), []
    devtools.on("ServiceWorker.workerRegistrationUpdated", lambda news: known.extend(news["registrations"]))
    await devtools.send("ServiceWorker.enable")
    registration = (await eventually(lambda: known))[0]["registrationId"]
    push = {"origin": hall.url, "registrationId": registration, "data": json.dumps(notice)}
    await devtools.send("ServiceWorker.deliverPushMessage", push)
    shown = await worker.evaluate("shown")
    assert (shown["title"], shown["body"]) == (notice["title"], "Es tu turno.")
    await worker.evaluate(TAP, shown["tag"])
    await expect(page).to_have_url(f"{hall.url}/#/matches/{match}")

    async with page.expect_response("**/v1/push"):
        assert not (await page.reload()).from_service_worker
    tabs.forgive(401)  # the logout may overtake a request
    await page.evaluate("import('/web/shell/logout.js').then(({logOut}) => logOut())")
    await eventually(lambda: page.evaluate("!localStorage.subscribed"))


async def test_notices_are_turned_off_again_and_come_back_if_the_hall_has_lost_them(hall, tabs, device):
    ann = await hall.player()
    page = await open_with(tabs, ann, "#/profile", stand_in(device))

    async def endpoint():
        return (await ann.push_status())["endpoint"]

    await press(page, "Turn on notices")
    await expect(page.get_by_text("Notices are on")).to_be_visible()
    await ann.unsubscribe_from_push()
    await page.reload()
    await eventually(endpoint)
    await press(page, "Turn off notices")
    await expect(page.get_by_role("button", name="Turn on notices")).to_be_visible()
    assert await endpoint() is None


async def test_the_page_says_why_notices_are_unavailable(hall, browser, tabs, device):
    ann = await hall.player()
    page = await open_with(tabs, ann, "#/profile", stand_in(device, "denied"))
    await press(page, "Turn on notices")
    await expect(page.get_by_text("This browser blocks notices")).to_be_visible()
    await page.add_init_script(IPHONE)
    await page.reload()
    await page.get_by_text("Add to Home Screen").wait_for()
    await look_over(page, "notices-iphone")

    plain = Tabs(browser, hall.url.replace("127.0.0.1", NETWORK_HOST))
    page = await plain.open("#/profile", ann)
    await expect(page.get_by_text("opened over plain HTTP")).to_be_visible()
    await expect(page.get_by_role("button", name="Turn on notices")).to_have_count(0)
    await plain.close()
    assert not plain.errors


async def test_every_icon_of_the_manifest_has_its_size(hall):
    async with httpx.AsyncClient(base_url=f"{hall.url}/web/", trust_env=False) as http:
        for icon in (await http.get("app.webmanifest")).json()["icons"]:
            png = (await http.get(icon["src"])).content
            assert f"{int.from_bytes(png[16:20])}x{int.from_bytes(png[20:24])}" == icon["sizes"]
