"""The imports that a Python, Go, JavaScript or TypeScript file states, before they are resolved."""

import functools
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from proofaudit.readers.imports.source_tree import FileImports
from proofaudit.readers.source.syntax import dialect_of, grammar, language_of, parse

if TYPE_CHECKING:
    from tree_sitter import Node, Query

_SCRIPT = """
(import_statement source: (string) @name)
(export_statement source: (string) @name)
(call_expression function: [(import) (identifier)] arguments: (arguments)) @call
"""
_TYPESCRIPT = _SCRIPT + "(import_require_clause source: (string) @name)"
_QUERIES = {
    "go": "(import_spec path: (_) @name)",
    "python": "[(import_statement) (import_from_statement)] @statement (call) @call",
    "javascript": _SCRIPT,
    "typescript": _TYPESCRIPT,
    "tsx": _TYPESCRIPT,
}
_LOADERS = {b"import", b"require", b"import_module", b"importlib.import_module", b"__import__"}
_PLAIN_STRING = re.compile(r"""["'`]([^"'`{}\n]+)["'`]""")


def read_statements(text: str, path: str) -> FileImports:
    language = dialect_of(language_of(path) or "", text)
    root = parse(language, text.encode()).root_node
    return FileImports(_imports_in(language, root), root.has_error)


def _imports_in(language: str, root: "Node") -> list[tuple[str, int]]:
    """Each name with its line. Python's `from a import b` is `a:b`, as `b` may be a module."""
    from tree_sitter import QueryCursor

    captures = QueryCursor(_query(language)).captures(root)
    literals = captures.get("name", [])
    for call in captures.get("call", ()):
        function = call.child_by_field_name("function")
        if function and function.end_byte - function.start_byte < 30 and function.text in _LOADERS:
            arguments = call.child_by_field_name("arguments")
            values = arguments.named_children if arguments else []
            literals += [value for value in values if value.type != "comment"][:1]
    found = [
        (match[1], node.start_point[0] + 1)
        for node in literals
        if (match := _PLAIN_STRING.fullmatch(_text(node)))
    ]
    for statement in captures.get("statement", ()):
        found += [(name, statement.start_point[0] + 1) for name in _python_names(statement)]
    return sorted(set(found), key=lambda entry: entry[::-1])


def _python_names(statement: "Node") -> Iterator[str]:
    names = [
        _text(node.child_by_field_name("name") or node)
        for node in statement.children_by_field_name("name")
    ]
    if module := statement.child_by_field_name("module_name"):
        yield from (f"{_text(module)}:{name}" for name in names or [""])
    else:
        yield from names


def _text(node: "Node") -> str:
    return (node.text or b"").decode("utf-8", "replace")


@functools.cache
def _query(language: str) -> "Query":
    from tree_sitter import Query

    return Query(grammar(language), _QUERIES[language])
