"""Joins the page's modules into a few files, since each request costs a slow phone a round trip."""

import posixpath
from collections.abc import Iterable, Iterator, Mapping
from fnmatch import filter as matching

from stakehall_gateway.page.scripts import Script, Unpackable

PACKS = {
    "start": (
        *("screens/front", "screens/game", "screens/table", "screens/members-only"),
        *("shell/login-form", "shell/placings", "shell/save-file", "fairness/button", "tournaments/glance"),
        *("shell/qr-code", "screens/records", "tournaments/row", "app"),
    ),
    "chat": ("shell/chat",),
    "match": (
        *("screens/match", "screens/replay", "match/*", "push/offer", "kit/cards*"),
        *("kit/actions", "kit/dice", "kit/grid", "kit/pick-and-place", "kit/sides", "kit/poker/deck"),
    ),
    # Each of these three loads its style sheet as soon as it is imported.
    "card-table": ("kit/card-table",),
    "shedding": ("kit/shedding/*",),
    "poker": ("kit/poker/table", "kit/poker/controls"),
    "room": ("room/*",),
    "receipts": ("receipts/*",),
    "proofs": ("fairness/*",),
    "tournaments": ("tournaments/screen", "tournaments/list", "tournaments/create/*"),
    "projector": ("tournaments/projector/*",),
    "screens": ("screens/*",),
    "admin": ("admin/*",),
}
"""A pack holds these modules of `web/`, and all that they import which no earlier pack holds. They run as
soon as the pack is loaded. A module that is in no pack is served as it is."""

_KIT = "web/kit/"


class Packs:
    def __init__(self, scripts: Mapping[str, Script]) -> None:
        self._scripts = scripts
        self._pack_of: dict[str, str] = {}
        self._members: dict[str, list[Script]] = {}
        self._needs: dict[str, list[str]] = {}
        for name, patterns in PACKS.items():
            pack = f"web/packs/{name}.js"
            self._members[pack] = []
            for pattern in patterns:
                for module in matching(sorted(scripts), f"web/{pattern}.js"):
                    self._add(module, pack)
            used = {self._pack_of[module] for member in self._members[pack] for module in member.imports}
            self._needs[pack] = sorted({pack}.union(*(self._needs[other] for other in used - {pack})))

    def files(self) -> Iterator[tuple[str, str]]:
        """Each pack, and in place of each packed module a file that passes on its exports."""
        for pack, members in self._members.items():
            yield pack, "\n".join(self._lines_of(pack))
            for member in members:
                address = posixpath.relpath(pack, posixpath.dirname(member.name))
                taken = f'import {{{_variable_of(member.name)}}} from "./{address}";'
                yield member.name, f"{taken}\n{_exported_by_name(member)}\n"

    def shortcuts(self) -> dict[str, str]:
        """For the import map. Packs export the kit's names themselves, so a game needs no file between."""
        return {module: pack for module, pack in self._pack_of.items() if module.startswith(_KIT)}

    def needed_by(self, *modules: str) -> set[str]:
        """The files that these modules load: packs, unpacked modules and style sheets."""
        files: set[str] = set()
        for script in self._imported_from(modules):
            files.update(self._needs.get(self._pack_of.get(script.name, ""), [script.name]), script.styles)
        return files

    def _imported_from(self, modules: Iterable[str]) -> Iterable[Script]:
        found, waiting = {}, [*modules]
        while waiting:
            if (module := waiting.pop()) in self._scripts and module not in found:
                found[module] = self._scripts[module]
                waiting += found[module].imports
        return found.values()

    def _add(self, module: str, pack: str) -> None:
        if module in self._pack_of:
            return
        self._pack_of[module] = pack
        for imported in self._scripts[module].imports:
            if imported not in self._scripts:
                raise Unpackable(f"{module} imports {imported}, which is not there")
            self._add(imported, pack)
        self._members[pack].append(self._scripts[module])

    def _lines_of(self, pack: str) -> Iterator[str]:
        members = self._members[pack]
        for module in sorted({module for member in members for module in member.imports}):
            if self._pack_of[module] != pack:
                yield f"import {{{_variable_of(module)}}} from {_beside(self._pack_of[module])};"
        for member in members:
            expression = member.as_expression(_variable_of, self._lazy_import)
            yield f"export const {_variable_of(member.name)} = {expression};"
            if member.name.startswith(_KIT):
                yield _exported_by_name(member)

    def _lazy_import(self, module: str) -> str:
        """Asks at once for every pack that the module needs, and not for one after another."""
        if not (pack := self._pack_of.get(module)):
            return f'import("/{module}")'
        packs = ", ".join(f"import({_beside(each)})" for each in dict.fromkeys([pack, *self._needs[pack]]))
        return f"Promise.all([{packs}]).then(([pack]) => pack.{_variable_of(module)})"


def _variable_of(module: str) -> str:
    return module.removeprefix("web").removesuffix(".js").replace("/", "$").replace("-", "_")


def _beside(pack: str) -> str:
    return f'"./{posixpath.basename(pack)}"'


def _exported_by_name(script: Script) -> str:
    return f"export const {{{', '.join(script.exports)}}} = {_variable_of(script.name)};"
