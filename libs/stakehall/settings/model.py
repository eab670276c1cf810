"""Every setting and its default. stakehall.yml says what each is for, and a test keeps the two in step."""

import re
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, SecretStr

from stakehall.config import Duration, Flag, Percent, Section, Whole, Word, listed
from stakehall.config.paths import with_home
from stakehall.config.values import Age
from stakehall.engine.module_config import MAX_STAKE
from stakehall.messages.names import MAX_LOBBY_SHARDS, MAX_PARTITIONS, MIN_PARTITIONS
from stakehall.messages.records.lobby import MAX_STANDING, STANDING_NAME
from stakehall.settings.irc import Irc
from stakehall.settings.origins import cors_origin
from stakehall.settings.push_services import BROWSER_MAKERS, push_service

MAX_CHAT_LENGTH = 1000
SHORTEST_SECRET = 32

HistoryPart = Literal["statements", "scores"]
HISTORY_PARTS: tuple[HistoryPart, ...] = ("statements", "scores")

_SECOND = 1000
_MINUTE = 60 * _SECOND
_HOUR = 60 * _MINUTE
_DAY = 24 * _HOUR


def _nats_url(url: str) -> str:
    has_scheme = "://" in url
    url = url if has_scheme else f"nats://{url}"
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("nats", "tls") and parts.hostname and parts.port != 0
        sound = sound and (has_scheme or bool(parts.port))  # one bare word is more likely a slip than a host
    except ValueError:
        sound = False
    if not sound:  # not quoted, since it may hold a password
        raise ValueError("is not a NATS address; write one like nats://127.0.0.1:4222")
    return url


def _admin_token(token: SecretStr) -> SecretStr:
    text = token.get_secret_value()
    if not (text.isascii() and text.isprintable()) or " " in text:
        raise ValueError("must be one word of ASCII, since it travels in a header")
    return token


def _hall_secret(secret: SecretStr) -> SecretStr:
    text = secret.get_secret_value()
    if len(text) < SHORTEST_SECRET or not (text.isascii() and text.isprintable()):
        raise ValueError(
            f"must be {SHORTEST_SECRET} or more random characters, as `openssl rand -hex 32` gives"
        )
    return secret


def _standing_name(name: str) -> str:
    if not re.fullmatch(STANDING_NAME, name):
        raise ValueError("cannot name a table; write up to 32 of a-z, 0-9, _ and -")
    return name


def _network(value: object) -> IPv4Network | IPv6Network:
    try:
        return ip_network(str(value), strict=False)
    except ValueError:
        raise ValueError(f'"{value}" is not an address or a network; write one like 10.0.0.0/8') from None


def _public_url(url: str) -> str:
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if not sound:
        raise ValueError("is not a web address; write one like https://hall.example.org")
    return url.rstrip("/")


def _archive_url(url: str) -> str:
    if "://" not in url:
        return str(with_home(Path(url)).absolute())
    if not re.fullmatch(r"s3://[a-z0-9][a-z0-9.-]{1,62}(/[\w.=-]+)*/?", url):
        raise ValueError("is not a folder or a bucket; write one like /srv/archive or s3://bucket/hall")
    return url.rstrip("/")


def _nothing_is_none(value: object) -> object:
    return value or None


def _off_is_none(value: object) -> object:
    if value is None:  # a line that was left blank must not stop a schedule unnoticed
        raise ValueError("is empty; write a time, like 1d, or off")
    return None if str(value).strip().lower() in ("off", "never", "none", "no", "false", "0") else value


Count = Annotated[Whole, Field(ge=1, le=10**9)]
Chips = Annotated[Whole, Field(ge=0, le=MAX_STAKE)]
Place = Annotated[Annotated[Path, AfterValidator(with_home)] | None, BeforeValidator(_nothing_is_none)]
Secret = Annotated[
    Annotated[SecretStr, AfterValidator(_admin_token)] | None, BeforeValidator(_nothing_is_none)
]
HallSecret = Annotated[
    Annotated[SecretStr, AfterValidator(_hall_secret)] | None, BeforeValidator(_nothing_is_none)
]
Interval = Annotated[Annotated[Duration, Field(ge=_SECOND)] | None, BeforeValidator(_off_is_none)]
Network = Annotated[IPv4Network | IPv6Network, BeforeValidator(_network)]
_ANY_CASE = BeforeValidator(lambda word: "" if word is None else str(word).strip().lower())
Level = Annotated[Literal["debug", "info", "warning", "error"], _ANY_CASE]
Visibility = Annotated[Literal["public", "members"], _ANY_CASE]
SignUpMode = Literal["open", "invite", "closed"]


class Limits(Section):
    """Rates and caps. `rate_limits: false` lifts all but the last group, which bounds a gateway's memory."""

    moves_in_10s: Count = 2000
    requests_in_10s: Count = 3000
    costly_reads_a_minute: Count = 600
    chat_lines_in_10s: Count = 5
    sign_ups_an_hour: Count = 200
    guests_an_hour: Count = 60
    renames_an_hour: Count = 10
    exports_an_hour: Count = 20
    subscriptions_an_hour: Count = 30
    notices_an_hour: Count = 60
    tournaments_an_hour: Count = 60
    logins_a_minute: Count = 300
    failed_logins_a_minute: Count = 10
    admin_logins_a_minute: Count = 10

    open_tables: Count = 20
    open_tournaments: Count = 20
    tickets: Count = 5
    connections_per_address: Count = 2000
    sockets_per_address: Count = 1000
    watches_per_address: Count = 10_000

    sockets_per_account: Count = 100
    watches_per_account: Count = 2000
    connections: Annotated[Count, Field(ge=10)] = 20_000
    sockets: Count = 50_000
    watches: Count = 250_000
    requests_at_once: Count = 4000
    guests: Count = 20_000


class QuickMatchSettings(Section):
    rating_gap: Annotated[Whole, Field(ge=0, le=10**6)] = 100
    widening: Annotated[Whole, Field(ge=0, le=10**6)] = 50
    ticket_lifetime: Annotated[Duration, Field(le=30 * _MINUTE)] = 5 * _MINUTE


class StandingSettings(Section):
    game: str
    stake: Chips
    seats: Annotated[Whole, Field(ge=2)] = 2
    options: dict[str, Any] = Field(default_factory=dict)


class Settings(Section):
    host: Word = "127.0.0.1"
    port: Annotated[Whole, Field(ge=0, le=65535)] = 8000
    public_url: Annotated[
        Annotated[str, AfterValidator(_public_url)] | None, BeforeValidator(_nothing_is_none)
    ] = None
    metrics_port: Annotated[Whole, Field(ge=1, le=65535)] | None = None
    data: Place = None
    modules: Place = None
    lang: Place = None
    admin_token: Secret = None
    signing_key: HallSecret = None
    log_level: Level = "info"
    trusted_proxies: Annotated[tuple[Network, ...], listed] = ()
    cors_origins: Annotated[
        tuple[Annotated[str, AfterValidator(cors_origin)], ...], Field(max_length=100), listed
    ] = ()

    nats: Annotated[tuple[Annotated[str, AfterValidator(_nats_url)], ...], listed] = Field((), repr=False)
    nats_password: Annotated[SecretStr | None, BeforeValidator(_nothing_is_none)] = None
    nats_credentials: Place = None
    nats_ca: Place = None
    nats_cert: Place = None
    nats_key: Place = None
    nats_server: Place = None
    replicas: Annotated[Whole, Field(ge=1, le=5)] = 1
    partitions: Annotated[Whole, Field(ge=MIN_PARTITIONS, le=MAX_PARTITIONS)] = MIN_PARTITIONS
    lobby_shards: Annotated[Whole, Field(ge=1, le=MAX_LOBBY_SHARDS)] = 1
    history_part: Literal["all", HistoryPart] = "all"
    lease_time: Annotated[Duration, Field(ge=2 * _SECOND)] = 3 * _SECOND
    max_outage: Duration = _HOUR
    backup_every: Interval = _DAY
    backups_kept: Annotated[Whole, Field(ge=1, le=1000)] = 3
    archive_url: Annotated[
        Annotated[str, AfterValidator(_archive_url)] | None, BeforeValidator(_nothing_is_none)
    ] = None
    archive_key: HallSecret = None
    archive_after: Age = 30 * _DAY
    archive_every: Interval = _DAY

    visibility: Visibility = "public"

    sign_up: Annotated[SignUpMode, _ANY_CASE] = "open"
    guest_lifetime: Annotated[Duration, Field(ge=_SECOND)] = 7 * _DAY

    starting_chips: Chips = 1000
    fee_percent: Percent = 5
    house_stakes_bots: Flag = False
    bot_pace: Annotated[Duration, Field(le=_MINUTE)] = _SECOND
    login_lifetime: Annotated[Duration, Field(ge=_SECOND)] = 30 * _DAY
    table_lifetime: Annotated[Duration, Field(le=_DAY)] = 30 * _MINUTE
    invitation_lifetime: Annotated[Duration, Field(le=_DAY)] = 5 * _MINUTE
    away_after: Annotated[Duration, Field(ge=300, le=_HOUR)] = 15 * _SECOND
    top_up: Chips = 200
    quick_match: Annotated[QuickMatchSettings, BeforeValidator(lambda keys: keys or {})] = (
        QuickMatchSettings()
    )
    standing_tables: Annotated[
        dict[Annotated[str, AfterValidator(_standing_name)], StandingSettings],
        Field(max_length=MAX_STANDING),
        BeforeValidator(lambda keys: keys or {}),
    ] = Field(default_factory=dict)

    chat_length: Annotated[Whole, Field(ge=1, le=MAX_CHAT_LENGTH)] = 200
    banned_words: Annotated[
        tuple[Annotated[str, Field(max_length=40)], ...], Field(max_length=2000), listed
    ] = ("fuck", "fucking", "shit", "cunt", "bitch", "asshole", "mierda", "puta", "gilipollas")

    push_services: Annotated[
        tuple[Annotated[str, AfterValidator(push_service)], ...], Field(max_length=100), listed
    ] = BROWSER_MAKERS

    irc: Annotated[Irc, BeforeValidator(lambda keys: keys or {})] = Irc()

    rate_limits: Flag = True
    limits: Annotated[Limits, BeforeValidator(lambda keys: keys or {})] = Limits()

    @property
    def takes_guests(self) -> bool:
        """Not where only members may look, since anyone can be a guest."""
        return self.sign_up == "open" and self.visibility == "public"

    @property
    def kept_history(self) -> tuple[HistoryPart, ...]:
        """The parts that a replica of history keeps."""
        return HISTORY_PARTS if self.history_part == "all" else (self.history_part,)

    @property
    def data_folder(self) -> Path:
        return self.data or Path("data")
