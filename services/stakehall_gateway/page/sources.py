"""Finds the files of the page and of its games, and makes the Site again when one has changed."""

import asyncio
import re
from pathlib import Path
from typing import TYPE_CHECKING

from stakehall.engine import Catalog

if TYPE_CHECKING:
    from stakehall_gateway.page.site import Site

WEB = Path(__file__).parent.parent / "web"

_NAME = r"[A-Za-z0-9_-]{1,64}"
_PAGE_FILE = re.compile(rf"web/(?:(?:{_NAME}/)*{_NAME}\.(?:js|css|svg|png|webmanifest)|index\.html)")
_GAME_FILE = re.compile(rf"{_NAME}\.(?:js|css|svg)")


class PageSources:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._looking = asyncio.Lock()
        self._site: Site | None = None
        self._changed_ns: dict[Path, int] = {}

    async def site(self) -> "Site":
        """As it was when the page was last opened."""
        return self._site or await self.latest_site()

    async def latest_site(self) -> "Site":
        """An edit shows at the next reload, so a view can be written against a running hall."""
        async with self._looking:
            return await asyncio.to_thread(self._look)

    def _look(self) -> "Site":
        from stakehall_gateway.page.site import Site  # a hall starts without the parser

        paths = find_sources(self._catalog)
        changed_ns = {path: path.stat().st_mtime_ns for path in paths.values()}
        if not self._site or changed_ns != self._changed_ns:
            self._site = Site({name: path.read_bytes() for name, path in paths.items()})
            self._changed_ns = changed_ns
        return self._site


def find_sources(catalog: Catalog) -> dict[str, Path]:
    """By their path from the hall's root. A game with no view or picture of its own gets a plain one."""
    own = {f"web{str(path).removeprefix(str(WEB))}": path for path in WEB.rglob("*.*")}
    paths = {name: path for name, path in own.items() if _PAGE_FILE.fullmatch(name)}
    stand_ins = {path.name: path for path in (WEB / "stand_in").iterdir()}
    for module in catalog:
        files = (stand_ins | module.files()).items()
        paths |= {f"modules/{module.id}/{name}": path for name, path in files if _GAME_FILE.fullmatch(name)}
    return paths
