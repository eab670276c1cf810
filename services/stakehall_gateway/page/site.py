"""Every file of the page and of its games, under one version that names their content."""

import hashlib
import json
import posixpath
import re
from collections.abc import Mapping
from pathlib import Path
from string import Template

from stakehall_gateway.http.assets import MEDIA_TYPES, Asset
from stakehall_gateway.page.packs import Packs
from stakehall_gateway.page.scripts import Script

FIRST_SCREENS = {
    "": ("web/screens/front.js",),
    "games": ("web/screens/game.js",),
    "tables": ("web/screens/table.js",),
    "matches": ("web/screens/match.js",),
    "tournaments": ("web/tournaments/screen.js",),
}
"""By the first word of an address that people are sent, what is fetched while the page starts."""

_STYLE_IMPORT = re.compile(rb'@import "([\w-]+\.css)";')


class Site:
    def __init__(self, sources: Mapping[str, bytes]) -> None:
        """`sources` are by their path, such as `web/app.js` or `modules/chess/view.js`."""
        scripts = {name: Script(name, source) for name, source in sources.items() if name.endswith(".js")}
        packs = Packs(scripts)
        files = {**sources, **{name: text.encode() for name, text in packs.files()}}
        files["web/styles/page.css"] = _STYLE_IMPORT.sub(
            lambda found: sources[f"web/styles/{found[1].decode()}"], sources["web/styles/page.css"]
        )
        template = Template(files.pop("web/index.html").decode())
        digests = [(name, hashlib.sha256(content).hexdigest()) for name, content in sorted(files.items())]
        self.version = hashlib.sha256(repr(digests).encode()).hexdigest()[:12]
        self.files = {name: Asset(content, MEDIA_TYPES[Path(name).suffix]) for name, content in files.items()}
        static = f"./static/{self.version}/"
        page = template.substitute(
            static=static,
            import_map=_as_json({"imports": _addresses(static, packs)}),
            preloads=_as_json(_preloads(packs, scripts)),
            first_paint=sources["web/first-paint.js"].decode(),
        )
        self.page = Asset(page.encode(), MEDIA_TYPES[".html"])


def _addresses(static: str, packs: Packs) -> dict[str, str]:
    """The import map. Its last entry keeps a hall under the path /web from being mapped twice."""
    places = {"web/": "web/", "modules/": "modules/", **packs.shortcuts()}
    return {f"/{name}": static + place for name, place in places.items()} | {static: static}


def _preloads(packs: Packs, scripts: Mapping[str, Script]) -> dict[str, list[str]]:
    """The files of each first screen, and those that each game's view adds to a match's."""
    screens = {f"#/{word}": packs.needed_by(*modules) for word, modules in FIRST_SCREENS.items()}
    views = {
        posixpath.dirname(name): packs.needed_by(name) - screens["#/matches"] - {name}
        for name in scripts
        if name.startswith("modules/") and name.endswith("/view.js")
    }
    return {key: sorted(files) for key, files in sorted((screens | views).items()) if files}


def _as_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
