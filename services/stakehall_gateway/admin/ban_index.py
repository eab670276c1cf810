"""Finding the bans that cover a player or an address."""

from collections import Counter
from ipaddress import ip_network

from stakehall.messages.records.admin import Ban
from stakehall_gateway.http.addresses import enclosing_network, network_of


class BanIndex:
    """A look-up costs one step for each size of network that is banned, however many bans there are."""

    def __init__(self) -> None:
        self.by_key: dict[str, Ban] = {}
        self._by_target: dict[str, dict[str, Ban]] = {}
        """By player and by network, which never look alike. Several bans may share a network."""
        self._sizes: Counter[tuple[int, int]] = Counter()
        """The number of bans for each IP version and prefix length."""

    def put(self, key: str, ban: Ban | None) -> None:
        """None removes. A single IPv6 address, which earlier releases stored, stands for its /64."""
        if old := self.by_key.pop(key, None):
            self._sizes -= _size_of(old)
            for target in filter(None, (old.player, old.address)):
                del self._by_target[target][key]
                if not self._by_target[target]:
                    del self._by_target[target]
        if ban:
            ban = self.by_key[key] = ban.model_copy(
                update={"address": ban.address and network_of(ban.address)}
            )
            self._sizes += _size_of(ban)
            for target in filter(None, (ban.player, ban.address)):
                self._by_target.setdefault(target, {})[key] = ban

    def covering(self, player: str = "", address: str = "") -> list[Ban]:
        """Lapsed ones too. `address` may be a network, which a ban must then cover whole."""
        targets = [player, *(enclosing_network(address, *size) for size in self._sizes if address)]
        return [
            ban for target in targets if target in self._by_target for ban in self._by_target[target].values()
        ]


def _size_of(ban: Ban) -> Counter[tuple[int, int]]:
    networks = [ip_network(ban.address)] if ban.address else []
    return Counter((network.version, network.prefixlen) for network in networks)
