"""test_sources.py holds stakehall.yml to the model, and this holds the manual to stakehall.yml."""

from tests.support.settings_page import PAGE, page, rows


def test_the_manual_lists_every_setting_with_its_default_and_its_meaning():
    assert [setting for setting, *_, meaning in rows() if not meaning] == [], "comment on it in stakehall.yml"
    assert PAGE.read_text() == page(), "run: python -m tests.support.settings_page"
