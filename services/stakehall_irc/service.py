"""The bridge: a bot on each network, all of them clients of one gateway."""

import asyncio

import structlog
from prometheus_client import CollectorRegistry, Gauge, generate_latest

from stakehall.client import Client, Refusal
from stakehall.engine import Catalog, Json
from stakehall.local import DataFolder, LocalError
from stakehall.local.locks import try_lock
from stakehall.settings import Settings
from stakehall.texts import Library
from stakehall_irc.accounts import PATIENCE_S
from stakehall_irc.house import GAME, House
from stakehall_irc.network import Network
from stakehall_irc.state import State
from stakehall_irc.venue import BridgedHall
from stakehall_irc.voice import Voice

CONFIG_REFRESH_S = 10

_log = structlog.get_logger()


class Bridge:
    def __init__(self, settings: Settings, catalog: Catalog, library: Library, gateway: str) -> None:
        self._settings = settings
        self._module = catalog.module(GAME)
        self._library = library
        self._gateway = gateway
        self._config: Json = {}
        self._networks: list[Network] = []

    def lacking(self) -> str | None:
        """What it is waiting for, if anything."""
        away = [network.name for network in self._networks if not network.is_connected]
        return (", ".join(away) or None) if self._networks else "the gateway"

    async def metrics(self) -> bytes:
        registry = CollectorRegistry()
        connected = Gauge(
            "stakehall_irc_connected", "1 while the bot is on it", ["network"], registry=registry
        )
        for network in self._networks:
            connected.labels(network.name).set(network.is_connected)
        return generate_latest(registry)

    async def run(self) -> None:
        """Until cancelled. The gateway and the IRC servers may come up later, and go away at any time."""
        settings, folder = self._settings, DataFolder(self._settings.data_folder)
        token = settings.admin_token.get_secret_value() if settings.admin_token else None
        folder.create()
        with folder.opened("irc.lock") as lock:
            if not try_lock(lock):
                raise LocalError(f"another IRC bridge is using {folder.path}; stop it, or use another --data")
            state = State(folder)
            async with Client(self._gateway, token, patience_s=PATIENCE_S) as admin:
                await self._serve(BridgedHall(admin, state, settings.rate_limits))

    async def _serve(self, hall: BridgedHall) -> None:
        while not await self._read_config(hall):  # noqa: ASYNC110
            await asyncio.sleep(1)
        for name, settings in self._settings.irc.all_networks().items():
            houses = {
                channel.name: House(channel, self._module, self._config) for channel in settings.channels
            }
            voiced = {channel: (house, Voice(house, self._library)) for channel, house in houses.items()}
            self._networks.append(Network(name, settings, hall, voiced))
        async with asyncio.TaskGroup() as tasks:
            for network in self._networks:
                tasks.create_task(network.run())
            while True:
                await asyncio.sleep(CONFIG_REFRESH_S)
                await self._read_config(hall)

    async def _read_config(self, hall: BridgedHall) -> bool:
        try:
            self._config.update((await hall.admin.request("GET", f"/v1/games/{GAME}"))["config"])
        except Refusal as refusal:
            _log.warning("the IRC bridge is waiting for the gateway", cause=refusal.detail)
            return False
        return True
