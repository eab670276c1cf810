"""Where a request comes from, and where each player was last seen."""

import asyncio
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from starlette.types import Scope

from stakehall.messages.names import token
from stakehall.messages.records.accounts import Account
from stakehall.messages.records.admin import AddressChanged, LastAddress
from stakehall.messages.refusals import Unavailable
from stakehall.service.context import Context, now_ms
from stakehall.store.encryption import decrypt, encrypt
from stakehall.store.layout import GATEWAY_BUCKETS, gateway_bucket

KEEP_MS = GATEWAY_BUCKETS["LAST_ADDRESSES"]
MAX_HOPS = 16
WIDEST_PREFIX = {4: 8, 6: 16}
"""Of a banned network, by IP version."""

_RENEW_MS = KEEP_MS // 2
_FORGET_S = 3600


def client_address(scope: Scope, proxies: Sequence[IPv4Network | IPv6Network]) -> str:
    """The nearest hop that is not a trusted proxy. The client could have made up any before it."""
    client = parse_address(scope["client"][0]) if scope.get("client") else None
    if client and proxies:
        hops = b",".join(value for name, value in scope["headers"] if name == b"x-forwarded-for")
        for hop in reversed(hops.decode("latin-1").split(",")[-MAX_HOPS:]):
            if not any(client in proxy for proxy in proxies) or not (named := parse_address(hop[:64])):
                break
            client = named
    return _spelt(client)


@lru_cache(maxsize=4096)
def parse_address(text: str) -> IPv4Address | IPv6Address | None:
    """Drops a port or a zone, and unwraps an IPv4 address written as IPv6."""
    text = text.strip()
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def parse_network(text: str) -> str:
    """An address or a network as an admin typed it, spelt as `network_of` does. Raises ValueError."""
    host, slash, length = text.strip().partition("/")
    if not (address := parse_address(host)) or (slash and not re.fullmatch(r"[0-9]{1,3}", length)):
        raise ValueError(
            "that is not an IP address or a network; write one like 203.0.113.7 or 2001:db8::/48"
        )
    prefix = int(length) if slash else address.max_prefixlen
    if slash and address.version == 4 and host.count(":") > 1:  # its length counts IPv6's 96 bits too
        prefix -= 96
    widest = WIDEST_PREFIX[address.version]
    if not widest <= prefix <= address.max_prefixlen:
        raise ValueError(f"an IPv{address.version} network is from /{widest} to /{address.max_prefixlen}")
    return network_of(f"{address}/{prefix}")


@lru_cache(maxsize=4096)
def network_of(address: str) -> str:
    """What rates, caps and bans mean by an address: one of IPv4, or the /64 that an IPv6 subscriber has.

    A network that is wider than that stays as it is.
    """
    if not address:
        return ""
    network = ip_network(address, strict=False)
    return _spelt_network(network.supernet(new_prefix=min(network.prefixlen, 64)))


@lru_cache(maxsize=4096)
def enclosing_network(address: str, version: int, prefix: int) -> str:
    """The network of that size which holds an address or a network; empty if there is none."""
    network = ip_network(address, strict=False)
    fits = network.version == version and prefix <= network.prefixlen
    return _spelt_network(network.supernet(new_prefix=prefix)) if fits else ""


def is_within(address: str, network: str) -> bool:
    outer = ip_network(network)
    return enclosing_network(address, outer.version, outer.prefixlen) == network


def _spelt_network(network: IPv4Network | IPv6Network) -> str:
    return str(network.network_address if network.num_addresses == 1 else network)


@lru_cache(maxsize=4096)
def _spelt(address: IPv4Address | IPv6Address | None) -> str:
    return str(address) if address else ""


class Addresses:
    def __init__(self, context: Context, accounts: Mapping[str, Account]) -> None:
        self.bucket = gateway_bucket(context.connection, "LAST_ADDRESSES", LastAddress)
        self._bus = context.bus
        self._accounts = accounts
        self._noted: dict[str, str] = {}
        self._storing: dict[str, asyncio.Task[None]] = {}

    def note(self, player: str, address: str) -> None:
        """Costs one look-up unless the address is new. A bridge's players have no address of their own."""
        if self._noted.get(player) == address or not address:
            return
        if (account := self._accounts.get(player)) and "@" not in account.name:
            self._noted[player] = address
            if player not in self._storing:
                self._storing[player] = asyncio.create_task(self._store(player))

    async def of(self, player: str) -> str | None:
        if storing := self._storing.get(player):
            await asyncio.wait([storing])
        return self._address_in(await self.bucket.get(token(player)), player)

    async def forget(self, player: str) -> None:
        self._noted.pop(player, None)
        if storing := self._storing.get(player):
            await asyncio.wait([storing])
        await self.bucket.delete(token(player))

    async def run(self) -> None:
        with self._bus.hearing(AddressChanged, self._on_change):
            while True:
                await asyncio.sleep(_FORGET_S)
                self._noted.clear()

    def _on_change(self, changed: AddressChanged) -> None:
        if changed.player not in self._storing:
            self._noted.pop(changed.player, None)

    def _address_in(self, last: LastAddress | None, player: str) -> str | None:
        account = self._accounts.get(player)
        return decrypt(account.data_key, last.encrypted, player) if last and account else None

    async def _store(self, player: str) -> None:
        stored = None
        try:
            while (address := self._noted.get(player)) and address != stored:
                last = await self.bucket.get(token(player))
                if not (account := self._accounts.get(player)):
                    return
                is_same = self._address_in(last, player) == address
                if not (last and is_same) or last.at < now_ms() - _RENEW_MS:
                    encrypted = encrypt(account.data_key, address, player)
                    await self.bucket.put(token(player), LastAddress(encrypted=encrypted, at=now_ms()))
                if last and not is_same:
                    self._bus.announce(AddressChanged(player=player))
                stored = address
        except Unavailable:
            self._noted.pop(player, None)  # their next request tries again
        finally:
            del self._storing[player]
