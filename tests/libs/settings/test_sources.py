from pathlib import Path

import pytest

from stakehall.bundle import bundled
from stakehall.config import ConfigError, Section, read_tree
from stakehall.settings import Settings, load_settings
from tests.support.folders import lay_out


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def from_file(text, flags=None, **variables):
    Path("stakehall.yml").write_bytes(text if isinstance(text, bytes) else text.encode())
    return load_settings(flags or {}, variables)


def assert_has_every_key(tree, section):
    assert set(tree) == set(section.model_fields)
    for key, field in section.model_fields.items():
        if isinstance(field.default, Section):
            assert_has_every_key(tree[key], type(field.default))


def test_the_shipped_file_shows_every_setting_at_its_default():
    assert load_settings({"config": bundled("stakehall.yml")}, {}) == Settings() == load_settings({}, {})
    assert_has_every_key(read_tree(bundled("stakehall.yml")), Settings)


def test_a_flag_overrides_a_variable_which_overrides_the_file():
    settings = from_file(
        "port: 1\nhost: file\nstarting_chips: 7\nlimits:\n  open_tables: 2",
        {"port": 0, "host": None},
        STAKEHALL_PORT="2",
        STAKEHALL_HOST="'variable'",
        STAKEHALL_LIMITS_OPEN_TABLES="3",
        STAKEHALL_STARTING_CHIPS="",
    )
    assert (settings.port, settings.host, settings.starting_chips) == (0, "variable", 7)
    assert settings.limits.open_tables == 3


def test_the_file_is_the_one_named_or_the_working_folders_or_the_data_folders(tmp_path):
    lay_out(tmp_path, {"data/stakehall.yml": "port: 1", "other/stakehall.yml": "port: 2", "a.yml": "port: 4"})
    assert load_settings({}, {}).port == 1
    assert (
        load_settings({"data": "other"}, {}).port == load_settings({}, {"STAKEHALL_DATA": "other"}).port == 2
    )
    assert load_settings({}, {"STAKEHALL_DATA": '"other"'}).port == 2
    assert from_file("port: 3", {"data": "other"}).port == 3
    assert load_settings({}, {"STAKEHALL_CONFIG": "a.yml"}).port == 4
    assert load_settings({"config": "a.yml"}, {"STAKEHALL_CONFIG": "missing.yml"}).port == 4


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved_and_typed(encoding):
    text = 'Bot-Pace: "1,5 s"  # más\r\nhouse stakes bots: YES\r\nlog_level: Debug\r\nfee_percent: 2,5 %\r\n'
    settings = from_file(f"{text}nats: a:1, tls://b\r\nlimits:\r\n".encode(encoding))
    assert (settings.bot_pace, settings.house_stakes_bots, settings.log_level) == (1500, True, "debug")
    assert (settings.fee_percent, settings.nats) == (2.5, ("nats://a:1", "tls://b"))


@pytest.mark.parametrize(
    ("text", "variables", "complaint"),
    [
        ("bot_pace: 2", {}, 'stakehall.yml: bot_pace: "2" has no unit'),
        ("port: 70000", {}, "stakehall.yml: port: "),
        ("port: 1\nPort: 2", {}, "port"),
        ("host:", {}, "stakehall.yml: host: "),
        ("backup_every:", {}, "backup_every: is empty; write a time, like 1d, or off"),
        ("backups_kept: 0", {}, "backups_kept: 0 is too small"),
        ("sign_up:", {}, """sign_up: "" is not one of 'open'"""),
        ("host: ''", {}, "stakehall.yml: host: "),
        ("limits:\n  open_table: 2", {}, "did you mean open_tables?"),
        ("", {"STAKEHALL_PORT": "http"}, "STAKEHALL_PORT: "),
        ("", {"STAKEHALL_BOT_PASE": "1s"}, "did you mean STAKEHALL_BOT_PACE?"),
        ("", {"STAKEHALL_CONFIG": "missing.yml"}, "missing.yml"),
        ("", {"STAKEHALL_CONFIG": "~hall.yml"}, 'STAKEHALL_CONFIG: "~hall.yml" is not a home folder'),
        ("data: ~my.hall/data", {}, 'stakehall.yml: data: "~my.hall" is not a home folder'),
        ("archive_url: ~my.hall", {}, 'archive_url: "~my.hall" is not a home folder'),
    ],
)
def test_a_mistake_is_refused_with_its_source(text, variables, complaint):
    with pytest.raises(ConfigError) as refusal:
        from_file(text, **variables)
    assert complaint in str(refusal.value)


@pytest.mark.parametrize(("typed", "every_ms"), [("off", None), ("Never", None), ("12h", 43_200_000)])
def test_backups_are_scheduled_or_turned_off(typed, every_ms):
    assert from_file(f"backup_every: {typed}").backup_every == every_ms


@pytest.mark.parametrize("text", ["nats: http://ann:hunter2@a", "admin_token: hunter2 too"])
def test_a_refusal_never_quotes_a_secret(text):
    with pytest.raises(ConfigError) as refusal:
        from_file(text)
    assert "hunter2" not in str(refusal.value)
