"""What an ES module imports and exports, as tree-sitter reads it."""

import posixpath
from collections.abc import Callable, Iterator
from functools import cached_property

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser, Query, QueryCursor

_JAVASCRIPT = Language(tree_sitter_javascript.language())
_SOUGHT = Query(
    _JAVASCRIPT,
    r"""
    (comment) @comment
    (await_expression) @await
    (call_expression function: (import) arguments: (arguments (string))) @lazy_import
    ((string_fragment) @style (#match? @style "^/web/.+\\.css$"))
    """,
)
_FUNCTIONS = {
    *("arrow_function", "function_declaration", "function_expression", "method_definition"),
    *("generator_function", "generator_function_declaration"),
}


class Unpackable(ValueError):
    """A module of the page's own is written in a way that a pack cannot hold."""


class Script:
    """Every name of a file is its path from the hall's root, such as `web/kit/dom.js`."""

    def __init__(self, name: str, source: bytes) -> None:
        self.name = name
        self._source = source
        root = Parser(_JAVASCRIPT).parse(source).root_node
        self._found = QueryCursor(_SOUGHT).captures(root)
        self._imports = [node for node in root.children if node.type == "import_statement"]
        self._exports = [node for node in root.children if node.type == "export_statement"]
        sources = (node.child_by_field_name("source") for node in self._imports)
        self.imports = [self._resolve(source) for source in sources if source]
        self.styles = sorted({_text(node)[1:] for node in self._found.get("style", ())})

    @cached_property
    def lazy_imports(self) -> dict[str, list[Node]]:
        """The calls of `import()`, by the module that they name."""
        calls: dict[str, list[Node]] = {}
        for node in self._found.get("lazy_import", ()):
            calls.setdefault(self._resolve(next(_within(node, "string"))), []).append(node)
        return calls

    @cached_property
    def exports(self) -> dict[str, str]:
        """The module's own name for each export."""
        return {outer: inner for node in self._exports for inner, outer in self._exported_by(node)}

    def as_expression(self, variable_of: Callable[[str], str], lazy_import: Callable[[str], str]) -> str:
        """The module as a function that is called at once, with its imports, and returns its exports."""
        parameters = (_object(self._imported_by(node)) for node in self._imports)
        returned = _object(iter(self.exports.items()))
        body = f"({', '.join(parameters)}) => {{\n{self._body(lazy_import)}\nreturn {returned};\n}}"
        waits = any(map(_is_top_level, self._found.get("await", ())))
        return f"{'await (async ' if waits else '('}{body})({', '.join(map(variable_of, self.imports))})"

    def _body(self, lazy_import: Callable[[str], str]) -> str:
        """Without imports, `export` and comments. A licence, which opens with `/*!`, stays."""
        comments = [node for node in self._found.get("comment", ()) if not _text(node).startswith("/*!")]
        edits = [(node.start_byte, node.end_byte, "") for node in (*comments, *self._imports)]
        for node in self._exports:
            declaration = node.child_by_field_name("declaration")
            edits.append((node.start_byte, declaration.start_byte if declaration else node.end_byte, ""))
        for module, calls in self.lazy_imports.items():
            edits += [(node.start_byte, node.end_byte, lazy_import(module)) for node in calls]
        parts, done = [], 0
        for start, end, replacement in sorted(edits):
            parts += [self._source[done:start].decode(), replacement]
            done = max(done, end)
        return "".join([*parts, self._source[done:].decode()]).strip()

    def _resolve(self, string: Node) -> str:
        folder = posixpath.dirname(f"/{self.name}")
        return posixpath.normpath(posixpath.join(folder, _text(string)[1:-1]))[1:]

    def _imported_by(self, statement: Node) -> Iterator[tuple[str, str]]:
        clause = next(_within(statement, "import_clause"), None)
        if not clause or [child.type for child in clause.named_children] != ["named_imports"]:
            raise self._refusal(statement, 'write `import { name } from "./file.js"`')
        return map(_name_and_alias, _within(clause, "import_specifier"))

    def _exported_by(self, statement: Node) -> Iterator[tuple[str, str]]:
        kinds = {child.type for child in statement.children}
        declaration = statement.child_by_field_name("declaration")
        if kinds & {"default", "from"} or (declaration and declaration.children[0].type in ("let", "var")):
            raise self._refusal(statement, "export a function, a class or a constant, by its name")
        if not declaration:
            yield from map(_name_and_alias, _within(statement, "export_specifier"))
            return
        declarators = [child for child in declaration.children if child.type == "variable_declarator"]
        for declarator in declarators or [declaration]:
            declared = declarator.child_by_field_name("name") or declarator
            for name in _within(declared, "identifier", "shorthand_property_identifier_pattern"):
                yield _text(name), _text(name)

    def _refusal(self, statement: Node, advice: str) -> Unpackable:
        line = self._source.count(b"\n", 0, statement.start_byte) + 1
        return Unpackable(f"{self.name}, line {line}: {advice}")


def _text(node: Node) -> str:
    return (node.text or b"").decode()


def _within(node: Node, *types: str) -> Iterator[Node]:
    if node.type in types:
        yield node
    else:
        for child in node.named_children:
            yield from _within(child, *types)


def _name_and_alias(specifier: Node) -> tuple[str, str]:
    return _text(specifier.named_children[0]), _text(specifier.named_children[-1])


def _object(pairs: Iterator[tuple[str, str]]) -> str:
    return f"{{{', '.join(key if key == value else f'{key}: {value}' for key, value in pairs)}}}"


def _is_top_level(node: Node) -> bool:
    return not node.parent or (node.type not in _FUNCTIONS and _is_top_level(node.parent))
