"""Reads a source file as a sketch. It suits `Cache.attempt`."""

import re
from typing import TYPE_CHECKING

# Importing it registers what each kind of node means.
import proofaudit.readers.calls.sketch.definitions  # noqa: F401
from proofaudit.readers.calls.dependencies import is_generated
from proofaudit.readers.calls.sketch import TEMPLATES
from proofaudit.readers.calls.sketch.records import Sketch
from proofaudit.readers.calls.sketch.walk import Walk
from proofaudit.readers.io.text import decode
from proofaudit.readers.source.syntax import language_of, parse

if TYPE_CHECKING:
    from tree_sitter import Node

_HEADER = 1000
_COMMENTS = re.compile(r"(?:\s*(?:/\*.*?\*/|(?://|#)[^\n]*))*+", re.DOTALL)
# How the generators of API clients sign their work.
_GENERATOR = re.compile(
    r"(?im)^\W{1,9}(?:NOTE: )?(?:this (?:file|class) is )?(?:auto.?)?generated (?:by|using)\b"
)
_SCRIPT = re.compile(r"<script\b[^>]*>(.*?)</script>|\A---\n(.*?)\n---", re.DOTALL)


def sketch_language(path: str) -> str | None:
    language = "typescript" if path.endswith(TEMPLATES) else language_of(path)
    return None if language in ("c", "cpp") else language


def read_sketch(path: str, content: bytes) -> Sketch:
    text = decode(content, path, legacy=True).text
    language = sketch_language(path)
    if language is None:
        return Sketch()
    if language == "javascript" and "@flow" in text[:_HEADER]:
        language = "tsx"  # Flow's types are nearly those of TypeScript.
    walk = Walk(language, (_scripts(text) if path.endswith(TEMPLATES) else text).encode())
    root = parse(language, walk.source).root_node
    try:
        walk.last(root.named_children)
    except RecursionError:
        walk.sketch.is_cut_short = True
    is_signed = bool(_GENERATOR.search(text, 0, _header_end(text)))
    walk.sketch.is_generated = is_signed or is_generated(path, text)
    walk.sketch.damage = _first_error(root) if root.has_error else None
    return walk.sketch


def _header_end(text: str) -> int:
    """A long licence may stand before the generator's note."""
    comments = _COMMENTS.match(text)
    return max(_HEADER, comments.end() if comments else 0)


def _scripts(text: str) -> str:
    """Each on its own lines."""
    code = ""
    for match in _SCRIPT.finditer(text):
        block = match.lastindex or 0
        code += "\n" * (text.count("\n", 0, match.start(block)) - code.count("\n")) + match[block]
    return code


def _first_error(node: "Node") -> int:
    while inner := next((x for x in node.children if x.has_error), None):
        node = inner
    return node.start_point[0] + 1
