"""Which endpoints the hall would post to. Nothing here sends anything."""

import pytest

from stakehall.config import ConfigError
from stakehall.settings import Settings
from stakehall.settings.edits import edited_settings
from stakehall.settings.push_services import allowed_origin

USUAL = Settings().push_services


def services(text):
    return edited_settings(Settings(), {"push_services": text}).push_services


@pytest.mark.parametrize(
    ("origin", "path"),
    [
        ("https://fcm.googleapis.com", "/fcm/send/a-b_c:APA91b"),
        ("https://fcm.googleapis.com:443", "/wp/a"),
        ("https://updates.push.services.mozilla.com", "/wpush/v2/gAAAA="),
        ("https://web.push.apple.com", "/QGx"),
        ("https://wns2-bl2p.notify.windows.com", "/w/?token=BQY%2b%3d"),
    ],
)
def test_the_browser_makers_are_allowed(origin, path):
    assert allowed_origin(origin + path, USUAL) == origin


@pytest.mark.parametrize(
    "endpoint",
    [
        "http://fcm.googleapis.com/a",
        "http://fcm.googleapis.com:443/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com:0443/a",
        "https://fcm.googleapis.com:/a",
        "https://fcm.googleapis.com./a",
        "https://fcm.googleapis.com.example.test/a",
        "https://a.fcm.googleapis.com/a",
        "https://xfcm.googleapis.com/a",
        "https://fcm.googleapis.com@example.test/a",
        "https://fcm.googleapis.com:443@example.test/a",
        "https://ann@fcm.googleapis.com/a",
        "https://example.test\\@fcm.googleapis.com/a",
        "https://example.test/fcm.googleapis.com",
        "https://example.test#.push.apple.com/a",
        "https://example.test?.push.apple.com/a",
        "https://example.test%2f.push.apple.com/a",
        "https://push.apple.com/a",
        "https://.push.apple.com/a",
        "https://notpush.apple.com/a",
        "https://fcm.googleapıs.com/a",
        "https://fcm。googleapis.com/a",
        "https://fcm.googleapis.com/a\n",
        "https://fcm.googleapis.com/a b",
        " https://fcm.googleapis.com/a",
        "https://127.0.0.1/a",
        "https://[::1]/a",
        "//fcm.googleapis.com/a",
        "",
    ],
)
def test_no_look_alike_is(endpoint):
    assert allowed_origin(endpoint, USUAL) is None


def test_an_operators_list_takes_the_place_of_the_usual_one():
    own = services("Push.Example.test/, http://127.0.0.1:8080 https://*.b.test:8443")
    allowed = ["https://push.example.test/a", "http://127.0.0.1:8080/a", "https://a.b.test:8443/a"]
    refused = ["https://fcm.googleapis.com/a", "http://127.0.0.1:8081/a", "https://a.b.test/a"]
    assert [each for each in allowed + refused if allowed_origin(each, own)] == allowed
    assert services("none") == ()


@pytest.mark.parametrize(
    "text", ["*", "*.com", "a.*.test", "*.0.0.1", "a.test/send", "ftp://a.test", "a:70000"]
)
def test_an_entry_that_is_too_wide_or_no_host_is_refused(text):
    with pytest.raises(ConfigError, match="is not a push service; write a host"):
        services(text)
