"""The settings under `irc`: the bridge's own, each network's and each channel's."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar
from urllib.parse import unquote, urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, model_validator

from stakehall.config import Duration, Flag, Section, Whole, Word
from stakehall.config.paths import with_home
from stakehall.engine.module_config import MAX_STAKE
from stakehall.messages.names import NETWORK

PLAIN_PORT, TLS_PORT = 6667, 6697
MAX_NETWORKS = 16
MAX_CHANNELS = 50

_LOOPBACK = ("127.0.0.1", "::1", "localhost")


def _like(pattern: str, advice: str) -> Callable[[str], str]:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(advice)  # it quotes nothing, since a password may have strayed in
        return text

    return check


def _password(secret: SecretStr) -> SecretStr:
    text = secret.get_secret_value()
    if not text.isprintable() or len(text.encode()) > 300:
        raise ValueError("must be one line of up to 300 bytes")
    return secret


def _channel_key(secret: SecretStr) -> SecretStr:
    _like(r"[!-+\--9;-~]{1,50}", "must be one word of up to 50 characters, without , or :")(
        secret.get_secret_value()
    )
    return secret


def _channel_name(name: str) -> str:
    """YAML takes # for a comment and a URL for a fragment, so it may be left out."""
    name = name if name.startswith(("#", "&")) else f"#{name}"
    return _like(r"[#&][^\s,:\x00-\x1f\x7f]{1,49}", "is not a channel; write one like uno")(name)


def _channel_list(entries: object) -> object:
    """A list, since the reader of settings would turn the - in a key into _. A bare name will do."""
    if isinstance(entries, str):
        entries = entries.replace(",", " ").split()
    if not entries or (isinstance(entries, list) and None in entries):
        raise ValueError("lacks a channel; leave out its #, which begins a comment here")
    if isinstance(entries, list):
        return [{"name": entry} if isinstance(entry, str) else entry for entry in entries]
    return entries


def _url(url: str) -> str:
    network_at(url)
    return url


T = TypeVar("T")
Maybe = Annotated[T | None, BeforeValidator(lambda value: value or None)]
Password = Annotated[SecretStr, AfterValidator(_password)]
ChannelName = Annotated[str, AfterValidator(_channel_name)]
NetworkName = Annotated[
    Word, AfterValidator(_like(NETWORK, "is not a network's name; write up to 39 letters, digits, . or _"))
]
Nick = Annotated[
    str,
    AfterValidator(
        _like(r"[A-Za-z\[-`{-}][A-Za-z0-9\[-`{-}-]{0,29}", "is not a nick; write one like stakehall")
    ),
]
Prefix = Annotated[str, AfterValidator(_like(r"\S{0,8}", "must be up to 8 characters, with no space"))]
Host = Annotated[
    str, AfterValidator(_like(r"[\w.:-]{1,253}", "is not a host; write one like irc.example.org"))
]
WebUrl = Annotated[
    str,
    AfterValidator(
        _like(
            r"https?://[\w.\[\]:-]+(/\S*)?", "is not a hall's address; write one like http://127.0.0.1:8000"
        )
    ),
]


class ChannelSettings(Section):
    """How a channel plays. Set for the bridge, a network or a channel; the narrowest wins."""

    language: Word = "en"
    prefix: Prefix = "!"
    stake: Annotated[Whole, Field(ge=0, le=MAX_STAKE)] = 0
    colours: Flag = True
    uno: Annotated[dict[str, Any], BeforeValidator(lambda keys: keys or {})] = Field(default_factory=dict)
    """Keys of Uno's config.yml. The bridge checks them against the game."""


class ConnectionSettings(ChannelSettings):
    """How the bot appears on a network. Set for the bridge or a network."""

    nick: Nick = "stakehall"
    flood_burst: Annotated[Whole, Field(ge=1, le=1000)] = 5
    flood_interval: Annotated[Duration, Field(le=10_000)] = 700


class IrcChannel(ChannelSettings):
    name: ChannelName
    key: Maybe[Annotated[SecretStr, AfterValidator(_channel_key)]] = None


class IrcNetwork(ConnectionSettings):
    host: Host
    port: Maybe[Annotated[Whole, Field(ge=1, le=65535)]] = None
    tls: Flag = True
    ca_file: Maybe[Annotated[Path, AfterValidator(with_home)]] = None
    password: Maybe[Password] = None
    sasl_account: Maybe[Annotated[str, AfterValidator(_like(r"\S{1,64}", "must be one word"))]] = None
    sasl_password: Maybe[Password] = None
    channels: Annotated[
        tuple[IrcChannel, ...], Field(max_length=MAX_CHANNELS), BeforeValidator(_channel_list)
    ]

    @model_validator(mode="after")
    def _channels_differ(self) -> Self:
        if len({channel.name.lower() for channel in self.channels}) < len(self.channels):
            raise ValueError("channels: one is listed twice; keep one")
        return self

    @model_validator(mode="after")
    def _login_is_whole_and_safe(self) -> Self:
        if bool(self.sasl_account) != bool(self.sasl_password):
            raise ValueError("sasl_account and sasl_password go together; set both or neither")
        if (self.sasl_password or self.password) and not self.tls and self.host not in _LOOPBACK:
            raise ValueError("its password would cross the network unencrypted; set tls: true")
        return self

    @property
    def address(self) -> tuple[str, int]:
        return self.host, self.port or (TLS_PORT if self.tls else PLAIN_PORT)


class Irc(ConnectionSettings):
    url: Maybe[Annotated[str, AfterValidator(_url)]] = None
    gateway: Maybe[WebUrl] = None
    networks: Annotated[
        dict[NetworkName, IrcNetwork],
        Field(max_length=MAX_NETWORKS),
        BeforeValidator(lambda keys: keys or {}),
    ] = Field(default_factory=dict)

    def all_networks(self) -> dict[str, IrcNetwork]:
        """Those named and the one in `url`, with every setting handed down to each channel."""
        networks = dict(self.networks)
        if self.url:
            name, added = network_at(self.url)
            name = next((known for known, other in networks.items() if other.address == added.address), name)
            if name in networks and networks[name].address != added.address:
                name = f"{name[:33]}_{added.address[1]}"
            known = networks.get(name, added)
            listed = {channel.name.lower() for channel in known.channels}
            new = tuple(channel for channel in added.channels if channel.name.lower() not in listed)
            networks[name] = known.model_copy(update={"channels": known.channels + new})
        for name, own in networks.items():
            network = _inherit(own, self, ConnectionSettings)
            channels = tuple(_inherit(channel, network, ChannelSettings) for channel in network.channels)
            networks[name] = network.model_copy(update={"channels": channels})
        return networks


P = TypeVar("P", bound=ChannelSettings)


def _inherit(inner: P, outer: ChannelSettings, shared: type[ChannelSettings]) -> P:
    unset = {key: getattr(outer, key) for key in shared.model_fields if key not in inner.model_fields_set}
    return inner.model_copy(update=unset | {"uno": outer.uno | inner.uno})


def network_at(url: str) -> tuple[str, IrcNetwork]:
    """The network that a URL names, which is called by its host."""
    try:
        parts = urlsplit(url, allow_fragments=False)
        if parts.scheme in ("irc", "ircs") and "@" not in parts.netloc and not parts.query:
            keys = dict(host=parts.hostname, port=parts.port, tls=parts.scheme == "ircs")
            network = IrcNetwork.model_validate(keys | {"channels": unquote(parts.path.strip("/"))})
            return re.sub(r"[^a-z0-9.]", "_", network.host)[-39:], network
    except ValueError:
        pass
    raise ValueError(
        "is not an IRC address; write one like irc://127.0.0.1:6667/uno, or ircs:// for TLS."
        " Passwords go under irc.networks"
    )
