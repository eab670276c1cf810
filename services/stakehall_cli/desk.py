"""Reaching a running gateway's admin routes from a command."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from typer import Option

from stakehall.config import ConfigError, Problem
from stakehall.local import DataFolder, LocalError
from stakehall.local.address import has_had_hall, running_address
from stakehall.settings import Settings, load_settings

if TYPE_CHECKING:
    from stakehall.client import Client
from stakehall_cli.output import say

T = TypeVar("T")

Url = Annotated[str | None, Option(help="The gateway; by default, the hall that runs on the data folder.")]
Reason = Annotated[str, Option(help="Why. The players can read it.")]

_PATIENCE_S = 5


class AdminClient:
    def __init__(self, url: str | None, data: Path | None, config: Path | None) -> None:
        settings = load_settings({"data": data, "config": config})
        self._url = (
            checked_url(url)
            if url
            else _running_url(settings, must_run=bool(data)) or _configured_url(settings)
        )
        self._token = _admin_token(settings)

    def ask(
        self, method: str, path: Sequence[str], body: object = None, query: Mapping[str, Any] | None = None
    ) -> Any:
        """`path` is the parts after /v1/admin."""
        from stakehall.client.paths import part

        return self.call(
            lambda client: client.request(method, "/".join(["/v1/admin", *map(part, path)]), body, query)
        )

    def call(self, use: Callable[["Client"], Awaitable[T]]) -> T:
        from stakehall.client import Client

        async def request() -> T:
            async with Client(self._url, self._token, patience_s=_PATIENCE_S) as client:
                return await use(client)

        return asyncio.run(request())


def say_postings(entry: dict[str, Any]) -> None:
    """What a ledger entry, or several summed, moved."""
    for account, chips in entry["postings"]:
        say(f"{chips:>+12}  {account}")
    for account, chips in entry["covered"] or ():
        say(f"The house covered {chips} that {account} no longer had.")


def checked_url(url: str) -> str:
    import httpx

    try:
        parts = httpx.URL(url if "://" in url else f"http://{url}")
        if parts.scheme in ("http", "https") and parts.host and (parts.port or 0) < 2**16:
            return str(parts)
    except httpx.InvalidURL:
        pass
    raise ConfigError(
        Problem("--url", "", "is not a gateway's address; write one like http://127.0.0.1:8000")
    )


def _running_url(settings: Settings, *, must_run: bool) -> str | None:
    """Of the `up` on the data folder. A token with no folder named is for some other hall."""
    if settings.admin_token and not settings.data:
        return None
    folder = DataFolder(settings.data_folder)
    url = running_address(folder)
    if not url and must_run and has_had_hall(folder):  # whatever has its port now is another hall
        raise LocalError(f"no hall is running on {folder.path}; start it, or name a gateway with --url")
    return url


def _configured_url(settings: Settings) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    return f"http://[{host}]:{settings.port}" if ":" in host else f"http://{host}:{settings.port}"


def _admin_token(settings: Settings) -> str:
    if settings.admin_token:
        return settings.admin_token.get_secret_value()
    folder = DataFolder(settings.data_folder)
    if not folder.admin_token_file.exists():
        cause = "holds no admin token; name the hall's folder with --data, or set STAKEHALL_ADMIN_TOKEN"
        raise ConfigError(Problem(str(folder.path), "", cause))
    return folder.admin_token()
