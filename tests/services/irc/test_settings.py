import pytest

from stakehall.config import ConfigError
from stakehall.engine import Catalog
from stakehall.local import DataFolder, LocalError
from stakehall.settings import load_settings
from stakehall.texts import Library
from stakehall_irc.accounts import is_guest, member_name
from stakehall_irc.house import check_houses
from stakehall_irc.state import State

NETWORK = "networks: {net: {host: irc.example.org, %s}}"


@pytest.fixture
def load(tmp_path):
    def load(irc, url=None):
        (tmp_path / "stakehall.yml").write_text(f"irc: {{{irc}}}")
        settings = load_settings({"config": tmp_path / "stakehall.yml", "irc": url and {"url": url}}, {})
        check_houses(settings.irc, Catalog.bundled(), Library(), "stakehall.yml")
        return settings.irc.all_networks()

    return load


def test_the_narrowest_setting_wins(load):
    channels = "channels: [uno, {name: '#uno-es', stake: 0, uno: {trigger_play: juego}}]"
    keys = f"language: es, uno: {{trigger_draw: robo}}, {channels}"
    network = load(f"nick: dealer, stake: 5, uno: {{trigger_play: put}}, {NETWORK % keys}")["net"]

    assert (network.nick, network.address, network.tls) == ("dealer", ("irc.example.org", 6697), True)
    assert [(channel.name, channel.language, channel.stake, channel.uno) for channel in network.channels] == [
        ("#uno", "es", 5, {"trigger_play": "put", "trigger_draw": "robo"}),
        ("#uno-es", "es", 0, {"trigger_play": "juego", "trigger_draw": "robo"}),
    ]


@pytest.mark.parametrize(
    ("url", "name", "port", "channels"),
    [
        ("irc://127.0.0.1:7000/uno", "127.0.0.1", 7000, ["#uno"]),
        ("irc://IRC.Example.org/#Uno", "irc.example.org", 6667, ["#Uno"]),
        ("ircs://[::1]/%23%23uno,cards", "__1", 6697, ["##uno", "#cards"]),
        ("ircs://irc.example.org/more,UNO", "net", 6697, ["#uno", "#more"]),
    ],
)
def test_a_url_adds_a_network_or_a_channel_to_the_one_at_its_address(load, url, name, port, channels):
    network = load(NETWORK % "channels: uno", url)[name]

    assert (network.address[1], [channel.name for channel in network.channels]) == (port, channels)


@pytest.mark.parametrize(
    ("irc", "complaint"),
    [
        ("url: 'irc://bot:hunter2@irc.example.org/uno'", "irc.url: is not an IRC address"),
        ("url: 'irc://irc.example.org'", "irc.url: is not an IRC address"),
        ("language: xx", 'irc.language: there are no texts in "xx"'),
        ("uno: {trigger_plya: put}", "did you mean trigger_play?"),
        ("uno: {trigger_play: pe}", "give each command its own word"),
        ("uno: {start_delay: 1m}", "irc.uno.start_delay: is longer than the hall's 20s"),
        (NETWORK % "channels: [{name: uno, uno: {default_rules: wild}}]", "channels.0.uno.default_rules"),
        (NETWORK % "channels: [{name: uno, stak: 1}]", "did you mean stake?"),
        (NETWORK % "channels: [uno, '#UNO']", "one is listed twice"),
        (NETWORK % "channels: ", "leave out its #"),
        (NETWORK % "channels: [{name: uno, key: 'hunter2 x'}]", "key: must be one word"),
        (NETWORK % "channels: uno, sasl_password: hunter2", "set both or neither"),
        (NETWORK % "channels: uno, password: hunter2, tls: no", "unencrypted; set tls: true"),
        (NETWORK % 'channels: uno, password: "hunter2\\nQUIT"', "password: must be one line"),
    ],
)
def test_a_mistake_is_named_once_and_no_password_is_quoted(load, irc, complaint):
    with pytest.raises(ConfigError) as raised:
        load(irc)

    assert complaint in str(raised.value)
    assert len(raised.value.problems) == 1
    assert "hunter2" not in str(raised.value)


def test_no_two_logins_share_an_account_and_none_is_a_guest():
    logins = ["ann", "~ann", "=7eann", "ann.1", "[ann]", "{ann}", "añn", "aÑn", "a@b", "a" * 50, "a" * 51]

    names = [member_name(login, "net") for login in logins]

    assert len({name.lower() for name in names}) == len(logins)
    assert not any(is_guest(name) or name.count("@") != 1 or len(name) > 44 for name in names)


@pytest.mark.parametrize(("text", "cause"), [('{"v": 3}', "format version 3"), ('{"v": 1, "ga', "malformed")])
def test_a_state_file_that_cannot_be_read_is_refused_and_kept(tmp_path, text, cause):
    (tmp_path / "irc-state.json").write_text(text)

    with pytest.raises(LocalError, match=cause):
        State(DataFolder(tmp_path))

    assert (tmp_path / "irc-state.json").read_text() == text
